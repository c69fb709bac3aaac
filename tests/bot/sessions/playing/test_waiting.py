"""Lining up a card, and the clock of someone who has wandered off."""

import pytest

from bot.sessions import refusals
from bot.sessions.tables import turns
from bot.table import Player, Status, Table, TurnClock
from games.core.errors import IllegalMove
from games.core.playthrough import Playthrough
from games.havoc import BOX
from tests.bot.hall import ANN, BOB, CY, person_at
from tests.games.havoc.positions import position


def table_of(*hands, **fields):
    play = Playthrough(BOX, len(hands), bytes(32), position(*hands, **fields))
    players = tuple(Player(seat + 1) for seat in range(len(hands)))
    return Table(
        1, 1, 1, BOX, BOX.options(), TurnClock.NORMAL, players, status=Status.PLAYING, playthrough=play
    )


def codes(table):
    return [move.code for move in table.play.moves]


def test_lined_up_cards_play_one_after_another_as_their_players_own_turns():
    table = turns.line_up(turns.line_up(table_of("A9", "B9", "C9"), 1, "B9", 0, 0), 2, "C9", 0, 0)
    table = turns.play(table, 0, "A9", 0)
    assert codes(table) == ["A9", "B9", "C9"]
    assert [(p.turns, p.stand_in_turns, p.lined_up) for p in table.players] == [(1, 0, "")] * 3


@pytest.mark.parametrize(("rivals_card", "played"), [("B9", ["B9", "A0"]), ("A9", ["A9"])])
def test_a_lined_up_card_plays_only_if_it_costs_no_more(rivals_card, played):
    # An Azure 0 shields nobody, so it fells an Azure 9, which is a Hero at 3.
    table = turns.play(turns.line_up(table_of("A9 B9", "A0"), 1, "A0", 0, 0), 0, rivals_card, 0)
    assert codes(table) == played


@pytest.mark.parametrize(("shown", "played"), [(3, ["A9", "A0"]), (0, ["A9"])])
def test_a_press_that_crosses_with_the_turn_is_held_to_the_cost_that_it_showed(shown, played):
    assert codes(turns.line_up(turns.play(table_of("A9", "A0"), 0, "A9", 0), 1, "A0", shown, 0)) == played


def test_only_a_card_in_the_hand_can_be_lined_up():
    with pytest.raises(IllegalMove):
        turns.line_up(table_of("A9", "A0"), 1, "A9", 0, 0)


async def lined_up(hall):
    table = await hall.get(await hall.start(ANN, BOB, game="havoc"))
    code = next(iter(table.costs_ahead(1)))
    await hall.play.line_up(table.id, person_at(table, 1), 0, code, 99)
    return table, code


async def test_a_lined_up_card_is_announced_to_nobody_and_outlasts_a_crash(hall):
    table, code = await lined_up(hall)
    assert hall.announced[-1] == table
    await hall.crash()
    assert await hall.get(table.id) == table.with_player(1, lined_up=code, lined_up_cost=99)
    await hall.move(table.id)
    assert codes(await hall.get(table.id))[1:] == [code]


async def test_a_card_that_was_taken_back_is_not_played(hall):
    table, _ = await lined_up(hall)
    await hall.play.line_up(table.id, person_at(table, 1), 0)
    await hall.move(table.id)
    assert (await hall.get(table.id)).awaited == (1,)


async def test_a_press_after_the_card_has_played_changes_nothing(hall):
    table, _ = await lined_up(hall)
    await hall.move(table.id)
    after = await hall.get(table.id)
    with pytest.raises(refusals.AlreadyPlayed):
        await hall.play.line_up(table.id, person_at(table, 1), 0)
    with pytest.raises(refusals.StaleMove):
        await hall.play.line_up(table.id, person_at(table, 1), 0, *next(iter(after.costs_ahead(1).items())))
    assert await hall.get(table.id) == after


async def seconds_left(hall, table_id):
    table = await hall.get(table_id)
    return table.players[table.awaited[0]].deadline - hall.sessions.uptime.now()


async def test_only_someone_who_has_pressed_something_has_the_doubled_first_clock(hall):
    table_id = await hall.start(ANN, BOB, CY)
    table = await hall.get(table_id)
    assert await seconds_left(hall, table_id) == 120
    await hall.wait(100)
    for seat in (0, 1):
        await hall.play.notice_press(table_id, person_at(table, seat))
    await hall.restart()
    assert await seconds_left(hall, table_id) == 140
    await hall.turns(table_id)
    assert await seconds_left(hall, table_id) == 240
    await hall.turns(table_id)
    assert await seconds_left(hall, table_id) == 120


async def test_after_a_missed_turn_the_clock_is_twenty_seconds_until_any_press(hall):
    table_id = await hall.start(ANN, BOB, CY)
    wanderer = await hall.on_turn(table_id)
    await hall.wait(120)
    assert (await hall.get(table_id)).players[0].stood_in
    await hall.turns(table_id, 2)
    assert await seconds_left(hall, table_id) == 20
    await hall.wait(15)
    await hall.play.notice_press(table_id, wanderer)
    assert await seconds_left(hall, table_id) == 105


@pytest.mark.parametrize(
    ("people", "clock", "seconds"), [((ANN, BOB), "normal", 120), ((ANN, BOB, CY), "relaxed", 86400)]
)
async def test_a_duel_and_a_slow_table_keep_their_clocks(hall, people, clock, seconds):
    table_id = await hall.start(*people, clock=TurnClock(clock))
    assert await seconds_left(hall, table_id) == 2 * seconds
    await hall.wait(2 * seconds)
    await hall.turns(table_id, len(people) - 1)
    assert await seconds_left(hall, table_id) == seconds
