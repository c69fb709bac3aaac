"""What belongs to a person in every server."""

from dataclasses import replace
from typing import Any

from bot.runtime.recent import Recent
from bot.sessions.feature import Core, Feature
from bot.storage.engine.database import Connection
from bot.storage.people import preferences
from bot.table import Preferences

SECONDS_IN_MEMORY = 15 * 60
MOST_IN_MEMORY = 20_000
CHOSEN = "preferences chosen"


class People(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._in_memory: Recent[int, Preferences] = Recent(core.clock.now, SECONDS_IN_MEMORY, MOST_IN_MEMORY)
        self._changes = 0
        core.database.subscribe(CHOSEN, lambda user_id: self.person_forgotten(int(user_id)))

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        await preferences.forget(connection, user_id)

    def remembered(self, user_id: int) -> Preferences:
        """For an answer that cannot wait for the database. They may be only the defaults."""
        return self._in_memory.get(user_id) or Preferences()

    async def preferences(self, user_id: int) -> Preferences:
        if known := self._in_memory.get(user_id):
            return known
        changes = self._changes
        stored = await preferences.read(self._reader, user_id)
        # A change that was made during the read may be newer.
        if changes == self._changes:
            self._in_memory.put(user_id, stored)
        return stored

    async def choose(self, user_id: int, **changes: Any) -> Preferences:
        self._in_memory.drop(user_id)
        async with self._database.transaction() as connection:
            await self._erasures.check(connection, [user_id])
            chosen = replace(await preferences.read(connection, user_id), **changes)
            await preferences.write(connection, user_id, chosen)
            await connection.broadcast(CHOSEN, str(user_id))
        self.person_forgotten(user_id)
        return chosen

    def person_forgotten(self, user_id: int) -> None:
        self._changes += 1
        self._in_memory.drop(user_id)

    def unload(self) -> None:
        self._changes += 1
        self._in_memory.clear()
