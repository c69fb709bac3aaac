"""Copies a SQLite file into an empty PostgreSQL database: all of it, checked, or nothing."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import asyncpg
from pydantic import SecretStr
from sqlalchemy import Boolean, Table, Text

from bot.storage.engine import schema as file
from bot.storage.engine.layout import METADATA
from bot.storage.engine.postgres import locks, schema
from bot.storage.engine.postgres.connecting import connected
from bot.storage.engine.postgres.database import storable
from bot.storage.engine.schema import BadDatabase

ROWS_AT_ONCE = 5000

# Hears how many steps are done, and of how many. A row is one step to copy, and one to check.
Progress = Callable[[int, int], object]


async def transfer(path: Path, url: SecretStr, progress: Progress) -> dict[str, int]:
    """Returns the number of rows in each table. The file is left as it was."""
    async with connected(url) as target:
        await target.execute("SELECT pg_advisory_lock($1)", locks.SCHEMA)
        await schema.keep_bots_out(target, "transfer")
        has_tables = await _check_empty(target)
        with _up_to_date(path) as source:
            counts = {name: _count(source, name) for name in METADATA.tables}
            done, steps = 0, 2 * sum(counts.values())

            def advance(rows: int) -> None:
                nonlocal done
                done += rows
                progress(done, steps)

            async with target.transaction():
                if not has_tables:
                    await schema.create(target)
                for table in METADATA.sorted_tables:
                    if await _copy(source, target, table, advance) != await _read_back(
                        target, table, advance
                    ):
                        raise BadDatabase(f"The copy of `{table.name}` differs from it, so nothing was kept.")
                    await _continue_ids(source, target, table)
                    await target.execute(f'ANALYZE "{table.name}"')
    return counts


async def _check_empty(target: asyncpg.Connection) -> bool:
    """Says whether it has this release's tables already, as after a start that got no further."""
    version = await schema.version_of(target)
    if version == 0:
        return False
    if version == len(file.migrations()):
        used = " OR ".join(f'EXISTS (SELECT FROM "{name}")' for name in METADATA.tables)
        if not await target.fetchval(f"SELECT {used}"):
            return True
    raise BadDatabase("The PostgreSQL database is not empty. Create a new one to transfer into.")


@contextmanager
def _up_to_date(path: Path) -> Iterator[sqlite3.Connection]:
    """The file, with the bot locked out. One from an older release is upgraded in a copy."""
    pending = file.examine(path)
    with closing(file.claim(path)), _scratch_folder(path) as folder:
        if pending:
            file.back_up(path, path := Path(folder, path.name))
            file.prepare(path).close()
        with closing(sqlite3.connect(path)) as source:
            try:
                yield source
            except sqlite3.Error as error:
                raise BadDatabase(
                    f"Cannot read the database: {str(error).partition(' with text')[0]}."
                ) from None


def _scratch_folder(path: Path) -> tempfile.TemporaryDirectory[str]:
    # Beside the file, since the system's temporary folder may be small.
    with file.explained(path):
        return tempfile.TemporaryDirectory(prefix=f"{path.name}.transfer-", dir=path.parent)


def _count(source: sqlite3.Connection, table: str) -> int:
    return int(source.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0])


async def _copy(
    source: sqlite3.Connection, target: asyncpg.Connection, table: Table, advance: Callable[[int], None]
) -> int:
    cursor, checksum = source.execute(_every_row(table)), 0
    while batch := cursor.fetchmany(ROWS_AT_ONCE):
        rows = _converted(batch, table)
        await target.copy_records_to_table(table.name, records=rows, columns=table.c.keys())
        checksum += _checksum(rows)
        advance(len(rows))
    return checksum


async def _read_back(target: asyncpg.Connection, table: Table, advance: Callable[[int], None]) -> int:
    cursor, checksum = await target.cursor(_every_row(table)), 0
    while rows := await cursor.fetch(ROWS_AT_ONCE):
        checksum += _checksum(rows)
        advance(len(rows))
    return checksum


async def _continue_ids(source: sqlite3.Connection, target: asyncpg.Connection, table: Table) -> None:
    """Even past the ids of erased rows, which old buttons may still hold."""
    if (column := table.autoincrement_column) is None:
        return
    (last,) = source.execute(
        f"""SELECT max(id) FROM (SELECT max("{column.name}") AS id FROM "{table.name}"
                                 UNION SELECT seq FROM sqlite_sequence WHERE name = ?)""",
        (table.name,),
    ).fetchone()
    if last:
        await target.execute(
            "SELECT setval(pg_get_serial_sequence($1, $2), $3)", table.name, column.name, last
        )


def _every_row(table: Table) -> str:
    columns = ", ".join(f'"{column.name}"' for column in table.c)
    return f'SELECT {columns} FROM "{table.name}"'


def _converted(rows: Sequence[Sequence[Any]], table: Table) -> list[tuple[Any, ...]]:
    """A column at a time, which is several times as quick."""
    columns: list[Sequence[Any]] = list(zip(*rows, strict=True))
    for place, column in enumerate(table.c):
        if isinstance(column.type, Boolean):
            columns[place] = [None if cell is None else bool(cell) for cell in columns[place]]
        elif isinstance(column.type, Text):
            columns[place] = storable(columns[place])
    return list(zip(*columns, strict=True))


def _checksum(rows: Iterable[Iterable[Any]]) -> int:
    """Of every value, whatever the order of the rows. It means nothing to another process."""
    return sum(hash(tuple(row)) for row in rows)
