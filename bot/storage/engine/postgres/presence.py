"""A process's one lasting connection, which holds its claims, hears broadcasts and notices outages."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

import asyncpg
from pydantic import SecretStr

from bot.storage.engine.database import CannotSave
from bot.storage.engine.postgres import connecting, locks

log = logging.getLogger(__name__)

CHANNEL = "cardhall"
SECONDS_BETWEEN_PULSES = 5
SECONDS_BETWEEN_TRIES = 0.5


class LastingConnection:
    def __init__(
        self,
        url: SecretStr,
        hear: Callable[[str, str], None],
        lost: Callable[[], None],
        regained: Callable[[set[str]], None],
    ) -> None:
        self._url = url
        self._hear = hear
        self._lost = lost
        self._regained = regained
        self._name = f"cardhall {secrets.token_hex(8)}"
        self._claims: set[str] = set()
        self._asking = asyncio.Lock()
        self._ended = asyncio.Event()

    async def open(self) -> None:
        await self._connect()
        self._watching = asyncio.create_task(self._watch())

    async def close(self) -> None:
        self._watching.cancel()
        await asyncio.wait([self._watching])
        # Said outright, so that a process that starts next need not wait for the server to notice.
        with suppress(CannotSave):
            await self._ask("SELECT pg_advisory_unlock_all()")
        self._connection.terminate()

    async def claim(self, name: str) -> bool:
        if name in self._claims or await self._ask("SELECT pg_try_advisory_lock($1)", _key(name)):
            self._claims.add(name)
        return name in self._claims

    async def release(self, name: str) -> None:
        if name in self._claims:
            self._claims.remove(name)
            # Without a connection, the lock has gone already.
            with suppress(CannotSave):
                await self._ask("SELECT pg_advisory_unlock($1)", _key(name))

    async def _ask(self, sql: str, *values: object) -> object:
        async with self._asking:
            connection = self._connection
            try:
                return await connection.fetchval(sql, *values)
            except Exception as error:
                if not connecting.is_outage(error):
                    raise
                connection.terminate()
                raise CannotSave from None

    async def _connect(self) -> set[str]:
        """Returns the claims that could not be taken again."""
        connection = await asyncpg.connect(**connecting.options(self._url, application_name=self._name))
        try:
            await connecting.set_up(connection)
            # After a network fault, the server may believe that our last connection still holds the claims.
            await connection.execute(
                """SELECT pg_terminate_backend(pid, 3000) FROM pg_stat_activity
                   WHERE application_name = $1 AND pid != pg_backend_pid()""",
                self._name,
            )
            await connection.execute("SELECT pg_advisory_lock_shared($1)", locks.RUNNING)
            await connection.add_listener(CHANNEL, lambda *notice: self._hear(*json.loads(notice[-1])))
            taken = {
                name
                for name in sorted(self._claims)
                if not await connection.fetchval("SELECT pg_try_advisory_lock($1)", _key(name))
            }
        except BaseException:
            connection.terminate()
            raise
        ended = asyncio.Event()
        connection.add_termination_listener(lambda _: ended.set())
        self._connection, self._ended = connection, ended
        self._claims -= taken
        return taken

    async def _watch(self) -> None:
        while True:
            await self._until_lost()
            log.warning("Lost the connection to PostgreSQL. The clocks are stopped until it is back")
            self._lost()
            taken = await self._reconnect()
            log.info("PostgreSQL is back")
            self._regained(taken)

    async def _until_lost(self) -> None:
        """A broken network closes nothing, so silence is tested."""
        with suppress(CannotSave):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(SECONDS_BETWEEN_PULSES):
                        await self._ended.wait()
                await self._ask("SELECT 1")

    async def _reconnect(self) -> set[str]:
        while True:
            try:
                return await self._connect()
            except Exception as error:
                log.debug("PostgreSQL is still away: %s", connecting.cause(error))
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)


def _key(claim: str) -> int:
    return locks.key(f"claim {claim}")
