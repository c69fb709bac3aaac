"""Reads when an event starts, in the words that people type."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.sessions.events.time_words import in_english
from bot.sessions.events.zones import ABBREVIATION, find_zone, suggest_zones
from games.core.errors import MisreadInput
from games.core.language import _

__all__ = ["BadStart", "find_zone", "next_week", "read_start", "suggest_zones"]

MINUTE, HOUR, DAY = 60, 3600, 86400
MOST_DAYS_AHEAD = 90
LONGEST = 80
NIGHT_ENDS = 5
WEEK = timedelta(weeks=1)

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
UNITS = {"minutes": MINUTE, "mins": MINUTE, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}

STAMP = r"<t:(-?[0-9]+)(?::[a-z])?>"
SPAN = r"([0-9]+(?:\.[0-9]+)?) ?([a-z]+) ?"
CLOCK = (
    r"(?P<hour>[0-9]{1,2})(?:[:.h](?P<minute>[0-5][0-9])(?::00)?|h)? ?(?P<half>[ap]m)?"
    r"|(?P<word>noon|midnight)"
)
ISO_DATE = r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})"
DAY_NUMBER = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
MONTH = r"(?P<month>[a-z]{3,})\.?"
YEAR = r"(?: (?P<year>[0-9]{4}))?"


class BadStart(MisreadInput):
    pass


class _Unreadable(BadStart):
    pass


def read_start(typed: str, now: float, zone: ZoneInfo) -> float:
    """The Unix time that `typed` names, in English or the reader's language, on the clocks of `zone`."""
    if len(typed) > LONGEST:
        raise _unreadable(typed)
    try:
        start = _moment(_tidied(typed), typed, now, zone)
    except _Unreadable:
        start = _moment(_tidied(in_english(typed, WEEKDAYS, MONTHS)), typed, now, zone)
    if start <= now:
        raise _past(typed)
    if start > now + MOST_DAYS_AHEAD * DAY:
        raise _too_far(typed)
    return start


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


def _moment(text: str, typed: str, now: float, zone: ZoneInfo) -> float:
    if stamp := re.fullmatch(STAMP, text):
        return float(stamp[1])
    if text.startswith("in "):
        return now + _seconds(text.removeprefix("in "), typed)
    return _on_the_clock(text, typed, now, zone)


def _tidied(typed: str) -> str:
    text = re.sub(r"([ap])\.m\b\.?", r"\1m", typed.casefold())
    text = re.sub(r"(?<=[0-9])t(?=[0-9])|[,@]|\b(?:at|on|the|of|this|and)\b", " ", text)
    return " ".join(text.split())


def _seconds(text: str, typed: str) -> float:
    text = re.sub(r"^an? ", "1 ", text.replace("half an hour", "30m"))
    text = re.sub(r"(h[a-z]* ?[0-5][0-9])$", r"\1m", text)
    if re.sub(SPAN, "", text):
        raise _unreadable(typed)
    seconds = 0.0
    for amount, word in re.findall(SPAN, text):
        unit = next((length for name, length in UNITS.items() if name.startswith(word)), None)
        if unit is None:
            raise _unreadable(typed)
        seconds += float(amount) * unit
    return seconds


def _on_the_clock(text: str, typed: str, now: float, zone: ZoneInfo) -> float:
    _refuse_doubtful_words(text, typed, zone)
    local = datetime.fromtimestamp(now, zone)
    if _day(text, typed, local.date()):
        raise BadStart(_("“{typed}” has no time of day. Add one, such as 20:00 or 8pm.", typed=typed))
    for pattern in (rf"(?:(?P<day>.+?) )??(?:{CLOCK})", rf"(?:{CLOCK}) (?P<day>.+)"):
        clock = re.fullmatch(pattern, text)
        if clock and (day := _day(clock["day"] or "today", typed, local.date())):
            break
    else:
        raise _unreadable(typed)
    day_words = clock["day"] or ""
    wall = datetime.combine(day, _time(clock, day_words, typed), zone)
    long_past = wall.replace(fold=1).timestamp() < now - HOUR
    if (day_words == "tonight" and wall.hour < NIGHT_ENDS <= local.hour) or (long_past and not day_words):
        wall += timedelta(days=1)
    elif long_past and _named(day_words, WEEKDAYS) is not None:
        wall += WEEK
    return _only_moment(wall, typed, now)


def _refuse_doubtful_words(text: str, typed: str, zone: ZoneInfo) -> None:
    words = text.split()
    if any(re.fullmatch(ABBREVIATION, word) for word in words if _named(word, WEEKDAYS) is None):
        raise BadStart(
            _("Leave the time zone out of “{typed}”. Times here are in {zone}.", typed=typed, zone=zone.key)
        )
    if re.search(r"[0-9]/[0-9]|[0-9]\.[0-9]{1,2}\.", text):
        raise BadStart(
            _("Day and month can be mixed up in “{typed}”. Name the month: 12 March 8pm.", typed=typed)
        )
    if "next" in words:
        raise BadStart(_("“{typed}” could mean two dates. Name the date: 12 March 8pm.", typed=typed))


def _day(text: str, typed: str, today: date) -> date | None:
    """None if `text` is not the name of a day."""
    if text in ("today", "tonight"):
        return today
    if text == "tomorrow":
        return today + timedelta(days=1)
    first, _space, rest = text.partition(" ")
    weekday = _named(first, WEEKDAYS)
    if weekday is None:
        return _date(text, typed, today)
    if not rest:
        return today + timedelta(days=(weekday - today.weekday()) % 7)
    day = _date(rest, typed, today)
    if day and day.weekday() != weekday:
        raise BadStart(_("The weekday and the date in “{typed}” disagree. Give just one.", typed=typed))
    return day


def _date(text: str, typed: str, today: date) -> date | None:
    written = re.fullmatch(f"{DAY_NUMBER} ?{MONTH}{YEAR}", text) or re.fullmatch(
        f"{MONTH} {DAY_NUMBER}{YEAR}", text
    )
    if iso := re.fullmatch(ISO_DATE, text):
        year, month, day = map(int, iso.groups())
    elif written and (index := _named(written["month"], MONTHS)) is not None:
        month, day = index + 1, int(written["day"])
        # The nearest such date, so that yesterday's is called past and not a year away.
        year = int(written["year"] or today.year + round((today.month - month) / 12))
    else:
        return None
    try:
        return date(year, month, day)
    except ValueError:
        raise BadStart(_("The date in “{typed}” does not exist. Check the day.", typed=typed)) from None


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """The place of the name that `word` is, or is short for."""
    word = word.removesuffix(".")
    return next((place for place, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _time(clock: re.Match[str], day_words: str, typed: str) -> time:
    if clock["word"] == "noon":
        return time(12)
    if clock["word"] == "midnight":
        if day_words not in ("", "tonight"):
            raise BadStart(_("“{typed}” could mean either end of that day. Try 23:59.", typed=typed))
        return time(0)
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if hour > 23 or (clock["half"] == "am" and hour > 12) or (clock["half"] == "pm" and hour == 0):
        raise BadStart(_("The hour in “{typed}” does not exist. Try 20:00 or 8pm.", typed=typed))
    if clock["half"]:
        return time(hour % 12 + (12 if clock["half"] == "pm" else 0), minute)
    if day_words == "tonight" and hour <= 12:
        return time(hour + 12 if NIGHT_ENDS <= hour < 12 else hour % 12, minute)
    like_a_timetable = clock["minute"] and (clock["hour"][0] == "0" or re.fullmatch(ISO_DATE, day_words))
    if 1 <= hour <= 12 and not like_a_timetable:
        raise BadStart(_("“{typed}” could be morning or evening. Add am or pm.", typed=typed))
    return time(hour, minute)


def _only_moment(wall: datetime, typed: str, now: float) -> float:
    # Across a change of clocks, the two folds read the time by the old offset and by the new.
    by_old, by_new = wall.timestamp(), wall.replace(fold=1).timestamp()
    if max(by_old, by_new) <= now:
        raise _past(typed)
    if by_old > by_new:
        raise BadStart(_("The clocks go forward and skip “{typed}”. Choose another time.", typed=typed))
    if by_old < by_new:
        raise BadStart(_("The clocks go back, so “{typed}” happens twice. Choose another time.", typed=typed))
    return by_old


def _past(typed: str) -> BadStart:
    return BadStart(_("“{typed}” has already passed. Choose a later time.", typed=typed))


def _too_far(typed: str) -> BadStart:
    return BadStart(
        _("“{typed}” is more than {days} days away. Choose a nearer date.", typed=typed, days=MOST_DAYS_AHEAD)
    )


def _unreadable(typed: str) -> BadStart:
    return _Unreadable(
        _("I cannot read “{typed}” as a time. Try 20:00, friday 8pm or in 30 minutes.", typed=typed[:LONGEST])
    )
