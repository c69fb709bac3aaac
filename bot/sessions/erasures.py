"""Keeps work that began before someone was erased from storing them afterwards."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.runtime.clock import Clock
from bot.runtime.recent import Recent
from bot.sessions.refusals import JustErased
from bot.storage import facts
from bot.storage.engine.database import Connection, Database

ERASURES = "erasures"
SECONDS_IN_MEMORY = 15 * 60
MOST_IN_MEMORY = 10_000

_count_at_the_start: ContextVar[int | None] = ContextVar("count_at_the_start", default=None)


class Erasures:
    """The database only counts them. Whom each one erased is broadcast, and briefly kept in memory."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._count = 0
        self._erased: Recent[int, int] = Recent(clock.now, SECONDS_IN_MEMORY, MOST_IN_MEMORY)
        database.subscribe(ERASURES, lambda message: self.hear(*map(int, message.split())))

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Goes around a piece of work, from before it first reads anyone."""
        token = _count_at_the_start.set(self._count)
        try:
            yield
        finally:
            _count_at_the_start.reset(token)

    async def check(self, connection: Connection, user_ids: Iterable[int | None]) -> None:
        """For the transaction that stores these people. An erasure not yet heard of may be of any of them."""
        start, people = _count_at_the_start.get(), set(filter(None, user_ids))
        if start is not None and people:
            since = range(start + 1, await self.count(connection) + 1)
            if any(self._erased.get(number) in (None, *people) for number in since):
                raise JustErased

    async def count(self, connection: Connection) -> int:
        stored: int = await facts.read(connection, ERASURES) or 0
        self._count = max(self._count, stored)
        return stored

    async def add(self, connection: Connection, user_id: int) -> int:
        number = await self.count(connection) + 1
        await facts.write(connection, ERASURES, number)
        await connection.broadcast(ERASURES, f"{number} {user_id}")
        return number

    def hear(self, number: int, user_id: int) -> None:
        self._count = max(self._count, number)
        self._erased.put(number, user_id)
