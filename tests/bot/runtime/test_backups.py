import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from benchmarks.databases import query
from bot.runtime import backups
from bot.runtime.clock import DAY
from bot.storage.engine import schema

NEW_YEAR = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "cards[1].db"
    schema.prepare(path).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO servers (id) VALUES (7)")
    return path


@pytest.fixture
def folder(database):
    return database.with_name("cards[1].db.daily")


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_day_has_one_copy_and_only_the_newest_are_kept(database, folder):
    for half_days in range(9):
        backups.back_up_for_the_day(database, 3, NEW_YEAR + half_days * DAY / 2)
    assert names(folder) == ["2030-01-03.db", "2030-01-04.db", "2030-01-05.db"]
    assert query(folder / "2030-01-05.db", "SELECT id FROM servers") == [(7,)]


def test_the_operators_own_backups_stay_even_in_the_daily_folder(database, folder):
    backups.back_up_for_the_day(database, 1, NEW_YEAR)
    own = [backups.back_up_by_hand(database, to, NEW_YEAR) for to in (None, folder, folder / "2029.db")]
    with pytest.raises(schema.BadDatabase, match="would be deleted"):
        backups.back_up_by_hand(database, folder / "2029-01-01.db", NEW_YEAR)
    backups.back_up_for_the_day(database, 1, NEW_YEAR + DAY)
    assert all(file.exists() for file in own)
    assert not (folder / "2030-01-01.db").exists()


def test_a_copy_that_a_crash_cut_short_is_cleared_away(database, folder):
    folder.mkdir()
    (folder / "2029-12-31.db.partial").write_text("half")
    backups.back_up_for_the_day(database, 3, NEW_YEAR)
    assert names(folder) == ["2030-01-01.db"]


def test_a_damaged_database_does_not_push_out_a_sound_copy(database, folder):
    backups.back_up_for_the_day(database, 1, NEW_YEAR)
    with database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(schema.BadDatabase):
        backups.back_up_for_the_day(database, 1, NEW_YEAR + DAY)
    assert names(folder) == ["2030-01-01.db"]


async def test_a_backup_with_no_room_is_logged_and_tried_again(database, folder, monkeypatch, caplog):
    free, seen = [0, 10**12], []

    async def sleep(seconds):
        seen.append(names(folder))
        if not free:
            raise asyncio.CancelledError

    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free.pop(0)))
    with pytest.raises(asyncio.CancelledError):
        await backups.keep_backing_up(database, 3, SimpleNamespace(now=lambda: NEW_YEAR, sleep=sleep))
    assert seen == [[], ["2030-01-01.db"]]
    assert "too little room" in caplog.text


def test_the_latest_backup_is_the_newest_that_still_exists_wherever_it_was_put(database, folder, tmp_path):
    assert backups.latest(database) is None
    backups.back_up_for_the_day(database, 3, NEW_YEAR)
    os.utime(folder / "2030-01-01.db", (100, 100))
    own = backups.back_up_by_hand(database, tmp_path / "mine", NEW_YEAR)
    assert backups.latest(database).file == own
    own.unlink()
    assert backups.latest(database) == (100, folder / "2030-01-01.db")
