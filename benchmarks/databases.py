"""A database to try things on: a SQLite file, or the URL of one on a throwaway PostgreSQL server."""

import asyncio
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from benchmarks.postgres import throwaway_postgres
from bot.settings import Settings

Store = Path | SecretStr


@contextmanager
def scratch_url(postgres: bool) -> Iterator[SecretStr | None]:
    if postgres:
        with throwaway_postgres() as server:
            yield server.new_database()
    else:
        yield None


def settings_for(store: Store, **others: Any) -> Settings:
    """Never the database that the environment or a `.env` file names, which may be a real one."""
    if isinstance(store, Path):
        return Settings(database=store, database_url=None, **others)
    return Settings(database_url=store, **others)


def environment_for(url: SecretStr | None) -> dict[str, str]:
    return {"CARDHALL_DATABASE_URL": url.get_secret_value()} if url else {}


def query(store: Store, sql: str) -> list[tuple[Any, ...]]:
    """One statement on a connection of its own, as an outsider would run it. It blocks."""
    if isinstance(store, Path):
        with closing(sqlite3.connect(store, timeout=60)) as connection, connection:
            return connection.execute(sql).fetchall()
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _query_postgres(store, sql)).result()


async def _query_postgres(url: SecretStr, sql: str) -> list[tuple[Any, ...]]:
    from bot.storage.engine.postgres.connecting import connected

    async with connected(url) as connection:
        return [tuple(row) for row in await connection.fetch(sql)]
