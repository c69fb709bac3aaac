"""Databases as release 5084870 left them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.engine import migrations, schema

HERE = Path(__file__).parent


def empty_database(path, version=2):
    with closing(sqlite3.connect(path)) as connection:
        for name in schema.migrations()[:version]:
            connection.executescript((migrations.FOLDER / "versions" / f"{name}.sql").read_text("utf-8"))
        connection.executescript(
            f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {version};"
        )
    return path


def restore(path):
    """The file after the evening that `evening.py` played."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / "database.sql").read_text("utf-8"))
    return path


def what_it_showed():
    return json.loads((HERE / "evening.json").read_text("utf-8"))
