"""Databases as the releases left them: version 2 after `evening.py`, and version 9 after `week.py`."""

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


def restore(path, dump="database.sql"):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / dump).read_text("utf-8"))
    return path


def what_it_showed(recording="evening.json"):
    return json.loads((HERE / recording).read_text("utf-8"))
