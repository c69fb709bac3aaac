import sqlite3
from contextlib import closing

import pytest

from bot.storage.engine import schema
from bot.storage.engine.database import value
from tests import released

pytestmark = pytest.mark.sqlite


def ask(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def one_release_old(tmp_path):
    path = released.empty_database(tmp_path / "old.db", version=1)
    ask(path, "INSERT INTO servers (id) VALUES (7)")
    return path


def test_an_older_database_is_backed_up_and_then_migrated_whole(one_release_old):
    schema.prepare(one_release_old).close()
    backup = one_release_old.with_name("old.db.before-0002")
    assert ask(one_release_old, "PRAGMA user_version") == [(len(schema.migrations()),)]
    assert ask(backup, "PRAGMA user_version") == [(1,)]
    assert ask(backup, "SELECT id FROM servers") == ask(one_release_old, "SELECT id FROM servers") == [(7,)]


def test_a_migration_that_fails_halfway_changes_nothing(one_release_old):
    ask(one_release_old, "CREATE TABLE invitations (obstacle)")
    before = ask(one_release_old, "SELECT * FROM sqlite_schema")
    with pytest.raises(schema.BadDatabase, match="table invitations already exists"):
        schema.prepare(one_release_old)
    assert ask(one_release_old, "SELECT * FROM sqlite_schema") == before
    assert ask(one_release_old, "PRAGMA user_version") == [(1,)]


def test_a_new_database_needs_no_backup(tmp_path):
    schema.prepare(tmp_path / "new" / "hall.db").close()
    assert not list(tmp_path.rglob("*before*"))


def test_another_programs_database_is_refused_untouched(tmp_path):
    path = tmp_path / "theirs.db"
    ask(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(schema.BadDatabase, match="another program's"):
        schema.prepare(path)
    assert path.read_bytes() == before


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(schema.BadDatabase, match="it is a folder"):
        schema.prepare(tmp_path)


def test_the_lock_holds_under_another_name_until_it_is_closed(tmp_path):
    with closing(schema.prepare(tmp_path / "hall.db")):
        (tmp_path / "alias.db").symlink_to(tmp_path / "hall.db")
        with pytest.raises(schema.BadDatabase, match="Another Cardhall process"):
            schema.prepare(tmp_path / "alias.db")
    schema.prepare(tmp_path / "alias.db").close()


def test_a_backup_never_overwrites_a_file(one_release_old):
    with pytest.raises(schema.BadDatabase, match="already exists"):
        schema.back_up(one_release_old, one_release_old)


async def test_commits_wait_for_the_disk(hall):
    async with hall.sessions.database.transaction() as connection:
        modes = [await value(connection, f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]
