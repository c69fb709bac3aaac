import pytest

from games.computer.estimates import chances
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.core.strategy import FixedWork
from games.registry import GAMES
from tests.games.computer.bidding import BIDS, Playouts, State, bidding
from tests.games.playing import inspector, random_play, some

every_game = pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)


def estimated(box, players=2, moves=BIDS, budget=None):
    return chances(box, 0, State(players), moves, FastChance(1), budget)


def decisions(box):
    start = Playthrough.deal(box, box.options(), box.players[-1], bytes(32))
    return [(each.state, each.to_move[0]) for each in some(random_play(start), 5) if each.to_move]


def chances_in(box, state, seat, work):
    view, moves = box.rules.view(state, seat), box.rules.moves(state, seat)
    return chances(box, seat, view, moves, FastChance(1), FixedWork(work))


@pytest.mark.parametrize(("players", "expected"), [(2, [0, 1 / 2, 1]), (4, [0, 1 / 4, 1])])
def test_against_bids_of_two_a_one_loses_a_two_shares_and_a_three_wins(players, expected):
    assert estimated(bidding(), players) == expected


def test_chances_come_in_the_order_of_the_moves_asked_about():
    assert estimated(bidding(), moves=(3, 1)) == [1, 0]
    assert estimated(bidding(), moves=(2,)) == [0.5]
    assert estimated(bidding(), moves=()) == []


@pytest.mark.parametrize(("budget", "samples"), [(None, 10), (FixedWork(62), 20), (FixedWork(0), 1)])
def test_a_hopeless_move_is_sampled_as_often_as_the_best(budget, samples):
    playouts = Playouts({1: [0], 2: [0], 3: [1]})
    estimated(bidding(playout=playouts), budget=budget)
    assert [playouts.bids.count(bid) for bid in BIDS] == [samples] * 3


def test_a_games_own_worths_are_turned_into_chances():
    box = bidding(worths=lambda view, moves, *_: list(moves), winning_chance=lambda view, worth: worth / 4)
    assert estimated(box) == [0.25, 0.5, 0.75]


@every_game
def test_every_move_has_a_chance_even_with_no_budget(box):
    for state, seat in decisions(box):
        found = chances_in(box, state, seat, 0)
        assert len(found) == len(box.rules.moves(state, seat))
        assert all(0 <= each <= 1 for each in found)


@every_game
def test_swapping_hidden_cards_changes_no_chance(box):
    work = box.strategy.effort // 8
    for state, seat in decisions(box):
        swapped = inspector(box).swap_hidden(state, seat, FastChance(2))
        assert chances_in(box, swapped, seat, work) == chances_in(box, state, seat, work)
