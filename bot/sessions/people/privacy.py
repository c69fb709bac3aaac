"""Forgetting people, and servers that have removed the bot."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.runtime.clock import DAY
from bot.runtime.jobs import Jobs
from bot.runtime.timers import Handler
from bot.sessions.feature import Core, Feature
from bot.sessions.lobbies import seating
from bot.sessions.lobbies.starting import Starting
from bot.sessions.records import scorekeeping
from bot.sessions.refusals import DamagedTable, TableChanged
from bot.sessions.tables import turns
from bot.storage import servers, timers
from bot.storage.engine.database import CannotSave
from bot.storage.finding import directory
from bot.storage.timers import Timer
from bot.table import FORGOTTEN, Closure, Status, Table

ERASURE = "erase server"
PERSON_FORGOTTEN = "person forgotten"
KEPT_AFTER_REMOVAL = 30 * DAY
TABLES_ERASED_AT_ONCE = 200
SECONDS_BETWEEN_SCRUBS = 5


class Privacy(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._starting = Starting(core)
        self.on_forgotten: list[Callable[[int], None]] = []
        self.unloading = Jobs(self._unload, core.clock)
        self.scrubbing = Jobs(self._scrub, core.clock)
        core.database.subscribe(PERSON_FORGOTTEN, lambda user_id: self.unloading.request(int(user_id)))

    def timer_handlers(self) -> Mapping[str, Handler]:
        return {ERASURE: lambda timer: self.erase_server(timer.server_id)}

    async def resume(self) -> None:
        await self._erasures.count(self._reader)

    async def stop(self) -> None:
        await self.unloading.close(0)
        await self.scrubbing.close(0)

    async def forget(self, user_id: int) -> None:
        """In every server, whichever process serves it. At a live table it counts as leaving."""
        unstaked: set[int] = set()
        while True:
            async with self._database.transaction() as connection:
                live = await directory.live_anywhere(connection, user_id)
                # First, because only their seats lead to the copies.
                unstaked |= await servers.erase_stakes(connection, user_id)
                if not live and not unstaked:
                    for feature in self._core.features:
                        await feature.erase_person(connection, user_id)
                    await servers.forget(connection, user_id)
                    await connection.broadcast(PERSON_FORGOTTEN, str(user_id))
                    number = await self._erasures.add(connection, user_id)
                    break
            for table_id in live:
                try:
                    with suppress(TableChanged):
                        await self._leave_namelessly(table_id, user_id)
                except DamagedTable:
                    await self._tables.close(table_id, Closure.FAULT)
            for table_id in sorted(unstaked):
                with suppress(TableChanged):
                    with suppress(DamagedTable):
                        await self._show_without_stake(table_id)
                    unstaked.remove(table_id)
        self._erasures.hear(number, user_id)
        await self._unload(user_id)
        await self._scrub(None)

    async def server_removed(self, server_id: int) -> None:
        await self._set_removed(server_id, self._clock.now())
        for feature in reversed(self._core.features):
            await feature.channel_gone(server_id)

    async def server_joined(self, server_id: int) -> None:
        await self._set_removed(server_id, None)

    async def reconcile(self, is_member: Callable[[int], bool | None]) -> None:
        """Catches up on what happened while the bot was down. `is_member` gives None for another shard's."""
        for server_id, removed_at in (await servers.removals(self._reader)).items():
            member = is_member(server_id)
            if member and removed_at is not None:
                await self.server_joined(server_id)
            elif member is False and removed_at is None:
                await self.server_removed(server_id)
            elif member is False:
                # An older release kept no timer for it.
                await self._set_removed(server_id, removed_at)
        # The last run may have stopped while a scrub was waiting for a reader.
        self.scrubbing.request(None)

    async def _unload(self, user_id: int) -> None:
        await self._tables.unload_where(lambda table: _may_name(table, user_id))
        for feature in self._core.features:
            feature.person_forgotten(user_id)
        for listener in self.on_forgotten:
            listener(user_id)

    async def _set_removed(self, server_id: int, removed_at: float | None) -> None:
        timer = Timer(server_id, ERASURE)
        async with self._database.transaction(server_id) as connection:
            await servers.set_removed(connection, server_id, removed_at)
            await timers.write(
                connection, timer, None if removed_at is None else removed_at + KEPT_AFTER_REMOVAL
            )
        self._timers.watch(timer)

    async def _leave_namelessly(self, table_id: int, user_id: int) -> None:
        async with self._tables.locked(table_id) as table:
            seat = table.seat_of(user_id)
            if seat is None or not table.live:
                return
            if table.status is Status.LOBBY:
                rest = seating.vacate(table, seat)
                others = tuple(each for each in rest.absentees if each.user_id != user_id)
                await self._starting.save_without(table, replace(rest, stake="", absentees=others))
                return
            async with self._database.transaction(table.server_id) as connection:
                await scorekeeping.keep_worth(connection, table, seat, self._clock.now())
            without = table.with_player(seat, user_id=None, name=FORGOTTEN)
            if not table.players[seat].left:
                without = turns.leave(without, seat, self._uptime.now_at(table))
            await self._tables.save(table, replace(without, stake=""))

    async def _show_without_stake(self, table_id: int) -> None:
        async with self._tables.locked(table_id) as table:
            if table.live:
                await self._tables.save(table, replace(table, stake=""))

    async def erase_server(self, server_id: int) -> None:
        # In small transactions, so that moves elsewhere do not wait for a large server.
        more = True
        while more:
            async with self._database.transaction(server_id) as connection:
                more = await servers.erase_some(connection, server_id, TABLES_ERASED_AT_ONCE)
        await self._tables.unload_where(lambda table: table.server_id == server_id)
        await self._scrub(None)

    async def _scrub(self, _: None) -> None:
        with suppress(CannotSave):
            if await self._database.scrub():
                return
        self.scrubbing.request_later(None, SECONDS_BETWEEN_SCRUBS)


def _may_name(table: Table, user_id: int) -> bool:
    """A stake may hold a name, and a rematch copies it. At a live table it has been erased already."""
    named = table.seat_of(user_id) is not None or any(each.user_id == user_id for each in table.absentees)
    return named or (bool(table.stake) and not table.live)
