"""A copy of the SQLite file for each day, in a folder beside it. No other backup is ever deleted."""

import asyncio
import glob
import logging
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.runtime.clock import Clock
from bot.storage.engine import schema

log = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 3600
_DAILY_NAME = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"


class Backup(NamedTuple):
    made_at: float
    file: Path


async def keep_backing_up(database: Path, copies: int, clock: Clock) -> None:
    while True:
        try:
            await asyncio.to_thread(back_up_for_the_day, database, copies, clock.now())
        except (schema.BadDatabase, OSError) as error:
            log.warning("The daily backup failed, and is tried again in an hour: %s", error)
        await clock.sleep(SECONDS_BETWEEN_LOOKS)


def back_up_for_the_day(database: Path, copies: int, now: float) -> None:
    """An old copy goes only once a sound one has taken its place."""
    folder = _daily_folder(database)
    today = folder / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    for cut_short in folder.glob(f"{_DAILY_NAME}.partial*"):
        cut_short.unlink()
    if not today.exists():
        folder.mkdir(exist_ok=True)
        _make_sound_copy(database, today)
        log.info("Backed up to %s", today)
    others = sorted(set(folder.glob(_DAILY_NAME)) - {today}, reverse=True)
    for old in others[copies - 1 :]:
        old.unlink()


def back_up_by_hand(database: Path, target: Path | None, now: float) -> Path:
    """To a file, into a folder, or else beside the database."""
    copy = target or database.parent
    if copy.is_dir():
        copy /= f"{database.name}.backup-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
    if copy.match(_DAILY_NAME) and copy.resolve().parent == _daily_folder(database).resolve():
        raise schema.BadDatabase(f"{copy} would be deleted as a daily backup. Choose another name.")
    schema.back_up(database, copy)
    with suppress(OSError):
        _note_of_the_last(database).write_bytes(bytes(copy.resolve()))
    return copy


def latest(database: Path) -> Backup | None:
    """The newest backup that is still where it was made."""
    files = [
        *_daily_folder(database).glob(_DAILY_NAME),
        *database.parent.glob(f"{glob.escape(database.name)}.backup-*[0-9]"),
    ]
    with suppress(OSError, ValueError):
        files.append(Path(_note_of_the_last(database).read_text("utf-8")))
    found = []
    for file in files:
        with suppress(OSError):
            if file.is_file():
                found.append(Backup(file.stat().st_mtime, file))
    return max(found, default=None)


def _make_sound_copy(database: Path, copy: Path) -> None:
    # A copy that filled the disk would stop play.
    if shutil.disk_usage(copy.parent).free < 2 * database.stat().st_size:
        raise schema.BadDatabase(f"There is too little room in {copy.parent}.")
    schema.back_up(database, copy)
    try:
        schema.examine(copy)
    except schema.BadDatabase:
        copy.unlink()
        raise


def _daily_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.daily")


def _note_of_the_last(database: Path) -> Path:
    return database.with_name(f"{database.name}.last-backup")
