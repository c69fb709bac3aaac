"""Keeps stored names up to date. Without a privileged intent, only a press tells of a new one."""

from contextlib import suppress

from bot.runtime.clock import DAY
from bot.runtime.recent import Recent
from bot.sessions.feature import Core, Feature
from bot.sessions.refusals import DamagedTable
from bot.storage import events, servers
from bot.storage.engine.database import CannotSave
from bot.storage.finding import directory
from bot.storage.records import standings
from bot.table import Person

MOST_IN_MEMORY = 50_000


class Nicknames(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._checked: Recent[tuple[int, int], int] = Recent(core.clock.now, DAY, MOST_IN_MEMORY)

    async def notice(self, person: Person) -> None:
        """Stores nothing about someone who has never sat down."""
        key = (person.server_id, person.user_id)
        if self._checked.get(key) == hash(person.name):
            return
        with suppress(CannotSave):
            if await servers.name_of(self._reader, *key) not in (None, person.name):
                await self._rename(person)
            self._checked.put(key, hash(person.name))

    def person_forgotten(self, user_id: int) -> None:
        self._checked.drop_where(lambda key: key[1] == user_id)

    async def _rename(self, person: Person) -> None:
        async with self._database.transaction(person.server_id) as connection:
            await directory.rename(connection, person)
            await events.tell_of_a_change(connection, person.user_id)
            await standings.tell_of_a_change(connection, person.server_id)
        for table_id, live in (await directory.tables_of(self._reader, person)).items():
            await self._tables.unload_one(table_id)
            if not live:
                continue
            with suppress(DamagedTable):
                async with self._tables.locked(table_id) as table:
                    # A new revision has the table's message drawn again.
                    await self._tables.save(table, table)
