"""Puts a backup in the place of the SQLite file. All the work is done on a copy, which is moved in last."""

import itertools
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.storage.engine import schema
from bot.storage.engine.schema import BadDatabase
from bot.storage.upkeep import rewinding
from bot.storage.upkeep.rewinding import Aftermath, Rewound


class Restored(NamedTuple):
    tables: Rewound
    knew_what_followed: bool
    kept_aside: Path | None


def restore(backup: Path, database: Path, now: float) -> Restored:
    with schema.explained(backup):
        if not backup.is_file():
            raise BadDatabase(f"There is no file at {backup}.")
        if database.exists() and backup.samefile(database):
            raise BadDatabase(f"{backup} is the database itself. Name a backup.")
    database = database.resolve()
    with (
        closing(schema.claim(database)),
        schema.explained(database),
        TemporaryDirectory(prefix=f"{database.name}.restoring-", dir=database.parent) as folder,
    ):
        copy = Path(folder, "copy")
        _check_and_upgrade(backup, copy)
        with closing(sqlite3.connect(copy)) as connection:
            since = _aftermath(connection, database)
            tables = rewinding.rewind(connection, since, now)
        return Restored(tables, since is not None, _move_in(copy, database, now))


def _check_and_upgrade(backup: Path, copy: Path) -> None:
    with schema.explained(backup):
        # Opening the backup itself would leave files beside it, and fail in a read-only folder.
        shutil.copyfile(backup, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{backup.resolve()}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as connection:
            version, latest = schema.version_of(connection, backup), len(schema.migrations())
            if not version:
                raise BadDatabase(f"{backup} is empty. Name a backup.")
            if not _is_sound(connection):
                raise BadDatabase(f"{backup} is damaged. Choose another backup.")
            if version < latest:
                schema.upgrade(connection, version, latest)


def _aftermath(backup: sqlite3.Connection, database: Path) -> Aftermath | None:
    with (
        suppress(sqlite3.Error, BadDatabase),
        closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as replaced,
    ):
        if schema.version_of(replaced, database) and _is_sound(replaced):
            return rewinding.aftermath(backup, replaced)
    return None


def _is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def _move_in(copy: Path, database: Path, now: float) -> Path | None:
    """The write-ahead log goes aside with its database, whose last moves it may hold."""
    aside = _unused(f"{database}.replaced-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}")
    moved: list[tuple[Path, Path]] = []
    try:
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{database}{suffix}")).exists():
                moved.append((file.rename(f"{aside}{suffix}"), file))
        if aside.exists():
            shutil.copymode(aside, copy)
        copy.rename(database)
    except BaseException:
        for file, home in moved:
            file.rename(home)
        raise
    return aside if aside.exists() else None


def _unused(name: str) -> Path:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(path for path in map(Path, names) if not path.exists())
