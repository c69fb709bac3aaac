"""The database as a SQLite file, through aiosqlite. One process uses it, and one connection writes."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.storage.engine import schema
from bot.storage.engine.database import CannotSave, Connection, Database, DatabaseRow, Outdated, value
from bot.storage.engine.queries import Call, Compiler, Parameters, Query, Statement

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_COMPILER = Compiler(schema.DIALECT)
_DISK_ERRORS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY)


async def open_sqlite(path: Path) -> Database:
    async with AsyncExitStack() as resources:
        lock = await asyncio.to_thread(schema.prepare, path)
        resources.callback(lock.close)
        with schema.explained(path):
            writer = await resources.enter_async_context(aiosqlite.connect(path, isolation_level="IMMEDIATE"))
            reader = await resources.enter_async_context(aiosqlite.connect(path))
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
            )
            await reader.executescript("PRAGMA query_only = ON")
        writer.row_factory = reader.row_factory = sqlite3.Row
        return SqliteDatabase(writer, reader, resources.pop_all())


class SqliteConnection(Connection):
    def __init__(
        self, visit: Callable[[Work[Any]], Awaitable[Any]], send: Callable[[str, str], None]
    ) -> None:
        self._visit = visit
        self._send = send

    async def fetch(self, query: Query, parameters: Parameters | None = None) -> list[DatabaseRow]:
        call = _COMPILER.call(query, parameters)
        return list(await self._visit(lambda driver: driver.execute(call.sql, call.values).fetchall()))

    async def execute(self, query: Query, parameters: Parameters | None = None) -> int:
        call = _COMPILER.call(query, parameters)
        return int(await self._visit(lambda driver: _change(driver, [call])))

    async def executemany(self, query: Query, parameters: Sequence[Parameters]) -> None:
        calls = [_COMPILER.call(query, each) for each in parameters]
        await self._visit(lambda driver: _change(driver, calls))

    async def broadcast(self, topic: str, message: str = "") -> None:
        self._send(topic, message)


class SqliteDatabase(Database):
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, resources: AsyncExitStack
    ) -> None:
        super().__init__(
            SqliteConnection(self._commit, self._hear),
            SqliteConnection(lambda work: _visit(reader, work), self._hear),
            resources,
        )
        self._driver = writer
        self._writing = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self, server_id: int | None = None) -> AsyncIterator[Connection]:
        news: list[tuple[str, str]] = []
        async with self._writing:
            with _refusing_if_the_disk_does():
                try:
                    yield SqliteConnection(
                        lambda work: _visit(self._driver, work), lambda *it: news.append(it)
                    )
                    await self._driver.commit()
                except BaseException:
                    await asyncio.shield(self._driver.rollback())
                    raise
        for topic, message in news:
            self._hear(topic, message)

    async def write(self, statements: Iterable[Statement]) -> None:
        calls = [_COMPILER.call(*statement) for statement in statements]
        await self._commit(lambda driver: _change(driver, calls))

    async def settle(self) -> None:
        await self.write(())

    async def scrub(self) -> bool:
        """A reader, such as a backup, may still need the log. Waiting for it would stall every write."""
        async with self.transaction() as connection:
            patience = await value(connection, "PRAGMA busy_timeout")
            try:
                await connection.fetch("PRAGMA busy_timeout = 0")
                return not await value(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await connection.fetch(f"PRAGMA busy_timeout = {patience}")

    async def claim(self, name: str) -> bool:
        """The file's own lock keeps every other process out."""
        return True

    async def release(self, name: str) -> None:
        pass

    async def close(self) -> None:
        async with self._writing:
            await super().close()

    async def _commit(self, work: Work[T]) -> T:
        """A whole transaction in one visit to the writer's thread."""

        def commit(driver: sqlite3.Connection) -> T:
            with driver:
                return work(driver)

        # The thread works in order, so it is enough to join its queue while no transaction is open.
        if self._writing.locked():
            async with self._writing:
                pass
        with _refusing_if_the_disk_does():
            return await _visit(self._driver, commit)


async def _visit(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Each visit to a connection's thread costs a turn of the event loop, which is long when the bot is busy.

    aiosqlite has no public way to run several statements in one.
    """
    done: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return done


def _change(driver: sqlite3.Connection, calls: Iterable[Call]) -> int:
    total = 0
    for call in calls:
        if call.sql.startswith("WITH") and not driver.in_transaction:
            # Python begins a transaction only for a statement that starts like a change.
            driver.execute("BEGIN IMMEDIATE")
        changed = driver.execute(call.sql, call.values).rowcount
        if call.guarded and not changed:
            raise Outdated
        total += changed
    return total


@contextmanager
def _refusing_if_the_disk_does() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DISK_ERRORS:
            raise
        log.warning("Cannot write to the database: %s", error)
        raise CannotSave from error
