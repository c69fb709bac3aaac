import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import Any

import asyncpg
from pydantic import SecretStr

from bot.storage.engine.database import (
    CannotSave,
    Connection,
    Database,
    DatabaseRow,
    Outdated,
    Unconfirmed,
    run,
    tell,
)
from bot.storage.engine.postgres import connecting, locks, schema
from bot.storage.engine.postgres.presence import CHANNEL, LastingConnection
from bot.storage.engine.queries import Compiler, Parameters, Query, Statement

log = logging.getLogger(__name__)

READERS, WRITERS = 3, 6

_COMPILER = Compiler(schema.DIALECT)
# Each statement must see what was committed while the transaction waited for its lock.
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"


async def open_postgres(url: SecretStr) -> Database:
    await schema.prepare(url)
    # Apart, so that a transaction that reads beside itself never waits for its own kind.
    writers, readers = (
        await _pool(url, WRITERS),
        await _pool(url, READERS, default_transaction_read_only="on"),
    )
    database = PostgresDatabase(url, writers, readers)
    with connecting.explained():
        await database.presence.open()
    return database


async def _pool(url: SecretStr, size: int, **settings: str) -> asyncpg.Pool:
    """It connects when it is first used."""
    set_up = partial(_set_up, **settings)
    return await asyncpg.create_pool(
        **connecting.options(url), min_size=0, max_size=size, init=set_up, reset=_leave_as_it_is
    )


async def _set_up(driver: asyncpg.Connection, **settings: str) -> None:
    await connecting.set_up(driver, **settings)
    # A sum or an average is a plain number, as it is from SQLite.
    await driver.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=json.loads)


async def _leave_as_it_is(driver: asyncpg.Connection) -> None:
    """Nothing outlasts a transaction on these connections, so the pool's usual reset is a wasted trip."""


class PostgresConnection(Connection):
    def __init__(self, borrow: Callable[[], AbstractAsyncContextManager[asyncpg.Connection]]) -> None:
        self._borrow = borrow

    async def fetch(self, query: Query, parameters: Parameters | None = None) -> list[DatabaseRow]:
        call = _COMPILER.call(query, parameters)
        async with self._borrow() as driver:
            return list(await driver.fetch(call.sql, *storable(call.values)))

    async def execute(self, query: Query, parameters: Parameters | None = None) -> int:
        call = _COMPILER.call(query, parameters)
        async with self._borrow() as driver:
            count = (await driver.execute(call.sql, *storable(call.values))).rpartition(" ")[2]
        changed = int(count) if count.isdigit() else 0
        if call.guarded and not changed:
            raise Outdated
        return changed

    async def executemany(self, query: Query, parameters: Sequence[Parameters]) -> None:
        if calls := [_COMPILER.call(query, each) for each in parameters]:
            assert not calls[0].guarded, "asyncpg does not count the rows that these change"
            async with self._borrow() as driver:
                await driver.executemany(calls[0].sql, [storable(call.values) for call in calls])

    async def broadcast(self, topic: str, message: str = "") -> None:
        async with self._borrow() as driver:
            await driver.execute("SELECT pg_notify($1, $2)", CHANNEL, json.dumps([topic, message]))


def storable(values: Iterable[Any]) -> list[Any]:
    """PostgreSQL's text can hold every character but one."""
    return [each.replace("\0", "\ufffd") if isinstance(each, str) else each for each in values]


class PostgresDatabase(Database):
    def __init__(self, url: SecretStr, writers: asyncpg.Pool, readers: asyncpg.Pool) -> None:
        resources = AsyncExitStack()
        super().__init__(
            PostgresConnection(lambda: self._borrowed(writers, Unconfirmed)),
            PostgresConnection(lambda: self._borrowed(readers)),
            resources,
        )
        self._writers = writers
        self._places = {pool: asyncio.Semaphore(pool.get_max_size()) for pool in (writers, readers)}
        self._silences = 0
        self.presence = LastingConnection(
            url, self._hear, lambda: tell(self.on_disconnect), lambda taken: tell(self.on_reconnect, taken)
        )
        resources.push_async_callback(self.presence.close)
        resources.callback(readers.terminate)
        resources.callback(writers.terminate)

    def transaction(self, server_id: int | None = None) -> AbstractAsyncContextManager[Connection]:
        if server_id is None:
            return self._transaction(f"{_BEGIN}; SELECT pg_advisory_xact_lock({locks.ALL_SERVERS})")
        return self._transaction(
            f"{_BEGIN}; SELECT pg_advisory_xact_lock_shared({locks.ALL_SERVERS}); "
            f"SELECT pg_advisory_xact_lock({locks.key(f'server {server_id}')})"
        )

    async def write(self, statements: Iterable[Statement]) -> None:
        async with self._transaction(_BEGIN) as connection:
            await run(connection, statements)

    async def settle(self) -> None:
        """A write that was given up is rolled back, or else the next one finds its revision outdated."""

    async def scrub(self) -> bool:
        """The server's own vacuum and checkpoints do this."""
        return True

    async def claim(self, name: str) -> bool:
        return await self.presence.claim(name)

    async def release(self, name: str) -> None:
        await self.presence.release(name)

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[Connection]:
        async with self._borrowed(self._writers) as driver:
            await driver.execute(begin)
            try:
                yield PostgresConnection(lambda: nullcontext(driver))
            except Exception as error:
                if not connecting.is_outage(error):
                    await driver.execute("ROLLBACK")
                raise
            try:
                await driver.execute("COMMIT")
            except Exception as error:
                if connecting.is_outage(error):
                    raise self._refusal(Unconfirmed, error, driver) from None
                raise

    @asynccontextmanager
    async def _borrowed(
        self, pool: asyncpg.Pool, if_cut_off: type[CannotSave] = CannotSave
    ) -> AsyncIterator[asyncpg.Connection]:
        """A wait for a busy pool has no limit. It is given up only if the server falls silent meanwhile."""
        driver, silences = None, self._silences
        await self._places[pool].acquire()
        try:
            if self._silences > silences:
                raise CannotSave
            driver = await pool.acquire(timeout=connecting.SECONDS_TO_ANSWER)
            yield driver
        except Exception as error:
            if connecting.is_outage(error):
                raise self._refusal(if_cut_off if driver else CannotSave, error, driver) from None
            raise
        except BaseException:
            _hang_up(driver)
            raise
        finally:
            self._places[pool].release()
            if driver:
                await pool.release(driver)

    def _refusal(
        self, kind: type[CannotSave], error: Exception, driver: asyncpg.Connection | None
    ) -> CannotSave:
        _hang_up(driver)
        if isinstance(error, TimeoutError):
            self._silences += 1
        log.warning("Cannot use PostgreSQL: %s", connecting.cause(error))
        tell(self.on_disconnect)
        return kind()


def _hang_up(driver: asyncpg.Connection | None) -> None:
    """The server then undoes whatever was open. A connection that has closed is back in its pool already."""
    with suppress(asyncpg.InterfaceError):
        if driver:
            driver.terminate()
