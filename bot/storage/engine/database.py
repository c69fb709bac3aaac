"""What the rest of the bot knows of a database, whichever it is."""

import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any, Protocol

from bot.storage.engine.queries import Parameters as Parameters
from bot.storage.engine.queries import Query
from bot.storage.engine.queries import Statement as Statement
from games.core.errors import Refusal
from games.core.language import N_, _

log = logging.getLogger(__name__)


class CannotSave(Refusal):
    sentence = N_(
        "I cannot save anything just now, so that did not happen. "
        "Nothing is lost, and the clocks are stopped. Try again in a while."
    )

    def __init__(self) -> None:
        super().__init__(_(self.sentence))


class Unconfirmed(CannotSave):
    """The answer to a commit was lost, so it may have gone through."""

    sentence = N_(
        "I lost touch with my records just then, so I cannot tell whether that was saved. "
        "The clocks are stopped. Look again in a while."
    )


class Outdated(Exception):
    """A guarded change found that its row was no longer as it had been read."""


class DatabaseRow(Protocol):
    """Read by position or by name. SQLite gives a flag as 0 or 1."""

    def __getitem__(self, column: int | str, /) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...


class Connection(ABC):
    @abstractmethod
    async def fetch(self, query: Query, parameters: Parameters | None = None) -> list[DatabaseRow]: ...

    @abstractmethod
    async def execute(self, query: Query, parameters: Parameters | None = None) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def executemany(self, query: Query, parameters: Sequence[Parameters]) -> None: ...

    @abstractmethod
    async def broadcast(self, topic: str, message: str = "") -> None:
        """Every process's subscribers, this one's too, hear it if and when the transaction commits.

        Keep it to an id or two: PostgreSQL carries less than 8,000 bytes, and merges repeats.
        """


class Database(ABC):
    """`reader` sees only what has been committed. `writer` commits each statement by itself.

    `on_disconnect` is called when the database is found to be out of reach. `on_reconnect` is called when it
    is back, and broadcasts may have been missed. It is given the claims that another process took meanwhile.
    A file is never out of reach.
    """

    def __init__(self, writer: Connection, reader: Connection, resources: AsyncExitStack) -> None:
        self.writer = writer
        self.reader = reader
        self.on_disconnect: list[Callable[[], object]] = []
        self.on_reconnect: list[Callable[[set[str]], object]] = []
        self._subscribers: defaultdict[str, list[Callable[[str], object]]] = defaultdict(list)
        self._resources = resources

    @abstractmethod
    def transaction(self, server_id: int | None = None) -> AbstractAsyncContextManager[Connection]:
        """Runs while no other transaction does, in any process.

        Name the server if it touches only that one's rows: it may then run beside other servers'.
        """

    @abstractmethod
    async def write(self, statements: Iterable[Statement]) -> None:
        """A quick transaction that reads nothing, and on PostgreSQL waits only for the rows it changes."""

    @abstractmethod
    async def settle(self) -> None:
        """Waits for the writes already asked for, even those whose callers have given up on them."""

    @abstractmethod
    async def scrub(self) -> bool:
        """Clears deleted rows out of the log, if that is ours to do. False means: try again later."""

    @abstractmethod
    async def claim(self, name: str) -> bool:
        """Takes a name that one process at a time can hold, until it releases it or ends.

        Says whether this process now holds it, and never waits for another.
        """

    @abstractmethod
    async def release(self, name: str) -> None: ...

    def subscribe(self, topic: str, listener: Callable[[str], object]) -> None:
        self._subscribers[topic].append(listener)

    async def close(self) -> None:
        await self._resources.aclose()

    def _hear(self, topic: str, message: str) -> None:
        tell(self._subscribers[topic], message)


def tell(listeners: Iterable[Callable[..., object]], *news: object) -> None:
    """A listener's failure is not that of the transaction or the connection that brought the news."""
    for listener in listeners:
        try:
            listener(*news)
        except Exception:
            log.exception("A listener to the database failed")


async def run(connection: Connection, statements: Iterable[Statement]) -> None:
    for sql, parameters in statements:
        await connection.execute(sql, parameters)


async def rows(connection: Connection, sql: Query, parameters: Parameters | None = None) -> list[DatabaseRow]:
    return await connection.fetch(sql, parameters)


async def value(connection: Connection, sql: Query, parameters: Parameters | None = None) -> Any:
    """The first column of the first row, if there is one."""
    found = await rows(connection, sql, parameters)
    return found[0][0] if found else None
