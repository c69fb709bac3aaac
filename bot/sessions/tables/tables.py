"""Guards every change to a table: one at a time, committed first, and only then adopted and announced."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.runtime.clock import Clock, Uptime
from bot.runtime.jobs import Jobs
from bot.runtime.recent import Recent
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import ONLY_SHARD, Shards
from bot.sessions import refusals
from bot.sessions.erasures import Erasures
from bot.sessions.tables import limits, turns
from bot.sessions.tables.replays import Replays
from bot.sessions.tables.specification import Specification
from bot.settings import Settings
from bot.storage.engine.database import CannotSave, Connection, Database, Outdated, Unconfirmed, run
from bot.storage.finding import directory
from bot.storage.tables import tables, uptimes
from bot.storage.tables.damage import BadRows
from bot.table import Closure, Status, Table

log = logging.getLogger(__name__)

IDLE_IN_MEMORY = 15 * 60
MOST_IN_MEMORY = 10_000
SECONDS_BETWEEN_DISK_PROBES = 15
CHANGED_FOR_ITS_OWNER = "table changed"

# Hears of a finished table inside the transaction of its last move, so that what it records is recorded once.
# It is given the wall time, and returns the table with whatever it has added to the results.
FinishSubscriber = Callable[[Connection, Table, float], Awaitable[Table]]


class Tables:
    """Another process's table can be changed here, but that process holds, schedules and announces it."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        uptime: Uptime,
        scheduler: Scheduler,
        settings: Settings,
        on_finish: Sequence[FinishSubscriber] = (),
        shards: Shards = ONLY_SHARD,
    ) -> None:
        self._shards = shards
        self.on_finish = list(on_finish)
        self.listeners: list[Callable[[Table], None]] = []
        self.disk_probe = Jobs(self._probe_the_disk, clock)
        self.replays = Replays(clock)
        self.erasures = Erasures(database, clock)
        self._database = database
        self._clock = clock
        self._uptime = uptime
        self._scheduler = scheduler
        self._settings = settings
        self._in_memory: Recent[int, Table] = Recent(clock.now, IDLE_IN_MEMORY, MOST_IN_MEMORY)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._damaged: set[int] = set()
        self._in_doubt: set[int] = set()
        database.on_disconnect.append(self._stop_the_clocks)
        database.on_reconnect.append(lambda claims_lost: self.disk_probe.request(None))

    async def get(self, table_id: int, server_id: int | None = None) -> Table:
        """The table as last committed. Given a server, another server's table does not exist."""
        if table := self._in_memory.get(table_id):
            return _visible(table, server_id)
        try:
            async with self.locked(table_id, server_id) as table:
                return table
        except CannotSave:
            if server_id is None:
                # The bot itself asked, perhaps in order to show the table, and will not ask again.
                self._in_doubt.add(table_id)
            raise

    @asynccontextmanager
    async def locked(self, table_id: int, server_id: int | None = None) -> AsyncIterator[Table]:
        async with self._lock(table_id):
            yield _visible(self._in_memory.get(table_id) or await self._load(table_id, server_id), server_id)

    async def create(self, table: Table) -> Table:
        table = replace(table, touched=self._uptime.now_at(table))
        async with self._transaction(table.server_id, lambda: table.id) as connection:
            await limits.check_room_for_a_table(connection, table, self._settings)
            await limits.check_room_for_people(connection, table, table.present, self._settings)
            await limits.check_invitations(connection, table)
            table = await self._insert(connection, table)
        self._adopt(table)
        return table

    async def deal(self, specification: Specification) -> Table:
        """Seats people with no lobby, and so with none of a lobby's limits. An origin is dealt only once."""
        table = specification.dealt()
        now = self._uptime.now_at(table)
        table = replace(turns.settled(table, now), touched=now)
        async with self._transaction(table.server_id, lambda: table.id) as connection:
            earlier = await directory.with_origin(connection, table.server_id, table.origin)
            if earlier is None:
                table = await self._insert(connection, table)
        if earlier is not None:
            return await self.get(earlier)
        self._adopt(table)
        self.announce(table)
        return table

    async def save(self, before: Table, table: Table, *, announce: bool = True) -> Table:
        """For the holder of the table's lock. Against other processes, the write checks the revision."""
        table = replace(table, revision=before.revision + 1, touched=self._uptime.now_at(before))
        table = await self.save_unseen(before, table)
        if announce:
            self.announce(table)
        return table

    async def save_unseen(self, before: Table, table: Table) -> Table:
        """By itself, for a change that only one hand shows: no clock moves, and no message falls behind."""
        async with self._guarding(table.id):
            table = await self._commit(before, table)
        self._adopt(table)
        return table

    async def split(self, lobby: Table, dealt: Sequence[Table]) -> list[Table]:
        """Saves a lobby as the first of these tables, in one transaction with the rest."""
        now, server_id = self._uptime.now_at(lobby), lobby.server_id
        saved = [replace(dealt[0], revision=lobby.revision + 1, touched=now)]
        joining = {user_id for table in dealt for user_id in table.present} - lobby.present
        async with self._guarding(lobby.id), self._transaction(server_id, lambda: lobby.id) as connection:
            await limits.check_room_to_split(connection, lobby, len(dealt), self._settings)
            await limits.check_room_for_people(connection, lobby, joining, self._settings)
            await self.erasures.check(connection, _newly_named(dealt, lobby))
            await run(connection, tables.changes(lobby, saved[0], self._due(saved[0])))
            for table in (replace(each, revision=0, touched=now) for each in dealt[1:]):
                saved.append(await tables.insert(connection, table, self._due(table)))
                if not self._is_ours(table):
                    await connection.broadcast(CHANGED_FOR_ITS_OWNER, f"{server_id} {saved[-1].id}")
        for table in saved:
            self._adopt(table)
            self.announce(table)
        return saved

    async def close(self, table_id: int, closure: Closure) -> None:
        """Ends a live table with no result, even a damaged one."""
        async with self._lock(table_id):
            self._in_memory.drop(table_id)
            if (found := await directory.whereabouts(self._database.reader, table_id)) is None:
                return
            async with self._transaction(found.server_id, lambda: table_id) as connection:
                await tables.close(connection, table_id, closure)
            self._scheduler.set(table_id, None)
            # A closed table needs no seed or moves, so it may now be readable.
            await self._take_up(table_id, even_if_damaged=True)

    def announce(self, table: Table) -> None:
        if self._is_ours(table):
            for listener in self.listeners:
                listener(table)

    async def reload(self, table_id: int) -> None:
        async with self._lock(table_id):
            await self._take_up(table_id)

    def unload(self, table_ids: Iterable[int] | None = None) -> None:
        """For when stored tables have been changed behind their backs. By default it drops them all."""
        if table_ids is None:
            self._in_memory.clear()
        for table_id in table_ids or ():
            self._in_memory.drop(table_id)

    async def unload_where(self, is_outdated: Callable[[Table], bool]) -> None:
        """Whoever holds a table's lock may yet put an outdated copy back, so those are looked at again."""
        self.unload([table.id for table in self._in_memory.values() if is_outdated(table)])
        for table_id in list(self._locks):
            async with self._lock(table_id):
                if (table := self._in_memory.get(table_id)) and is_outdated(table):
                    self._in_memory.drop(table_id)

    async def unload_one(self, table_id: int) -> None:
        async with self._lock(table_id):
            self._in_memory.drop(table_id)

    async def stop(self) -> None:
        self._scheduler.stop()
        await self.disk_probe.close(0)

    async def remember_uptime(self) -> None:
        with self._watching_the_disk():
            await uptimes.write(self._database.writer, self._uptime.readings())

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    def _is_ours(self, table: Table) -> bool:
        return self._shards.is_ours(table.server_id)

    def _due(self, table: Table) -> float | None:
        return turns.due(table, self._settings.computer_pause)

    def _adopt(self, table: Table) -> None:
        self._uptime.resume(CannotSave)
        if self._is_ours(table):
            self._in_memory.put(table.id, table)
            self._scheduler.set(table.id, self._due(table), table.server_id)

    async def _take_up(self, table_id: int, *, even_if_damaged: bool = False) -> None:
        """Shows and schedules the table as it is stored. For the holder of its lock."""
        self._in_memory.drop(table_id)
        self._in_doubt.add(table_id)
        with suppress(refusals.DamagedTable):
            table = await self._load(table_id, even_if_damaged=even_if_damaged)
            if table and self._is_ours(table):
                self._scheduler.set(table_id, self._due(table), table.server_id)
                self.announce(table)
        self._in_doubt.discard(table_id)

    async def _load(
        self, table_id: int, server_id: int | None = None, *, even_if_damaged: bool = False
    ) -> Table | None:
        """For the holder of the table's lock. Damage is remembered, so no press pays to find it again."""
        await self._database.settle()
        found = await directory.whereabouts(self._database.reader, table_id)
        if found is None or server_id not in (None, found.server_id):
            return None
        if table_id in self._damaged and not even_if_damaged:
            raise refusals.DamagedTable(table_id, live=found.live)
        if not self._shards.is_ours(found.server_id):
            # Its owner may end it between our reads, which looks like damage until it is read again.
            with suppress(BadRows):
                return await tables.load(self._database.reader, table_id, self.replays.play_on)
        try:
            table = await tables.load(self._database.reader, table_id, self.replays.play_on)
        except BadRows as part:
            if table_id not in self._damaged:
                log.error("Table %d cannot be loaded because of its %s. Its rows are kept", table_id, part)
                self._damaged.add(table_id)
            raise refusals.DamagedTable(table_id, live=found.live) from None
        self._damaged.discard(table_id)
        if table and self._is_ours(table):
            self._in_memory.put(table_id, table)
        return table

    async def _insert(self, connection: Connection, table: Table) -> Table:
        named = _newly_named([table])
        await self.erasures.check(connection, named)
        # The old table came from memory, which hears of an erasure only after it is committed.
        if table.rematch_of and not named <= await tables.people_at(connection, table.rematch_of):
            raise refusals.JustErased
        return await tables.insert(connection, table, self._due(table))

    async def _commit(self, before: Table, table: Table) -> Table:
        changes = tables.changes(before, table, self._due(table))
        joining, ending = table.present - before.present, table.status is Status.FINISHED and before.live
        named = _newly_named([table], before)
        if self._is_ours(table) and not (joining or ending or named):
            with self._watching_the_disk(lambda: table.id):
                await self._database.write(changes)
            return table
        async with self._transaction(table.server_id, lambda: table.id) as connection:
            await limits.check_room_for_people(connection, table, joining, self._settings)
            await self.erasures.check(connection, named)
            await run(connection, changes)
            for subscriber in self.on_finish if ending else ():
                table = await subscriber(connection, table, self._clock.now())
            return table

    @asynccontextmanager
    async def _guarding(self, table_id: int) -> AsyncIterator[None]:
        try:
            yield
        except Outdated:
            await self._take_up(table_id)
            raise refusals.TableChanged from None
        except BaseException:
            # An interrupted commit may have gone through, and only the database knows.
            self._in_memory.drop(table_id)
            raise

    @asynccontextmanager
    async def _transaction(self, server_id: int, table_id: Callable[[], int]) -> AsyncIterator[Connection]:
        with self._watching_the_disk(table_id):
            async with self._database.transaction(server_id) as connection:
                yield connection
                if not self._shards.is_ours(server_id):
                    await connection.broadcast(CHANGED_FOR_ITS_OWNER, f"{server_id} {table_id()}")

    @contextmanager
    def _watching_the_disk(self, table_id: Callable[[], int] | None = None) -> Iterator[None]:
        """The id is asked for last, because a new table has none until it is written."""
        try:
            yield
        except CannotSave as refusal:
            if table_id and isinstance(refusal, Unconfirmed):
                self._in_doubt.add(table_id())
            self._stop_the_clocks()
            raise

    def _stop_the_clocks(self) -> None:
        """While the database refuses writes nobody can move, so the clocks stop until it takes one again."""
        self._uptime.stop(CannotSave)
        self.disk_probe.request_later(None, SECONDS_BETWEEN_DISK_PROBES)

    async def _probe_the_disk(self, _: None) -> None:
        with suppress(CannotSave):
            await self.remember_uptime()
            for table_id in list(self._in_doubt):
                async with self._lock(table_id):
                    async with self._database.transaction() as connection:
                        await tables.wait_for_writers(connection, table_id)
                    await self._take_up(table_id)
            self._uptime.resume(CannotSave)


def _newly_named(changed: Sequence[Table], before: Table | None = None) -> set[int | None]:
    """Leaves out whoever had a seat before: erasing them raises the revision, which a save checks."""
    players, absentees = (before.players, before.absentees) if before else ((), ())
    named = {each.user_id for table in changed for each in table.players}
    named |= {each.user_id for table in changed for each in table.absentees if each not in absentees}
    return named - {None, *(each.user_id for each in players)}


def _visible(table: Table | None, server_id: int | None) -> Table:
    if table is None or server_id not in (None, table.server_id):
        raise refusals.NoSuchTable
    return table
