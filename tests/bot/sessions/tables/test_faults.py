import asyncio
import sqlite3

import aiosqlite
import pytest

from bot.storage.engine.database import CannotSave
from bot.storage.tables import tables
from bot.table import Closure, Status
from tests import tally
from tests.bot.hall import ANN, BOB, CY, DEE


class Crash(Exception):
    pass


async def pragma(hall, text):
    async with hall.sessions.database.transaction() as connection:
        await connection.fetch(f"PRAGMA {text}")


@pytest.mark.sqlite
async def test_a_full_disk_refuses_the_move_stops_the_clocks_and_loses_nothing(hall):
    table_id = await hall.start(ANN, BOB)
    async with hall.sessions.database.transaction() as connection:
        for table in ("moves", "facts"):
            await connection.execute(
                f"CREATE TEMP TRIGGER fill_{table} AFTER INSERT ON {table} "
                "BEGIN UPDATE people SET name = hex(zeroblob(99999)); END"
            )
    await pragma(hall, "max_page_count = 1")
    before = await hall.get(table_id)
    with pytest.raises(CannotSave) as refused:
        await hall.move(table_id, "7")
    assert refused.value.__cause__.sqlite_errorcode == sqlite3.SQLITE_FULL
    await hall.wait(600)
    assert await hall.get(table_id) == before

    async with hall.sessions.database.transaction() as connection:
        await connection.execute("DROP TRIGGER fill_moves")
        await connection.execute("DROP TRIGGER fill_facts")
    await hall.wait(15)
    assert not hall.sessions.uptime.stopped
    await hall.move(table_id, "7")
    assert (await hall.get(table_id)).play.moves == ((0, "7"),)


async def test_a_table_whose_game_keeps_failing_is_closed_and_the_others_play_on(
    hall, monkeypatch, errors_logged
):
    broken = await hall.start(ANN, BOB)
    sound = await hall.start(CY, DEE, game="havoc")
    monkeypatch.setattr(tally.Tally, "play", lambda *_: 1 / 0)
    await hall.wait(240 + 30)
    assert [table.closure for table in hall.announced if table.id == broken][-1] is Closure.FAULT
    assert (await hall.finish(sound)).status is Status.FINISHED
    assert len(errors_logged) == 3
    errors_logged.clear()


@pytest.mark.sqlite
async def test_a_crash_at_any_statement_of_the_last_move_leaves_the_result_recorded_once(hall, monkeypatch):
    """The crash comes before the first statement, then before the second, and at last after the commit."""
    table_id = await hall.start(ANN, BOB)
    await hall.turns(table_id, 11, {ANN: 2})
    await hall.move(table_id, "0")
    execute, crashes = aiosqlite.Connection._execute, 0
    while (await hall.get(table_id)).live:
        countdown = iter(range(2 * crashes, -1, -1))

        async def dying(connection, call, *args, countdown=countdown, **kwargs):
            if next(countdown, 0) == 0:
                raise Crash
            result = await execute(connection, call, *args, **kwargs)
            if call.__name__ == "commit" or next(countdown, 0) == 0:
                raise Crash
            return result

        with monkeypatch.context() as patch:
            patch.setattr(aiosqlite.Connection, "_execute", dying)
            with pytest.raises(Crash):
                await hall.move(table_id)
        await hall.crash()
        crashes += 1
        finished = not (await hall.get(table_id)).live
        assert await hall.query("SELECT count(*) FROM results") == [(2 * finished,)]
        assert await hall.query("SELECT DISTINCT games FROM standings") == [(1,)] * finished
        assert await hall.query("SELECT count(*) FROM moves") == [(23 + finished,)]
    assert crashes > 10


async def test_transactions_of_different_tables_do_not_interleave(hall):
    table_id = await hall.start(ANN, BOB)

    async def doomed():
        async with hall.sessions.database.transaction() as connection:
            await connection.execute("UPDATE people SET name = 'spoilt'")
            await asyncio.sleep(0.02)
            raise Crash

    await asyncio.gather(doomed(), hall.move(table_id, "7"), return_exceptions=True)
    assert await hall.query("SELECT name FROM people ORDER BY name") == [("Ann",), ("Bob",)]
    assert await hall.query("SELECT code FROM moves") == [("7",)]


async def test_a_table_that_cannot_be_loaded_even_when_closed_is_not_tried_for_ever(
    hall, monkeypatch, errors_logged
):
    await hall.start(ANN, BOB)
    await hall.crash()
    monkeypatch.setattr(tables, "load", None)
    await hall.wait(3600)
    assert await hall.query("SELECT status FROM tables") == [("closed",)]
    assert len(errors_logged) == 4
    errors_logged.clear()
