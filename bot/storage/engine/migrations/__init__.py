"""A new database is made straight from the layout. Alembic brings an older one up to date.

A database's version is the number of its last migration. Alembic is imported only when there is work for it.
"""

import sqlite3
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Dialect
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement

from bot.storage.engine.layout import METADATA

if TYPE_CHECKING:
    from alembic.config import Config

FOLDER = Path(__file__).parent
# Not Alembic's usual name, so that another program's database is not taken for ours.
VERSION_TABLE = "cardhall_version"


def names() -> list[str]:
    return sorted(file.stem for file in (FOLDER / "versions").glob("[0-9]*.py"))


@cache
def creation_script(dialect: Dialect) -> str:
    parts: list[ExecutableDDLElement] = []
    for table in METADATA.sorted_tables:
        parts += [
            CreateTable(table),
            *map(CreateIndex, sorted(table.indexes, key=lambda index: str(index.name))),
        ]
    return ";\n".join(
        [
            *(str(part.compile(dialect=dialect)) for part in parts),
            f"CREATE TABLE {VERSION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)",
            f"INSERT INTO {VERSION_TABLE} VALUES ('{len(names()):04}');",
        ]
    )


def upgrade(connection: Connection, version: int, target: int | None = None) -> None:
    """Within the caller's transaction. The first release kept its version elsewhere, so it is given."""
    from alembic import command

    config = configuration(connection)
    if version:
        command.stamp(config, f"{version:04}", purge=True)
    command.upgrade(config, f"{target:04}" if target else "head")


def configuration(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def run_script(name: str) -> None:
    """For the first three migrations, which only a SQLite file can lack. `executescript` would commit."""
    from alembic import op

    statement = ""
    for line in (FOLDER / "versions" / name).read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            op.get_bind().exec_driver_sql(statement)
            statement = ""
