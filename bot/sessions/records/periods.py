"""The spans of time that leaderboards cover. Weeks begin on Monday."""

from datetime import UTC, datetime, tzinfo
from enum import StrEnum


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL = "all"

    def key(self, now: float, season: int, zone: tzinfo = UTC) -> str:
        """The stored name of the period that holds this moment."""
        moment = datetime.fromtimestamp(now, zone)
        keys = {
            "today": f"day {moment:%Y-%m-%d}",
            "week": f"{moment:%G-W%V}",
            "month": f"{moment:%Y-%m}",
            "season": f"season {season}",
        }
        return keys.get(self, "all")
