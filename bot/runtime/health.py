"""A file beside the database that the running bot keeps fresh for as long as it can serve players."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.settings import Settings

SECONDS_BETWEEN_BEATS = 10
SECONDS_BEFORE_STALE = 60


def place_of(settings: Settings) -> Path:
    """With PostgreSQL, several processes may run in one folder, so each is known by its first shard."""
    if settings.database_url and settings.shard_ids:
        return settings.database.with_name(f"{settings.database.name}.shard-{min(settings.shard_ids)}")
    return settings.database


def _heartbeat_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")


async def keep_beating(database: Path, is_serving: Callable[[], bool]) -> None:
    file = _heartbeat_file(database)
    try:
        while True:
            if serving := is_serving():
                with suppress(OSError):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.touch()
            await asyncio.sleep(SECONDS_BETWEEN_BEATS if serving else 1)
    finally:
        with suppress(OSError):
            file.unlink()


def is_beating(database: Path) -> bool:
    try:
        return time.time() - _heartbeat_file(database).stat().st_mtime < SECONDS_BEFORE_STALE
    except OSError:
        return False
