"""The spans of time that leaderboards cover. Days, weeks and months are in UTC, and weeks begin on Monday."""

from datetime import UTC, datetime
from enum import StrEnum


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL = "all"

    def key(self, now: float, season: int) -> str:
        """The stored name of the period that holds this moment."""
        moment = datetime.fromtimestamp(now, UTC)
        keys = {
            "today": f"day {moment:%Y-%m-%d}",
            "week": f"{moment:%G-W%V}",
            "month": f"{moment:%Y-%m}",
            "season": f"season {season}",
        }
        return keys.get(self, "all")
