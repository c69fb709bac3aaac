import asyncio

import pytest

from bot.runtime.clock import DAY
from bot.sessions import refusals
from bot.table import Status, TurnClock, Verdict
from games.registry import GAMES
from tests.bot.hall import ANN, BOB, CY, person_at, player_of, result_of
from tests.games.playing import inspector


async def seconds_left(hall, table_id):
    table = await hall.get(table_id)
    return hall.sessions.uptime.wall_time(table.players[table.awaited[0]].deadline) - hall.clock.now()


async def let_time_run_out(hall, table_id):
    await hall.wait(await seconds_left(hall, table_id))


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 30), (None, 120), ("relaxed", DAY)])
async def test_each_players_first_turn_has_twice_the_clock(hall, clock, seconds):
    table_id = await hall.start(ANN, BOB, clock=clock and TurnClock(clock))
    allowed = []
    for _ in range(4):
        allowed.append(await seconds_left(hall, table_id))
        await hall.turns(table_id)
    assert allowed == [2 * seconds, 2 * seconds, seconds, seconds]


async def test_one_clock_covers_a_whole_turn_and_a_stand_in_finishes_it(hall):
    table_id = await hall.start(ANN, BOB)
    await hall.wait(200)
    await hall.move(table_id, "7")
    assert await seconds_left(hall, table_id) == 40
    hall.announced.clear()
    await hall.wait(40)
    (table,) = hall.announced
    assert table.play.moves == ((0, "7"), (0, "pass"))
    assert (table.awaited, table.players[0].stand_in_turns, table.players[0].away) == ((1,), 1, False)


@pytest.mark.parametrize("game", list(GAMES))
async def test_a_table_where_nobody_ever_moves_ends_with_everyone_a_leaver(hall, game):
    table_id = await hall.start(ANN, BOB, game=game)
    await hall.wait(DAY)
    table = await hall.get(table_id)
    assert [(result.leaver, result.verdict) for result in table.results] == [(True, Verdict.LOSS)] * 2
    assert hall.clock.timers == []


@pytest.mark.parametrize("head_start", range(0, 12, 2))
async def test_a_move_just_as_the_clock_runs_out_is_one_move_and_never_two(hall, head_start):
    table_id = await hall.start(ANN, BOB, game="havoc")
    table = await hall.get(table_id)
    hall.clock.ring_next(hall.clock.now() + 240)
    for _ in range(head_start):
        await asyncio.sleep(0.0002)
    press = hall.play.step(table_id, person_at(table, 0), 0, (next(iter(table.play.legal(0))),))
    (answer,) = await asyncio.gather(press, return_exceptions=True)
    await hall.wait()
    table = await hall.get(table_id)
    assert len(table.play.moves) == 1
    assert table.players[0].stand_in_turns == isinstance(answer, refusals.StandInPlaying | refusals.StaleMove)


async def test_after_two_misses_in_a_row_the_stand_in_keeps_the_seat_until_they_are_back(hall):
    table_id = await hall.start(ANN, BOB)
    idler = await hall.on_turn(table_id)
    for _ in range(2):
        await let_time_run_out(hall, table_id)
        await hall.turns(table_id)
    table = await hall.get(table_id)
    assert (table.awaited, player_of(table, idler).stand_in_turns) == ((1,), 3)
    await hall.play.come_back(table_id, idler)
    await hall.turns(table_id)
    assert await hall.on_turn(table_id) == idler
    assert await seconds_left(hall, table_id) == 120
    with pytest.raises(refusals.NotAway):
        await hall.play.come_back(table_id, idler)


@pytest.mark.parametrize(("missed_rounds", "leaver"), [({0, 2}, False), ({0, 2, 4}, True), ({4, 5}, False)])
async def test_over_a_third_of_turns_missed_makes_a_leaver_and_the_last_two_do_not(
    hall, missed_rounds, leaver
):
    table_id = await hall.start(ANN, BOB)
    idler = await hall.on_turn(table_id)
    for round_number in range(6):
        if round_number in missed_rounds:
            await let_time_run_out(hall, table_id)
        else:
            await hall.turns(table_id, 1, {idler: 9})
        await hall.turns(table_id)
    result = result_of(await hall.get(table_id), idler)
    assert (result.leaver, result.place) == (leaver, 2 if leaver else 1)


async def test_someone_alone_with_computers_has_a_week_and_then_loses(hall):
    table_id = await hall.start(ANN, computers=2)
    await hall.wait(7 * DAY - 1)
    assert player_of(await hall.get(table_id), ANN).stand_in_turns == 0
    await hall.wait(1)
    assert result_of(await hall.get(table_id), ANN).place == 3


async def test_the_clock_stops_for_the_last_person_left(hall):
    table_id = await hall.start(ANN, BOB, CY)
    for person in (ANN, BOB):
        await hall.play.leave(table_id, person)
    await hall.wait(DAY)
    table = await hall.get(table_id)
    assert (table.status, player_of(table, CY).stand_in_turns) == (Status.PLAYING, 0)


async def test_downtime_costs_nobody_their_clock(hall):
    table_id = await hall.start(ANN, BOB)
    await hall.wait(100)
    await hall.restart(downtime=DAY)
    assert await seconds_left(hall, table_id) == 140
    await hall.wait(139)
    assert (await hall.get(table_id)).play.moves == ()
    await hall.wait(1)
    assert (await hall.get(table_id)).awaited == (1,)


async def test_after_a_crash_the_clock_goes_on_from_the_last_thing_written(hall):
    table_id = await hall.start(ANN, BOB)
    await hall.wait(100)
    await hall.move(table_id)
    await hall.wait(30)
    await hall.crash(downtime=DAY)
    assert await seconds_left(hall, table_id) == 140


async def test_clocks_stand_still_until_every_outage_is_over(hall):
    table_id = await hall.start(ANN, BOB)
    uptime = hall.sessions.uptime
    for step in (lambda: uptime.stop(0), lambda: uptime.stop(1), lambda: uptime.resume(0)):
        step()
        await hall.wait(1000)
    uptime.resume(1)
    assert await seconds_left(hall, table_id) == 240
    await hall.wait(240)
    assert (await hall.get(table_id)).awaited == (1,)


@pytest.mark.parametrize("game", list(GAMES))
async def test_in_every_game_a_turn_that_runs_out_halfway_is_finished_and_no_card_is_lost(hall, game):
    table = await hall.get(await hall.start(ANN, BOB, game=game))
    cards = inspector(table.box).cards
    dealt = cards(table.play.state)
    while table.live and len(table.play.moves) < 80:
        await hall.move(table.id)
        before = await hall.get(table.id)
        if before.live:
            await let_time_run_out(hall, table.id)
        table = await hall.get(table.id)
        assert not table.live or table.play.turn > before.play.turn
        assert hall.announced[-1] == table
        assert cards(table.play.state) == dealt
        for seat in (seat for seat, player in table.people.items() if player.away and table.live):
            table = await hall.play.come_back(table.id, person_at(table, seat))
