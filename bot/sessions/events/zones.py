"""Finds the time zone that a person means."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from importlib.resources import files
from itertools import product
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_location, get_timezone_name

from bot.sessions.events.time_words import in_english
from bot.sessions.events.wall_time import StartFault, wall_times
from games.core.errors import MisreadInput
from games.core.language import ENGLISH, N_, _, cached_by_language, spoken
from games.core.words import simplified

MOST_SUGGESTIONS = 25
# People write EST all year round, and mean whatever New York's clocks show.
SHORT_NAMES = {
    "UTC": "utc gmt",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Denver": "mt mst mdt mountain",
    "America/Chicago": "ct cst cdt central",
    "America/New_York": "et est edt eastern",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
COMMON = (*SHORT_NAMES, "Africa/Lagos", "Asia/Kolkata", "Asia/Singapore")
NOT_CITIES = ("Australia/North", "Australia/South", "Australia/West", "Australia/Vic", "Brazil/", "Canada/")
OFFSET = r"(?:utc|gmt) ?([-+])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?"
# In the middle of a start only capitals count, since "et" and "cet" are French.
MAYBE_A_ZONE = rf"\(([^,)]+)[^)]*\)|\b((?i:{OFFSET})|[A-Za-z]+/[\w/-]+|[A-Za-z]+$|[A-Z]+)\b"
UNKNOWN = N_(
    "I cannot tell the time zone from “{typed}”. What time is it there? "
    "Type that after /admin timezone, such as 14:30, and pick from the list. Or type a big city near you."
)


class UnknownZone(MisreadInput):
    pass


def find_zone(typed: str) -> ZoneInfo:
    # Discord may send a suggestion's label, which ends with the zone in brackets.
    label = re.search(r"\((\S+)\)$", typed)
    keys = _names().get(_plain(label[1] if label else typed), [])
    if len({_seasons(ZoneInfo(key)) for key in keys}) != 1:
        raise UnknownZone(_(UNKNOWN, typed=typed[:40]))
    return ZoneInfo(keys[0])


def suggest_zones(typed: str) -> list[str]:
    plain = _plain(typed)
    if not plain:
        return list(COMMON)
    found = [name for name in _names() if plain in name]
    found.sort(key=lambda name: (name != plain, not name.startswith(plain), _names()[name][0] not in COMMON))
    keys = _short_for(plain) + [key for name in found for key in _names()[name]]
    return list(dict.fromkeys(keys))[:MOST_SUGGESTIONS]


def split_off_zone(typed: str) -> tuple[str, tzinfo | None]:
    """A start without the zone that it names, and that zone."""
    for found in re.finditer(MAYBE_A_ZONE, typed):
        name, rest = (found[1] or found[2]).lower(), f"{typed[: found.start()]} {typed[found.end() :]}"
        if offset := re.fullmatch(OFFSET, name):
            ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return rest, timezone(ahead if offset[1] == "+" else -ahead)
        if keys := _names().get(_plain(name)) if "/" in name else _short_for(name):
            return rest, ZoneInfo(keys[0])
    return typed, None


def zones_showing(typed: str, now: float) -> list[str]:
    """Where it is now about the time typed: one zone for each way of keeping the clocks."""
    try:
        walls, _doubt = wall_times(in_english(typed), datetime.fromtimestamp(now, UTC))
    except StartFault:
        return []
    quarters = {round((wall.timestamp() - now) / 900) % 96 for wall in walls}
    keys = [row[2] for row in _table("zonenow.tab")]
    return [key for key in keys if _quarters_ahead(datetime.fromtimestamp(now, ZoneInfo(key))) in quarters]


@cached_by_language(8)
def _names() -> dict[str, list[str]]:
    """The zones that each name could mean, in English and the reader's language, the likeliest first."""
    locales = (ENGLISH.locale, spoken().locale)
    names = defaultdict(list, {"utc": ["UTC"], "gmt": ["UTC"], "etc/utc": ["UTC"]})
    for country, _place, key, *_notes in sorted(_table("zone.tab"), key=lambda row: row[2] not in COMMON):
        called = {key, key.rpartition("/")[2], get_timezone_location(ZoneInfo(key), spoken().locale, True)}
        for locale in locales:
            called |= {locale.territories[country], get_timezone_name(ZoneInfo(key), locale=locale)}
        for name in sorted(map(_plain, called)):
            names[name].append(key)
    # Algiers keeps Central European Time too, without the summer time that its name brings to mind.
    for key, locale in product(COMMON, locales):
        names[_plain(get_timezone_name(ZoneInfo(key), locale=locale))] = [key]
    for _link, key, older in (row for row in _table("tzdata.zi") if row[0] == "L"):
        # Names like EST and Etc/GMT+5 are left out: neither means what it seems to.
        if not older.isupper() and not key.startswith("Etc/"):
            names.setdefault(_plain(older), [key])
            if not older.startswith(NOT_CITIES):
                names.setdefault(_plain(older.rpartition("/")[2]), [key])
    return dict(names)


def _short_for(name: str) -> list[str]:
    return [key for key, short in SHORT_NAMES.items() if name in short.split()]


def _table(name: str) -> list[list[str]]:
    text = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and line[0] != "#"]


def _seasons(zone: ZoneInfo) -> tuple[int, ...]:
    return tuple(_quarters_ahead(datetime.now(zone).replace(month=month, day=1)) for month in (1, 7))


def _quarters_ahead(local: datetime) -> int:
    """Quarters of an hour ahead of UTC, whatever the date."""
    return (local.utcoffset() or timedelta()).seconds // 900


def _plain(text: str) -> str:
    return re.sub(" ?/ ?", "/", simplified(re.sub("[-_]", " ", text)))
