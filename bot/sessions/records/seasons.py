"""Ends seasons, by hand or by the month, and has their podiums posted."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.runtime.alarms import EARLY
from bot.runtime.timers import Handler
from bot.sessions.feature import Core, Feature
from bot.sessions.records.periods import Period
from bot.storage import servers, timers
from bot.storage.engine.database import Connection
from bot.storage.records import standings, titles
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardEntry, BoardKey, Order
from bot.storage.servers import HouseRules
from bot.storage.timers import Timer

MONTH_END, PODIUM = "season ends", "podium"
MOST_CHAMPIONS = 200
SECONDS_BETWEEN_TRIES = 120


class Podium(NamedTuple):
    server_id: int
    channel_id: int
    season: int
    entries: list[BoardEntry]


class Seasons(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        # Each says False if it could not post, and trying again may help.
        self.posters: list[Callable[[Podium], Awaitable[bool]]] = []

    def timer_handlers(self) -> Mapping[str, Handler]:
        return {MONTH_END: self._end_the_month, PODIUM: self._post_podium}

    async def _end_the_month(self, timer: Timer) -> None:
        async with self._database.transaction(timer.server_id) as connection:
            rules = await rules_now(connection, timer.server_id, self._clock.now() + EARLY)
            await timers.write(connection, timer, end_of_the_season(rules))
        self._timers.watch(Timer(timer.server_id, PODIUM, rules.season - 1))

    async def _post_podium(self, timer: Timer) -> None:
        server_id, season = timer.server_id, timer.subject
        async with self._core.background.turn(server_id):
            channel_id = (await servers.house_rules(self._reader, server_id)).podium_channel_id
            entries = await _leaders(self._reader, server_id, season)
        if not (channel_id and entries):
            return
        for post in self.posters:
            if not await post(Podium(server_id, channel_id, season, entries)):
                await timers.write(self._database.writer, timer, self._clock.now() + SECONDS_BETWEEN_TRIES)


async def rules_now(connection: Connection, server_id: int, now: float) -> HouseRules:
    """For a transaction. A game can end before the timer has rung, and belongs to the new month."""
    rules = await servers.house_rules(connection, server_id)
    ends_at = end_of_the_season(rules)
    if ends_at is None or now < ends_at:
        return rules
    rules = await end_season(connection, server_id, replace(rules, season_month=month_at(now, rules)), now)
    await servers.set_house_rules(connection, server_id, rules)
    return rules


async def end_season(connection: Connection, server_id: int, rules: HouseRules, now: float) -> HouseRules:
    """The caller stores the rules that this gives, and then watches the podium's timer."""
    for champion in champions(await _leaders(connection, server_id, rules.season)):
        await titles.add(connection, server_id, champion.user_id, rules.season)
    await timers.write(connection, Timer(server_id, PODIUM, rules.season), now)
    await standings.tell_of_a_change(connection, server_id)
    return replace(rules, season=rules.season + 1)


def champions(entries: list[BoardEntry]) -> list[BoardEntry]:
    return [entry for entry in entries if entry.rank == 1 and entry.figure > 0]


def month_at(moment: float, rules: HouseRules) -> int:
    local = datetime.fromtimestamp(moment, ZoneInfo(rules.timezone))
    return 12 * local.year + local.month - 1


def end_of_the_season(rules: HouseRules) -> float | None:
    """The month is stored, so neither a new zone nor a clock that is put back can end it twice."""
    if not rules.season_month:
        return None
    year, month = divmod(rules.season_month + 1, 12)
    return datetime(year, month + 1, 1, tzinfo=ZoneInfo(rules.timezone)).timestamp()


def board_of(server_id: int, season: int) -> BoardKey:
    return BoardKey(server_id, PEOPLE, Period.SEASON.key(0, season), ALL_GAMES)


async def _leaders(connection: Connection, server_id: int, season: int) -> list[BoardEntry]:
    return await standings.page(connection, board_of(server_id, season), Order.NET, 0, MOST_CHAMPIONS)
