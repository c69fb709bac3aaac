"""Nothing rests on there being one writer, or on the database being there."""

import asyncio
from dataclasses import replace

import pytest

from benchmarks.crowd.process import until
from bot.sessions import refusals
from bot.sessions.records import BoardQuery
from bot.storage.engine.database import CannotSave, Unconfirmed
from bot.storage.tables import tables
from bot.table import Status
from tests.bot.hall import ANN, BOB, CY, DEE, Hall, result_of
from tests.bot.storage.relay import relayed


async def at_the_last_move(hall, *people):
    table_id = await hall.start(*people)
    await hall.turns(table_id, 11, {ANN: 2})
    await hall.move(table_id, "0")
    return table_id


@pytest.mark.parametrize("last", [False, True])
async def test_a_press_on_a_table_that_another_process_changed_does_nothing(hall, last):
    table_id = await (at_the_last_move(hall, ANN, BOB) if last else hall.start(ANN, BOB))
    before = await hall.get(table_id)
    theirs = replace(before, stake="theirs", revision=before.revision + 1)
    await hall.sessions.database.write(tables.changes(before, theirs, None))
    with pytest.raises(refusals.TableChanged):
        await hall.move(table_id)
    assert hall.announced[-1] == await hall.get(table_id) == theirs
    assert await hall.query("SELECT * FROM results") == []
    await hall.move(table_id)
    assert len((await hall.get(table_id)).play.moves) == len(before.play.moves) + 1


async def test_tables_that_end_at_once_all_count_in_a_persons_rating(hall):
    table_ids = [await at_the_last_move(hall, ANN, rival) for rival in (BOB, CY, DEE)]
    await asyncio.gather(*map(hall.move, table_ids))
    results = [result_of(await hall.get(table_id), ANN) for table_id in table_ids]
    first, second, third = sorted(results, key=lambda result: result.rating)
    assert (second.rating_before, third.rating_before) == (first.rating, second.rating)
    own = (await hall.records.leaderboard(ANN, BoardQuery())).own.standing
    assert (own.games, own.wins, own.rating) == (3, 3, third.rating)


async def test_joining_several_lobbies_at_once_does_not_pass_the_limit(hall):
    lobbies = [await hall.lobby(host) for host in (BOB, CY, DEE)]
    hall.settings.tables_per_person = 1
    joined = await asyncio.gather(*(hall.lobbies.join(each, ANN) for each in lobbies), return_exceptions=True)
    assert sum(isinstance(each, refusals.TooManyTables) for each in joined) == 2


@pytest.mark.postgres
async def test_while_the_server_is_away_all_is_refused_and_no_clock_runs(hall, postgres):
    table_id = await hall.start(ANN, BOB)
    before = await hall.get(table_id)
    postgres.stop(crash=True)
    await until(lambda: hall.sessions.uptime.stopped)
    for refused in (hall.move(table_id, "7"), hall.records.leaderboard(ANN, BoardQuery()), hall.lobby(CY)):
        with pytest.raises(CannotSave, match="did not happen"):
            await refused
    await hall.wait(600)
    postgres.start()
    await until(lambda: not hall.sessions.uptime.stopped)
    await hall.wait(60)
    assert await hall.get(table_id) == before
    await hall.wait(3600)
    assert (await hall.get(table_id)).play.moves


@pytest.fixture
async def relay(postgres, database_url):
    async with relayed(postgres, database_url) as relay:
        yield relay


@pytest.fixture
async def distant(settings, relay, with_tally):
    hall = Hall(settings.model_copy(update={"database_url": relay.url}))
    await hall.open()
    yield hall
    await hall.sessions.close()


async def lose_the_answer(hall, relay, request, *, delivered):
    relay.cut_at_the_next_commit(delivered=delivered)
    with pytest.raises(Unconfirmed, match="cannot tell"):
        await request
    assert hall.sessions.uptime.stopped
    hall.announced.clear()
    relay.mend()
    await until(lambda: not hall.sessions.uptime.stopped)


@pytest.mark.postgres
@pytest.mark.parametrize("delivered", [True, False])
async def test_a_last_move_whose_answer_was_lost_is_shown_as_it_is_and_scored_once(distant, relay, delivered):
    table_id = await at_the_last_move(distant, ANN, BOB)
    await lose_the_answer(distant, relay, distant.move(table_id), delivered=delivered)
    assert distant.announced[-1].status is (Status.FINISHED if delivered else Status.PLAYING)
    assert len((await distant.finish(table_id)).play.moves) == 24
    assert await distant.query("SELECT count(*) FROM results") == [(2,)]
    assert await distant.query("SELECT DISTINCT games FROM standings") == [(1,)]


@pytest.mark.postgres
async def test_a_computer_answers_a_move_whose_answer_was_lost_and_the_move_is_not_made_twice(distant, relay):
    table_id = await distant.start(ANN, computers=1)
    await distant.move(table_id, "7")
    before = await distant.get(table_id)
    seat = before.seat_of(ANN.user_id)
    press = (table_id, ANN, before.play.decision(seat), tuple(next(iter(before.play.legal(seat))).split(".")))
    await lose_the_answer(distant, relay, distant.play.step(*press), delivered=True)
    await distant.wait()
    added = distant.announced[-1].play.moves[len(before.play.moves) :]
    assert [move.seat for move in added] == [seat, 1 - seat, 1 - seat]
    with pytest.raises(refusals.StaleMove):
        await distant.play.step(*press)


@pytest.mark.postgres
async def test_a_lobby_whose_answer_was_lost_is_shown_and_closes_in_time(distant, relay):
    await lose_the_answer(distant, relay, distant.lobby(ANN), delivered=True)
    # Reconnecting and settling the doubt may each announce it.
    assert {(table.id, table.status) for table in distant.announced} == {(1, Status.LOBBY)}
    await distant.wait(24 * 3600)
    assert distant.announced[-1].status is Status.CLOSED
