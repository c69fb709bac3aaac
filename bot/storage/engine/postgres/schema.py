"""Checks, creates and migrates the PostgreSQL database."""

from collections.abc import Callable

import asyncpg
import sqlalchemy
from pydantic import SecretStr
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.engine import migrations
from bot.storage.engine.postgres import locks
from bot.storage.engine.postgres.connecting import connected
from bot.storage.engine.schema import BadDatabase

DIALECT = dialect(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]


async def prepare(url: SecretStr) -> None:
    """Of several processes that start together, one does the work while the others wait."""
    async with connected(url) as connection:
        await connection.execute("SELECT pg_advisory_lock($1)", locks.SCHEMA)
        version = await version_of(connection)
        if version == 0:
            async with connection.transaction():
                await create(connection)
        elif version < len(migrations.names()):
            await keep_bots_out(connection, "upgrade it")
            await _in_transaction(connection, lambda blocking: migrations.upgrade(blocking, version))


async def examine(url: SecretStr) -> int | None:
    """The number of migrations that the database lacks, or None if it is empty."""
    async with connected(url) as connection:
        if version := await version_of(connection):
            return len(migrations.names()) - version
        if not await connection.fetchval("SELECT has_schema_privilege(current_schema(), 'CREATE')"):
            raise BadDatabase("This PostgreSQL user may not create tables. Make it the database's owner.")
        return None


async def version_of(connection: asyncpg.Connection) -> int:
    """0 for an empty database. Refuses one that this release must not write to."""
    found = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    if not found:
        return 0
    if (migrations.VERSION_TABLE,) not in map(tuple, found):
        raise BadDatabase("The PostgreSQL database is not empty, and its tables are another program's.")
    version = int(await connection.fetchval(f"SELECT version_num FROM {migrations.VERSION_TABLE}"))
    if version > len(migrations.names()):
        raise BadDatabase(
            "The PostgreSQL database is from a newer release. Upgrade Cardhall or restore a backup."
        )
    return version


async def create(connection: asyncpg.Connection) -> None:
    await connection.execute(migrations.creation_script(DIALECT))


async def keep_bots_out(connection: asyncpg.Connection, purpose: str) -> None:
    if not await connection.fetchval("SELECT pg_try_advisory_lock($1)", locks.RUNNING):
        raise BadDatabase(f"Another Cardhall process is using the PostgreSQL database. Stop it to {purpose}.")


async def _in_transaction(
    connection: asyncpg.Connection, work: Callable[[sqlalchemy.Connection], None]
) -> None:
    """Alembic wants one of SQLAlchemy's own connections."""

    async def lend() -> asyncpg.Connection:
        return connection

    engine = create_async_engine("postgresql+asyncpg://", async_creator=lend, poolclass=sqlalchemy.NullPool)
    async with engine.begin() as wrapped:
        await wrapped.run_sync(work)
