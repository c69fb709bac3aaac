"""A new database is made from the layout and an old one by migrations, and they must come out the same."""

from pathlib import Path

import pytest

from benchmarks.databases import query
from bot.storage import facts
from bot.storage.engine import schema
from bot.storage.engine.layout import METADATA
from bot.storage.engine.opening import open_database
from tests import released


def sqlite_shape(path):
    schema.prepare(path).close()
    shape = {"tables": sorted(query(path, "SELECT name, wr, strict FROM pragma_table_list"))}
    for name in METADATA.tables:
        key_is_given = """name, type, "notnull" OR pk, replace(dflt_value, '(', ''), pk"""
        columns = query(path, f"SELECT {key_is_given} FROM pragma_table_info('{name}')")
        keys = query(path, f"""SELECT "table", "from", on_delete FROM pragma_foreign_key_list('{name}')""")
        shape[name] = columns, sorted(keys)
    for name, sql in query(path, "SELECT name, sql FROM sqlite_schema WHERE type = 'index'"):
        shape[name] = sql and "".join(character for character in sql if character not in ' \n()"')
    return shape


@pytest.mark.sqlite
@pytest.mark.parametrize("version", [1, 2])
def test_a_released_file_is_migrated_to_the_layout(tmp_path, version):
    old = released.empty_database(tmp_path / "old.db", version)
    assert sqlite_shape(old) == sqlite_shape(tmp_path / "new.db")
    # The release refuses any version above its own.
    assert query(old, "PRAGMA user_version")[0][0] > 2
    assert query(tmp_path / f"old.db.before-000{version + 1}", "PRAGMA user_version") == [(version,)]


@pytest.mark.sqlite
async def test_a_released_files_facts_keep_their_values(tmp_path):
    path = released.empty_database(tmp_path / "old.db")
    query(path, "INSERT INTO facts VALUES ('uptime', 1234567.25), ('commands', '0123')")
    database = await open_database(path)
    found = [await facts.read(database.reader, name) for name in ("uptime", "commands", "other")]
    await database.close()
    assert found == [1234567.25, "0123", None]


async def postgres_shape(url):
    await (await open_database(url)).close()
    return [
        sorted(query(url, sql), key=str)
        for sql in (
            """SELECT table_name, column_name, data_type, is_nullable, column_default
               FROM information_schema.columns WHERE table_schema = 'public'""",
            "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename != 'cardhall_version'",
            """SELECT conrelid::regclass::text, pg_get_constraintdef(oid)
               FROM pg_constraint WHERE contype = 'f'""",
            "SELECT * FROM cardhall_version",
        )
    ]


@pytest.mark.postgres
async def test_the_first_postgres_database_is_migrated_to_the_layout(postgres, database_url):
    old = postgres.new_database()
    postgres.administer(Path(__file__).with_name("postgres_version_3.sql").read_text("utf-8"), old)
    assert await postgres_shape(old) == await postgres_shape(database_url)
