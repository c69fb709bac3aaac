"""What belongs to a server as a whole: its house rules, its seasons and its live tables."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.runtime.recent import Recent
from bot.sessions import refusals
from bot.sessions.feature import Core, Feature
from bot.sessions.records import seasons
from bot.storage import servers, timers
from bot.storage.engine.database import Connection
from bot.storage.finding import directory
from bot.storage.finding.directory import Listing
from bot.storage.records import standings
from bot.storage.servers import HouseRules
from bot.storage.timers import Timer
from bot.table import Closure, Person, Status

SECONDS_IN_MEMORY = 15 * 60
MOST_IN_MEMORY = 20_000


class Servers(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._languages: Recent[int, str] = Recent(time.monotonic, SECONDS_IN_MEMORY, MOST_IN_MEMORY)

    async def channel_gone(self, server_id: int, channel_id: int | None = None) -> None:
        await self.close_tables_in(server_id, channel_id)

    async def language(self, server_id: int) -> str:
        """What `/admin language` chose. Every frame asks, and only this process can change it."""
        if (known := self._languages.get(server_id)) is not None:
            return known
        stored = (await self.house_rules(server_id)).language
        # A change that was made during the read is newer.
        if (newer := self._languages.get(server_id)) is not None:
            return newer
        self._languages.put(server_id, stored)
        return stored

    async def house_rules(self, server_id: int) -> HouseRules:
        return await servers.house_rules(self._reader, server_id)

    async def change_house_rules(
        self, server_id: int, change: Callable[[HouseRules], HouseRules]
    ) -> HouseRules:
        async def changed(connection: Connection, rules: HouseRules) -> HouseRules:
            return change(rules)

        return await self._change(server_id, changed)

    async def start_season(self, server_id: int, season: int, channel_id: int | None = None) -> HouseRules:
        """Takes the new season's number, so that a double press starts only one.

        The podium goes to this channel, unless monthly seasons have one.
        """

        async def next_season(connection: Connection, rules: HouseRules) -> HouseRules:
            if season != rules.season + 1:
                raise refusals.SeasonChanged
            if not rules.season_month:
                rules = replace(rules, podium_channel_id=channel_id)
            return await seasons.end_season(connection, server_id, rules, self._clock.now())

        return await self._change(server_id, next_season)

    async def set_monthly(self, server_id: int, podium_channel_id: int | None) -> HouseRules:
        """With no channel, seasons end only by hand."""

        def monthly(rules: HouseRules) -> HouseRules:
            if podium_channel_id is None:
                return replace(rules, season_month=0)
            month = rules.season_month or seasons.month_at(self._clock.now(), rules)
            return replace(rules, season_month=month, podium_channel_id=podium_channel_id)

        return await self.change_house_rules(server_id, monthly)

    async def _change(
        self, server_id: int, change: Callable[[Connection, HouseRules], Awaitable[HouseRules]]
    ) -> HouseRules:
        """A new zone moves the season's end, and a new language changes the posted board."""
        month_end = Timer(server_id, seasons.MONTH_END)
        async with self._database.transaction(server_id) as connection:
            rules = await change(
                connection, await seasons.rules_now(connection, server_id, self._clock.now())
            )
            await servers.set_house_rules(connection, server_id, rules)
            await timers.write(connection, month_end, seasons.end_of_the_season(rules))
            await standings.tell_of_a_change(connection, server_id)
        self._languages.put(server_id, rules.language)
        self._timers.watch(month_end)
        self._timers.watch(Timer(server_id, seasons.PODIUM, rules.season - 1))
        return rules

    async def live_tables(
        self,
        server_id: int,
        *,
        user_id: int | None = None,
        channel_id: int | None = None,
        or_invited: bool = False,
    ) -> list[Listing]:
        return await directory.live(
            self._reader, server_id, user_id=user_id, channel_id=channel_id, or_invited=or_invited
        )

    async def close_table(self, table_id: int, admin: Person) -> None:
        """Closing records no result, so it is not open to someone who may be losing there."""
        try:
            table = await self._tables.get(table_id, admin.server_id)
        except refusals.NoSuchTable:
            raise refusals.NoSuchTableToClose from None
        except refusals.DamagedTable as damaged:
            if not damaged.live:
                raise refusals.NothingToClose from None
            await self._tables.close(table_id, Closure.FAULT)
            return
        if table.private:
            raise refusals.NoSuchTableToClose
        if not table.live:
            raise refusals.NothingToClose
        if table.status is Status.PLAYING and table.seat_of(admin.user_id) is not None:
            raise refusals.ClosingOwnTable if admin.user_id in table.present else refusals.OwnTableLeft
        await self._tables.close(table_id, Closure.ADMIN)

    async def check_may_leave(self, table_id: int, person: Person) -> None:
        """Needs no more of the table than its seats."""
        theirs = await self.live_tables(person.server_id, user_id=person.user_id, or_invited=True)
        if all(listing.id != table_id for listing in theirs):
            raise refusals.NotSeated

    async def leave_damaged_table(self, table_id: int, person: Person) -> None:
        """Nobody can play on there, so it closes for everyone."""
        await self.check_may_leave(table_id, person)
        await self._tables.close(table_id, Closure.FAULT)

    async def close_tables_in(self, server_id: int, channel_id: int | None = None) -> None:
        """For a channel, or a whole server, that is gone. A private table needs no channel."""
        for listing in await self.live_tables(server_id, channel_id=channel_id):
            if channel_id is None:
                await self._tables.close(listing.id, Closure.DELETED)
            elif not listing.private:
                await self.move_or_close(listing.id, channel_id)

    async def move_or_close(self, table_id: int, lost_channel_id: int) -> None:
        with suppress(refusals.DamagedTable):
            table = await self._tables.get(table_id)
            if table.channel_id != lost_channel_id:
                return
            for feature in self._core.features if table.live else ():
                if channel_id := await feature.other_channel_for(table):
                    async with self._tables.locked(table_id) as table:
                        await self._tables.save(table, replace(table, channel_id=channel_id))
                    return
        await self._tables.close(table_id, Closure.DELETED)
