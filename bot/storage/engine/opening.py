from pathlib import Path

from pydantic import SecretStr

from bot.storage.engine.database import Database
from bot.storage.engine.sqlite import open_sqlite


async def open_database(path: Path | SecretStr) -> Database:
    """A SQLite file, or the PostgreSQL database at a URL, brought up to date."""
    if isinstance(path, SecretStr):
        # Its driver is an extra.
        from bot.storage.engine.postgres.database import open_postgres

        return await open_postgres(path)
    return await open_sqlite(path)
