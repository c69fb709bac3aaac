"""Checks, migrates and copies a SQLite file. These calls block, so the bot runs them in a thread."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import StaticPool, create_engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from bot.storage.engine import migrations as history
from games.core.errors import Refusal

APPLICATION_ID = int.from_bytes(b"CHal", "big")
OLDEST_SQLITE = (3, 37)
DIALECT = sqlite.dialect()


class BadDatabase(Refusal):
    pass


def migrations() -> list[str]:
    return history.names()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise BadDatabase(f"Cannot use the database {path}: {error}.") from None
    except DBAPIError as error:
        raise BadDatabase(f"Cannot use the database {path}: {error.orig}.") from None
    except OSError as error:
        raise BadDatabase(f"Cannot use the database {path}: {error.strerror}.") from None


def prepare(path: Path) -> sqlite3.Connection:
    """Brings the database up to date, and keeps other processes out until the returned lock is closed."""
    lock = claim(path)
    try:
        _migrate(path)
    except BaseException:
        lock.close()
        raise
    return lock


def check_writable(path: Path) -> None:
    """SQLite opens a file that it cannot write as read-only, without a word, and then locks nobody out."""
    with explained(path):
        database = path.resolve()
        if database.is_dir():
            raise BadDatabase(f"Cannot use the database {path}: it is a folder. Name a file.")
        folder = next(parent for parent in database.parents if parent.exists())
        if not folder.is_dir():
            raise BadDatabase(f"Cannot use the database {path}: {folder} is not a folder.")
        needed = [folder, *(Path(f"{database}{suffix}") for suffix in ("", ".lock", "-wal", "-shm"))]
        barred = [str(each) for each in needed if each.exists() and not _may_write(each)]
    if barred:
        raise BadDatabase(
            f"This user cannot write {', '.join(barred)}. Change the owner or mode, or CARDHALL_DATABASE."
        )


def _may_write(path: Path) -> bool:
    # Asked and not tried, because closing a file drops every lock that this process holds on it.
    return os.access(path, os.R_OK | os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def claim(path: Path) -> sqlite3.Connection:
    """Keeps other processes out until the returned lock is closed."""
    check_writable(path)
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite's own file locks work on every system, and die with their process.
        lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, check_same_thread=False)
        try:
            # The write proves that the lock is held, on a system whose answer about access was wrong.
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadDatabase(f"Another Cardhall process is using the database {path}.") from None
            raise
    return lock


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that this release must not write to."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise BadDatabase(
            f"Cardhall needs SQLite 3.37 or newer, and this Python has {sqlite3.sqlite_version}."
        )
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and (version or connection.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise BadDatabase(f"{path} is another program's database.")
    if version > len(migrations()):
        raise BadDatabase(
            f"The database {path} is from a newer release. Upgrade Cardhall or restore a backup."
        )
    return int(version)


def _migrate(path: Path) -> None:
    with explained(path), closing(sqlite3.connect(path)) as connection:
        version, latest = version_of(connection, path), len(migrations())
        connection.execute("PRAGMA journal_mode = WAL")
        if version == 0:
            connection.executescript(
                f"BEGIN; {history.creation_script(DIALECT)}"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest}; COMMIT"
            )
        elif version < latest:
            _copy(connection, path.with_name(f"{path.name}.before-{version + 1:04}"))
            upgrade(connection, version, latest)


def upgrade(connection: sqlite3.Connection, version: int, target: int) -> None:
    """All or nothing. Every release reads `user_version`, and so refuses a file that is newer than itself."""
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    with engine.begin() as wrapped:
        wrapped.exec_driver_sql("BEGIN IMMEDIATE")
        history.upgrade(wrapped, version, target)
        wrapped.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        wrapped.exec_driver_sql(f"PRAGMA user_version = {target}")


def back_up(path: Path, copy: Path) -> None:
    """Safe while the bot is running."""
    if copy.exists():
        raise BadDatabase(f"{copy} already exists. Choose another name.")
    with reading(path) as connection, explained(copy):
        _copy(connection, copy)


def examine(path: Path) -> int:
    """Reads the whole file for damage, and returns the number of migrations that it lacks."""
    with explained(path), closing(_existing(path)) as connection:
        version = version_of(connection, path)
        (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if finding != "ok":
        raise BadDatabase(f"The database {path} is damaged ({' '.join(finding.split())}). Restore a backup.")
    return len(migrations()) - version


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """For a look at the file as it is, even while the bot runs."""
    with explained(path), closing(_existing(path)) as connection:
        version_of(connection, path)
        yield connection


def _existing(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise BadDatabase(f"There is no database at {path}. Check CARDHALL_DATABASE.")
    return sqlite3.connect(path)


def _copy(source: sqlite3.Connection, copy: Path) -> None:
    # Renamed last, so that a copy that was cut short is never mistaken for a backup.
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        with closing(sqlite3.connect(partial)) as target:
            source.backup(target)
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
