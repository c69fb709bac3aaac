"""Reads when an event starts, in the words that people type."""

import re
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.sessions.events.time_words import in_english
from bot.sessions.events.wall_time import UNREADABLE, WEEK, StartFault, wall_times
from bot.sessions.events.zones import find_zone, split_off_zone, suggest_zones
from games.core.errors import MisreadInput
from games.core.language import ENGLISH, N_, _, speaking, spoken

__all__ = ["BadStart", "find_zone", "next_week", "read_start", "readings", "suggest_zones"]

MINUTE, HOUR, DAY = 60, 3600, 86400
MOST_DAYS_AHEAD = 90
LONGEST = 100
UNITS = {"minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}

STAMP = r"<t:(-?[0-9]+)(?::[a-zA-Z])?>"
SPAN = r"([0-9]+(?:\.[0-9]+)?) ?([a-z]+) ?"


class BadStart(MisreadInput):
    pass


def read_start(typed: str, now: float, zone: ZoneInfo) -> float:
    """The Unix time that `typed` names, in English or the reader's language, on the clocks of `zone`."""
    try:
        moments, doubt = _read(typed, now, zone)
        if max(moments) <= now:
            raise StartFault(N_("“{typed}” has already passed. Choose a later time."))
        if len(moments) > 1:
            raise StartFault(doubt)
        if moments[0] > now + MOST_DAYS_AHEAD * DAY:
            raise StartFault(N_("“{typed}” is more than {days} days away. Choose a nearer date."))
    except StartFault as fault:
        raise BadStart(_(str(fault), typed=typed[:LONGEST], days=MOST_DAYS_AHEAD)) from None
    return moments[0]


def readings(typed: str, now: float, zone: ZoneInfo) -> list[float]:
    """Every start that `typed` could mean and an event could have, the soonest first."""
    try:
        moments, _doubt = _read(typed, now, zone)
    except StartFault:
        return []
    return sorted(moment for moment in moments if now < moment <= now + MOST_DAYS_AHEAD * DAY)


def next_week(first: float, after: float, zone: ZoneInfo) -> float:
    """The earliest moment later than `after` with the local weekday and time of `first`.

    A time that the clocks skip comes late by the length of the gap, for that week only. A time that
    they repeat counts once.
    """
    wall = datetime.fromtimestamp(first, zone).replace(fold=0)
    wall += WEEK * ((after - first) // WEEK.total_seconds() - 1)
    while wall.timestamp() <= after:
        wall += WEEK
    return wall.timestamp()


def _read(typed: str, now: float, zone: ZoneInfo) -> tuple[list[float], str]:
    """The moments, and the message that says why, if there are several."""
    typed = typed.strip()
    if not 0 < len(typed) <= LONGEST:
        raise StartFault(UNREADABLE)
    if stamp := re.fullmatch(STAMP, typed):
        return [float(stamp[1])], ""
    with suppress(ValueError):
        # Without its T or its seconds, 10:00-12:00 is more likely from ten to twelve.
        if re.search("T|:..:", typed.upper()) and (exact := datetime.fromisoformat(typed.upper())).tzinfo:
            return [exact.timestamp()], ""
    rest, named = split_off_zone(typed)
    local = datetime.fromtimestamp(now, named or zone)
    with speaking(ENGLISH):
        as_english = in_english(rest)
    faults = []
    for text in (as_english, in_english(rest)):
        try:
            return _moments(text, local)
        except StartFault as fault:
            faults.append(fault)
    raise faults[0] if str(faults[1]) == UNREADABLE else faults[1]


def _moments(text: str, local: datetime) -> tuple[list[float], str]:
    seconds = _seconds(text.removeprefix("in "))
    if seconds is None:
        return _on_the_clock(text, local)
    later, hours = local.timestamp() + seconds, re.fullmatch(r"([0-9]+) ?h(?![a-z]).*", text)
    in_doubt = range(6, 13) if spoken().code == "en" else range(1, 6)
    # "20h" is a time of day to everyone. "2h" is a wait in English, and either in French.
    if hours and (hours[1][0] == "0" or in_doubt.stop <= int(hours[1]) <= 24):
        return _on_the_clock(text, local)
    if hours and int(hours[1]) in in_doubt and not text.endswith(("m", "min", "minutes")):
        doubt = N_("“{typed}” could be a time of day or a wait. Try 20:00 or in 30 minutes.")
        return [later, *_on_the_clock(text, local)[0]], doubt
    return [later], ""


def _seconds(text: str) -> float | None:
    """None if `text` is not a length of time."""
    text = re.sub(r"(h[a-z]* ?)\+?([0-5][0-9])$", r"\1\2m", text)
    if not text or re.sub(SPAN, "", text):
        return None
    seconds = 0.0
    for amount, word in re.findall(SPAN, text):
        unit = next((length for name, length in UNITS.items() if name.startswith(word)), None)
        if unit is None:
            return None
        seconds += float(amount) * unit
    return seconds


def _on_the_clock(text: str, local: datetime) -> tuple[list[float], str]:
    walls, doubt = wall_times(text, local)
    if len(walls) > 1:
        return [wall.timestamp() for wall in walls], doubt
    # Across a change of clocks, the two folds read the time by the old offset and by the new.
    by_old, by_new = walls[0].timestamp(), walls[0].replace(fold=1).timestamp()
    if by_old > by_new:
        return [by_new, by_old], N_("The clocks go forward and skip “{typed}”. Choose another time.")
    if by_old < by_new:
        return [by_old, by_new], N_("The clocks go back, so “{typed}” happens twice. Choose another time.")
    return [by_old], ""
