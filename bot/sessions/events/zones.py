"""Finds the time zone that a person means."""

import re
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from games.core.errors import MisreadInput
from games.core.language import _
from games.core.words import simplified

MOST_SUGGESTIONS = 25
REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
NOT_CITIES = ("Australia/North", "Australia/South", "Australia/West", "Australia/Victoria")
COMMON = (
    "UTC",
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Moscow",
    "Africa/Lagos",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
)
ABBREVIATION = (
    r"(?:utc|gmt|msk|[ecmp]t|(?:[a-z]|[acew][ecw]|ak|nz|sa)[sd]t|[cew]et|[cew]at|[bs][gr]t|hkt)"
    r"(?: ?[-+][0-9:]+)?"
)


class UnknownZone(MisreadInput):
    pass


def find_zone(typed: str) -> ZoneInfo:
    key = _plain(typed)
    names = [name for name, plain in _zones().items() if key in (plain, plain.rpartition("/")[2])]
    if key in ("gmt", "etc/utc"):
        names = ["UTC"]
    if not names:
        raise UnknownZone(_why_unknown(typed))
    # A few cities are listed twice, such as Asia/Istanbul and Europe/Istanbul. Each pair is one zone.
    return ZoneInfo(names[-1])


def suggest_zones(typed: str) -> list[str]:
    key = _plain(typed)
    if not key:
        return list(COMMON)
    found = {name: plain for name, plain in _zones().items() if key in plain}
    by_fit = sorted(found, key=lambda name: (f"/{key}" not in f"/{found[name]}", name not in COMMON))
    return by_fit[:MOST_SUGGESTIONS]


def _why_unknown(typed: str) -> str:
    if re.fullmatch(ABBREVIATION, _plain(typed)):
        return _(
            "“{typed}” does not say where you are, or when your clocks change. "
            "Type a big city in your time zone, such as Berlin or New York.",
            typed=typed[:40],
        )
    return _(
        "I know no time zone called “{typed}”. Type a big city in yours, such as Berlin or New York.",
        typed=typed[:40],
    )


@cache
def _zones() -> dict[str, str]:
    """Each zone's plain form. Names like EST and Etc/GMT+5 are left out: neither means what it seems to."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    places = [name for name in names if name.partition("/")[0] in REGIONS and name not in NOT_CITIES]
    return {name: _plain(name) for name in sorted([*places, "UTC"])}


def _plain(text: str) -> str:
    return re.sub(" ?/ ?", "/", simplified(text.replace("_", " ")))
