import asyncio

import pytest

from benchmarks.databases import query
from bot.sessions import refusals
from bot.table import Status, Verdict
from games.computer.levels import Level
from games.core.errors import IllegalMove, OffTurn
from games.registry import GAMES
from tests.bot.hall import ANN, BOB, CY, DEE, person_at, player_of, result_of

every_game = pytest.mark.parametrize("game", list(GAMES))


@every_game
async def test_after_a_crash_the_hands_and_the_turn_are_the_same(hall, game):
    table_id = await hall.start(ANN, BOB, game=game)
    for _ in range(3):
        await hall.move(table_id)
    before = await hall.get(table_id)
    await hall.crash()
    assert await hall.get(table_id) == before


async def test_a_move_is_in_the_database_before_it_is_announced(hall):
    table_id = await hall.start(ANN, BOB)
    stored = []
    hall.sessions.tables.listeners.append(
        lambda _: stored.extend(query(hall.settings.store, "SELECT code FROM moves"))
    )
    await hall.move(table_id, "7")
    assert stored == [("7",)]


async def test_each_bad_press_has_its_own_refusal_and_changes_nothing(hall):
    table_id = await hall.start(ANN, BOB)
    await hall.move(table_id)
    before = await hall.get(table_id)
    mover, waiter = person_at(before, 0), person_at(before, 1)
    for person, decision, path, refusal in [
        (mover, 0, ("pass",), refusals.StaleMove),
        (mover, 1, ("5",), IllegalMove),
        (mover, 1, ("pass", "again"), IllegalMove),
        (waiter, 0, ("5",), OffTurn),
        (CY, 1, ("pass",), refusals.NotSeated),
    ]:
        with pytest.raises(refusal):
            await hall.play.step(table_id, person, decision, path)
    assert await hall.get(table_id) == before


async def test_one_seats_secret_choice_does_not_spoil_anothers_button(hall):
    table_id = await hall.start(ANN, BOB, CY, game="havoc", options={"cards": "39"})
    while len((table := await hall.get(table_id)).to_move) == 1:
        await hall.move(table_id)
    presses = [
        hall.play.step(
            table_id, person_at(table, s), table.play.decision(s), (next(iter(table.play.legal(s))),)
        )
        for s in range(3)
    ]
    await asyncio.gather(*presses)
    assert (await hall.get(table_id)).status is Status.FINISHED


async def test_the_winning_move_twice_at_once_is_recorded_once(hall):
    table_id = await hall.start(ANN, BOB)
    await hall.turns(table_id, 11)
    await hall.move(table_id, "9")
    last = await hall.on_turn(table_id)
    presses = (hall.play.step(table_id, last, 11, ("pass",)) for _ in range(2))
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert (first, type(second)) == ((), refusals.TableOver)
    assert await hall.query("SELECT score FROM results ORDER BY seat") == [(0,), (9,)]
    assert await hall.query("SELECT DISTINCT games FROM standings") == [(1,)]


async def test_a_computer_waits_its_pause_and_its_turn_of_two_moves_is_told_as_one(hall):
    table_id = await hall.start(ANN, computers=1)
    hall.settings.computer_pause = 2
    await hall.turns(table_id)
    moves = len((await hall.get(table_id)).play.moves)
    hall.announced.clear()
    await hall.wait(1.9)
    assert hall.announced == []
    await hall.wait(0.1)
    assert [len(table.play.moves) for table in hall.announced] == [moves + 2]


async def test_a_computer_that_was_about_to_move_does_so_after_a_restart(hall):
    table_id = await hall.start(ANN, computers=1)
    hall.settings.computer_pause = 2
    await hall.turns(table_id)
    await hall.crash()
    await hall.wait(2)
    assert await hall.on_turn(table_id) == ANN


@every_game
async def test_leaving_a_table_of_two_resigns(hall, game):
    table = await hall.play.leave(await hall.start(ANN, BOB, game=game), ANN)
    assert [(r.place, r.verdict, r.score) for r in (result_of(table, BOB), result_of(table, ANN))] == [
        (1, Verdict.WIN, None),
        (2, Verdict.LOSS, None),
    ]


@pytest.mark.parametrize("moves_first", [0, 1, 2])
async def test_when_the_player_on_turn_leaves_play_goes_on_even_in_mid_turn(hall, moves_first):
    table_id = await hall.start(ANN, BOB, CY)
    for _ in range(moves_first):
        await hall.move(table_id)
    turn = (await hall.get(table_id)).play.turn
    await hall.play.leave(table_id, await hall.on_turn(table_id))
    await hall.wait()
    assert (await hall.get(table_id)).play.turn == turn + 1


async def test_leaving_while_all_choose_at_once_holds_nobody_up(hall):
    table_id = await hall.start(ANN, BOB, CY, game="havoc", options={"cards": "39"})
    while len((await hall.get(table_id)).to_move) == 1:
        await hall.move(table_id)
    await hall.play.leave(table_id, CY)
    assert result_of(await hall.finish(table_id), CY).place == 3


async def test_leaving_off_turn_changes_neither_the_turn_nor_its_deadline(hall):
    before = await hall.get(await hall.start(ANN, BOB, CY))
    await hall.wait(5)
    after = await hall.play.leave(before.id, person_at(before, 2))
    assert (after.awaited, after.players[0].deadline) == ((0,), before.players[0].deadline)


async def test_a_leaver_cannot_join_again_and_places_last_with_the_best_score(hall):
    table_id = await hall.start(ANN, BOB, CY)
    await hall.turns(table_id, 9, {ANN: 9})
    await hall.play.leave(table_id, ANN)
    await hall.wait()
    with pytest.raises(refusals.HasLeft):
        await hall.lobbies.join(table_id, ANN)
    table = await hall.finish(table_id, {BOB: 1})
    assert [(result_of(table, p).place, result_of(table, p).score) for p in (BOB, CY, ANN)] == [
        (1, 3),
        (2, 0),
        (3, 30),
    ]


async def test_when_everyone_leaves_they_place_in_the_reverse_order_of_leaving(hall):
    table_id = await hall.start(ANN, BOB, CY, DEE)
    for person in (CY, ANN, DEE, BOB):
        table = await hall.play.leave(table_id, person)
    assert [result_of(table, person).place for person in (BOB, DEE, ANN, CY)] == [1, 2, 3, 4]
    assert {result.verdict for result in table.results} == {Verdict.LOSS}


async def test_an_admin_cannot_erase_their_own_loss_by_closing_the_table(hall):
    table_id = await hall.start(ANN, BOB, CY)
    await hall.play.leave(table_id, ANN)
    for admin in (ANN, BOB):
        with pytest.raises(refusals.ClosingOwnTable):
            await hall.sessions.servers.close_table(table_id, admin)
    await hall.sessions.servers.close_table(table_id, DEE)
    assert (await hall.get(table_id)).status is Status.CLOSED
    assert await hall.query("SELECT * FROM results") == []


@every_game
async def test_a_hint_is_a_legal_move_and_marks_the_table(hall, game):
    table = await hall.get(await hall.start(ANN, game=game, computer=Level.EASY))
    seat = table.seat_of(ANN.user_id)
    assert await hall.play.hint(table.id, ANN, table.play.decision(seat)) in table.play.legal(seat)
    await hall.crash()
    assert (await hall.get(table.id)).hinted


async def test_there_are_no_hints_against_people(hall):
    table_id = await hall.start(ANN, BOB)
    with pytest.raises(refusals.NoHints):
        await hall.play.hint(table_id, await hall.on_turn(table_id), 0)


async def test_an_idle_table_leaves_memory_and_loads_again(hall):
    table_id = await hall.start(ANN, computers=1)
    before = await hall.get(table_id)
    assert await hall.get(table_id) is before
    await hall.wait(3600)
    after = await hall.get(table_id)
    assert after == before
    assert after is not before
    assert player_of(after, ANN).deadline is None


async def miss_turns(hall, table_id, idler, misses):
    while player_of(await hall.get(table_id), idler).stand_in_turns < misses:
        await (hall.wait(30) if await hall.on_turn(table_id) == idler else hall.turns(table_id))


@pytest.mark.parametrize("misses", [1, 2])
async def test_resigning_loses_even_to_someone_who_has_missed_turns_or_is_away(hall, misses):
    table_id = await hall.start(ANN, BOB)
    await miss_turns(hall, table_id, BOB, misses)
    table = await hall.play.leave(table_id, ANN)
    assert (result_of(table, BOB).verdict, result_of(table, ANN).place) == (Verdict.WIN, 2)


async def test_ending_a_larger_table_by_leaving_does_not_place_above_someone_who_was_only_away(hall):
    table_id = await hall.start(ANN, BOB, computers=1)
    await miss_turns(hall, table_id, BOB, 2)
    await hall.play.leave(table_id, ANN)
    await hall.wait()
    table = await hall.get(table_id)
    assert (result_of(table, BOB).place, result_of(table, ANN).place) == (2, 3)


async def test_computers_move_during_an_outage(hall):
    table_id = await hall.start(ANN, computers=1)
    hall.settings.computer_pause = 2
    hall.sessions.uptime.stop("another shard")
    await hall.turns(table_id)
    await hall.wait(2)
    assert await hall.on_turn(table_id) == ANN
