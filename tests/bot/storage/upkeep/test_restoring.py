import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.databases import query
from bot.cli import main
from bot.events import Cause, Phase
from bot.sessions import refusals
from bot.sessions.events import Manager
from bot.sessions.events.planning import EventWishes
from bot.sessions.events.timetable import BREAK
from bot.storage.engine import schema
from bot.storage.events import EventPost
from bot.storage.upkeep.restoring import restore
from bot.table import Closure, Unrated
from tests import tally
from tests.bot.hall import ANN, BOB, CHANNEL, Hall, result_of

pytestmark = pytest.mark.sqlite

BACKUP = Path("saved.db")


def as_it_is(database):
    pass


def lost(database):
    database.unlink()


def overwritten(database):
    database.write_bytes(b"not a database" * 1000)


def damaged(database):
    with database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


def made_anew(database):
    database.unlink()
    schema.prepare(database).close()


MISHAPS = [lost, overwritten, damaged, made_anew]


def back_up(hall, file=BACKUP):
    schema.back_up(hall.settings.database, file)


async def go_back(hall, mishap=as_it_is, file=BACKUP, seconds_later=0):
    await hall.sessions.close()
    mishap(hall.settings.database)
    restored = restore(file, hall.settings.database, time.time() + seconds_later)
    await hall.open()
    return restored


@pytest.mark.parametrize("mishap", [as_it_is, *MISHAPS])
async def test_an_old_leave_button_cannot_resign_a_new_table(hall, mishap):
    await hall.start(ANN, BOB)
    back_up(hall)
    used = [await hall.start(ANN, BOB)]
    for minutes in (1, 2):
        restored = await go_back(hall, mishap, seconds_later=60 * minutes)
        new = await hall.start(ANN, BOB)
        assert new == restored.tables.next_number > max(used)
        for old in used:
            with pytest.raises(refusals.NoSuchTable):
                await hall.play.leave(old, ANN)
        used.append(new)
    if mishap is as_it_is:
        assert used == [2, 3, 4]


@pytest.mark.parametrize("mishap", [as_it_is, lost])
async def test_an_old_join_button_cannot_enter_a_new_event(hall, mishap):
    async def new_event():
        return (await hall.sessions.events.create(Manager(ANN), CHANNEL, tally.BOX, EventWishes())).id

    await hall.start(ANN, BOB)
    back_up(hall)
    used = await new_event()
    await go_back(hall, mishap)
    assert await new_event() > used


async def posted_event(hall, **wishes):
    events = hall.sessions.events
    event = await events.create(Manager(ANN), CHANNEL, tally.BOX, EventWishes(**wishes))
    await hall.sessions.posts.set_event_post(event.id, EventPost(500 + event.id))
    for person in (ANN, BOB):
        await events.join(event.id, person)
    return event.id


async def play_round(hall, event_id):
    for table in (await hall.sessions.events.overview(event_id)).tables.values():
        await hall.finish(table.id)


@pytest.mark.parametrize("mishap", [as_it_is, lost])
async def test_a_night_that_has_finished_since_is_not_run_again_and_keeps_its_podium(hall, mishap):
    await hall.start(ANN, BOB)
    night = await posted_event(hall, starts="in 20 minutes", rounds=1, weekly=True)
    tomorrows = await posted_event(hall, starts="in 24 hours")
    back_up(hall)
    await hall.wait(20 * 60)
    await play_round(hall, night)
    assert (await hall.sessions.events.store.get(night)).phase is Phase.FINISHED

    restored = await go_back(hall, mishap, seconds_later=hall.clock.time - time.time())
    await hall.sessions.timers.start()
    await hall.wait(3600)
    assert restored.tables.events_called_off == 1
    assert (await hall.sessions.events.store.get(night)).progress.cause is Cause.RESTORED
    assert await hall.query("SELECT id, phase, message_id FROM events ORDER BY id") == [
        (night, "called-off", None),
        (tomorrows, "open", 502),
    ]
    assert await hall.query("SELECT id FROM tables WHERE origin IS NOT NULL") == []


@pytest.mark.parametrize(("dealt_since", "phase"), [(False, "round"), (True, "called-off")])
async def test_a_night_in_play_goes_on_unless_it_has_dealt_a_round_since(hall, dealt_since, phase):
    night = await posted_event(hall)
    await hall.sessions.events.start(night, Manager(ANN))
    back_up(hall)
    await play_round(hall, night)
    await hall.wait(BREAK if dealt_since else 0)
    await go_back(hall)
    assert await hall.query("SELECT phase, message_id FROM events") == [(phase, 501)]


async def test_a_damaged_event_does_not_stop_a_restore(hall):
    await posted_event(hall)
    await hall.sessions.database.writer.execute("UPDATE events SET progress = '{'")
    back_up(hall)
    await go_back(hall)
    assert await hall.query("SELECT progress FROM events") == [("{",)]


async def test_only_a_game_that_stood_still_stays_rated(hall):
    still, moved_on, ended = [await hall.start(ANN, BOB) for _ in range(3)]
    back_up(hall)
    await hall.move(moved_on)
    await hall.play.leave(ended, ANN)
    assert (await go_back(hall)).tables == (1, 2, 0, 4, 0)
    reasons = [result_of(await hall.finish(each), ANN).unrated for each in (still, moved_on, ended)]
    assert reasons == [None, Unrated.RESTORED, Unrated.RESTORED]
    assert await hall.query("SELECT max(games) FROM standings") == [(1,)]


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_no_game_stays_rated_when_nothing_tells_what_followed(hall, mishap):
    table_id = await hall.start(ANN, BOB)
    back_up(hall)
    assert not (await go_back(hall, mishap)).knew_what_followed
    assert result_of(await hall.finish(table_id), ANN).unrated is Unrated.RESTORED


async def test_another_halls_database_tells_nothing(hall, tmp_path):
    other = Hall(hall.settings.model_copy(update={"database": tmp_path / "other.db"}))
    await other.open()
    await other.start(ANN, BOB)
    await other.sessions.close()
    await hall.start(ANN, BOB)
    back_up(hall)
    restored = await go_back(hall, lambda database: shutil.copy(other.settings.database, database))
    assert not restored.knew_what_followed


async def test_restoring_twice_does_not_make_a_revealed_game_rated_again(hall):
    table_id = await hall.start(ANN, BOB)
    back_up(hall)
    await hall.finish(table_id)
    await go_back(hall)
    await go_back(hall)
    assert not (await hall.get(table_id)).rated


async def test_a_move_button_from_the_lost_future_never_fits_again(hall):
    table_id = await hall.start(ANN, BOB)
    back_up(hall)
    await hall.finish(table_id)
    await go_back(hall)
    while (table := await hall.get(table_id)).live:
        (seat,) = table.awaited
        path = tuple(next(iter(table.play.legal(seat))).split("."))
        with pytest.raises(refusals.StaleMove):
            await hall.play.step(table_id, await hall.on_turn(table_id), table.play.decision(seat), path)
        await hall.move(table_id)


async def test_a_lobby_that_went_on_to_be_dealt_closes(hall):
    await hall.start(ANN, BOB)
    waiting, dealt = await hall.lobby(ANN, BOB), await hall.lobby(ANN, BOB)
    back_up(hall)
    await hall.lobbies.start(dealt, ANN)
    await go_back(hall)
    assert [(await hall.get(each)).closure for each in (waiting, dealt)] == [None, Closure.RESTORED]


async def test_the_replaced_database_is_kept_with_what_a_crash_left_in_its_log(hall, tmp_path):
    await hall.start(ANN, BOB)
    back_up(hall)
    await hall.start(ANN, BOB)
    for suffix in ("", "-wal"):
        shutil.copy(f"{hall.settings.database}{suffix}", f"crashed.db{suffix}")
    first, second = (restore(BACKUP, Path("crashed.db"), time.time()) for _ in range(2))
    assert query(first.kept_aside, "SELECT id FROM tables ORDER BY id") == [(1,), (2,)]
    assert query(second.kept_aside, "SELECT id FROM tables") == [(1,)]
    assert first.tables.next_number == 3


def test_the_first_releases_backup_is_upgraded_and_left_as_it_was(settings, capsys):
    with closing(sqlite3.connect(BACKUP)) as connection:
        schema.upgrade(connection, 0, 2)
        connection.executescript("INSERT INTO servers (id) VALUES (7)")
    before = BACKUP.read_bytes()
    assert main(["restore", str(BACKUP)]) == 0
    assert "Restored cardhall.db from saved.db" in capsys.readouterr().out
    assert schema.examine(settings.database) == 0
    assert query(settings.database, "SELECT id FROM servers") == [(7,)]
    assert BACKUP.read_bytes() == before


def changed(sql):
    return lambda file: query(file, sql)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lost, "There is no file at saved.db"),
        (overwritten, "saved.db: file is not a database"),
        (damaged, "saved.db"),
        (lambda file: file.write_bytes(b""), "saved.db is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "saved.db"),
        (changed("PRAGMA user_version = 999"), "saved.db is from a newer release"),
        (changed("PRAGMA application_id = 1"), "saved.db is another program's"),
        (lambda file: (file.unlink(), file.hardlink_to("cardhall.db")), "the database itself"),
    ],
)
def test_a_bad_backup_is_one_line_and_changes_nothing(settings, tmp_path, capsys, spoil, cause):
    schema.prepare(settings.database).close()
    schema.back_up(settings.database, BACKUP)
    spoil(BACKUP)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(["restore", str(BACKUP)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_a_restore_is_refused_while_the_bot_runs(hall):
    back_up(hall)
    with pytest.raises(schema.BadDatabase, match="Another Cardhall process"):
        restore(BACKUP, hall.settings.database, time.time())
