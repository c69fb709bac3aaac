"""What `/admin timezone` suggests as one types."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_location

from bot.sessions.events.start_suggestions import time_in_words
from bot.sessions.events.zones import suggest_zones, zones_showing
from bot.ui.screen import Item
from games.core.language import _, spoken


def zone_items(typed: str, now: float) -> list[Item]:
    items = []
    for key in suggest_zones(typed) or zones_showing(typed, now):
        city = key if key == "UTC" else get_timezone_location(ZoneInfo(key), spoken().locale, True)
        items.append(
            Item(f"{city} · {time_in_words(datetime.fromtimestamp(now, ZoneInfo(key)))} ({key})", key)
        )
    return items or [Item(_("What time is it there? Type it: 14:30"), typed[:40])]
