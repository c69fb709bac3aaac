from collections import Counter
from itertools import permutations

import pytest

from games.conquest.rules.odds import chance_to_beat, prospects
from games.conquest.rules.powers import strike
from tests.games.conquest.positions import BLACK, RED, RULES, dealt, position


def test_a_queen_may_become_any_base_that_is_left():
    # 3 or 7 comes at once, or after the King.
    view = RULES.view(position("Q 3 7 K", "5"), RED)
    assert prospects(view, RED, 0) == pytest.approx({8: 1 / 3, 12: 1 / 3, 18: 1 / 6, 22: 1 / 6})


def test_a_known_deck_leaves_no_doubt():
    assert prospects(RULES.view(position("J K 4 9", "5", known=True), RED), RED, 0) == {14: 1}


@pytest.mark.parametrize("cards", ["J J Q K 2 2 9", "J Q A", "K Q J", "J 3 3 8 10"])
@pytest.mark.parametrize("place", [0, 1])
def test_the_odds_agree_with_trying_every_order(cards, place):
    state = position(cards, "5")
    orders = list(permutations(card.rank for card in state.armies[RED].cards))
    values = Counter(strike(order[place:], state.points)[0] for order in orders)
    expected = {value: times / len(orders) for value, times in values.items()}
    assert prospects(RULES.view(state, BLACK), RED, place) == pytest.approx(expected)


def test_a_fresh_army_runs_from_an_ace_to_every_power_at_once():
    # Both Kings and Queens add 30, and both Jacks then leave room for 10, 10 and 9.
    values = prospects(RULES.view(dealt(), None), RED, 0)
    assert (min(values), max(values)) == (1, 59)
    assert sum(values.values()) == pytest.approx(1)


def test_a_tie_is_no_win():
    assert chance_to_beat({5: 1}, {4: 0.25, 5: 0.5, 6: 0.25}) == 0.25


def test_a_certain_win_is_exactly_certain():
    assert chance_to_beat({11: 1}, dict.fromkeys(range(1, 11), 0.1)) == 1
