"""Which day it is in a server. A day keeps the end that it began with, so a change of zone reopens none."""

import secrets
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bot.storage import daily, servers, timers
from bot.storage.daily import Day
from bot.storage.engine.database import Connection
from bot.storage.timers import Timer
from bot.table import SEED_BYTES
from games.registry import GAMES, INSTALLED

DAY_END = "daily ends"
FIRST_ZONE_TO_SEE_A_DATE = "Pacific/Kiritimati"


async def today(connection: Connection, server_id: int, now: float) -> Day:
    """If it has not begun, this is the day as it would begin now."""
    latest = await _latest(connection, server_id, now)
    if latest and latest.is_open(now):
        return latest
    timezone = (await servers.house_rules(connection, server_id)).timezone
    day, previous = _day_at(now, timezone), None
    if latest:
        # A new zone may repeat a date or skip one. Neither gives a day twice or ends a streak.
        day = max(day, latest.day + 1)
        follows = min(day, _day_at(now, latest.timezone)) <= latest.day + 1
        # If it is still to be closed, nobody has been able to play since it ended.
        if follows or not latest.closed:
            taken_away = latest.damage or now < latest.ends_at
            previous = (latest.previous or latest.day) if taken_away else latest.day
    ends_at = datetime.combine(date.fromordinal(day + 1), time(), ZoneInfo(timezone)).timestamp()
    games, seed = on_offer(), secrets.token_bytes(SEED_BYTES)
    return Day(server_id, day, previous, timezone, ends_at, games[day % len(games)], seed)


def on_offer() -> list[str]:
    """Installing a package must not change what a server plays each day."""
    return [box.id for box in GAMES.values() if box.daily and box not in INSTALLED]


async def begin_today(connection: Connection, server_id: int, now: float) -> Day:
    """For a transaction, after which the caller watches `end_of` the day."""
    day = await today(connection, server_id, now)
    if await daily.day(connection, server_id, day.day) is None:
        await daily.add_day(connection, day)
        await timers.write(connection, end_of(day), day.ends_at)
    return day


def end_of(day: Day) -> Timer:
    return Timer(day.server_id, DAY_END, day.day)


async def _latest(connection: Connection, server_id: int, now: float) -> Day | None:
    """A clock that was ahead leaves days in the future. They count only once those before them are over."""
    latest = await daily.latest_day(connection, server_id, _day_at(now, FIRST_ZONE_TO_SEE_A_DATE))
    while latest and not latest.is_open(now):
        if (following := await daily.day(connection, server_id, latest.day + 1)) is None:
            break
        latest = following
    return latest


def _day_at(moment: float, timezone: str) -> int:
    return datetime.fromtimestamp(moment, ZoneInfo(timezone)).toordinal()
