from itertools import product

import pytest

from games.cards_and_dices import BOX
from games.cards_and_dices.strategy.field import Field
from games.computer.estimates import chances
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.strategy import FixedWork
from tests.games.cards_and_dices.positions import RULES, cards, largest_hand, legal, play, position

thoughtful = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def chosen(level, state, budget=None):
    seat = state.turn % 2
    view, moves = RULES.view(state, seat), RULES.moves(state, seat)
    return RULES.code(choose(BOX, level, seat, view, moves, FastChance(1), budget))


@thoughtful
def test_a_computer_does_not_throw_its_last_card_at_a_king(level):
    assert chosen(level, position("4h", "Kc Kd")) == "end"


def test_easy_does():
    assert chosen(Level.EASY, position("4h", "Kc")) == "with-1.at-1"


@thoughtful
def test_a_computer_covers_its_last_card(level):
    assert chosen(level, position("2h", "4c 5c", "9s", attacks_left=0)) == "place-9s"


def test_normal_answers_an_ace_with_its_own_but_does_not_lead_with_it():
    spent = {"spent": cards("Kh Qh Jh"), "attacks_left": 1}
    assert chosen(Level.NORMAL, position("Kh Qh Jh", "Ac 4c 5c", "1h", **spent)) == "ace-1h"
    assert chosen(Level.NORMAL, position("Kh Qh Jh", "3c 4c 5c", "1h", **spent)) != "ace-1h"


@thoughtful
def test_cards_that_agree_on_a_target_attack_it_in_one_move(level):
    assert chosen(level, position("4h 5h 3h", "Kc Ac")) == "all-2"


def test_hard_takes_the_only_shot_that_can_win_the_last_turn():
    # Six behind, only the 7 hitting the 9 can catch up.
    state = position("3h 7h", "2c 9c", deck="", points=(0, 6), attacks_left=1)
    assert chosen(Level.HARD, state) == "with-2.at-2"


def test_hard_lets_the_game_stand_still_when_it_is_ahead():
    state = position("4h 5h", "9c 8c", "Ks", "Kd", deck="", points=(3, 0), turn=50, stirred=44)
    assert chosen(Level.HARD, state) == "end"


def test_hard_moves_with_no_budget_at_all():
    assert chosen(Level.HARD, largest_hand(), FixedWork(0)) in legal(largest_hand())


@pytest.mark.parametrize("code", ["with-1.at-1", "with-2.at-1", "with-2.at-2"])
def test_thinking_ahead_weighs_an_attack_as_the_rules_roll_it(code):
    state = position("4h Ah", "Qc 3c")
    rolled = [Field.of(RULES.view(play(state, code, *roll), 0)) for roll in product(range(1, 7), repeat=2)]
    weighed = Field.of(RULES.view(state, 0)).after_attacking(legal(state)[code])
    assert {field: round(odds * 36) for odds, field in weighed} == {f: rolled.count(f) for f in rolled}


def test_on_the_last_turn_only_the_shot_that_can_win_has_a_chance():
    state = position("3h 7h", "2c 9c", deck="", points=(0, 6), attacks_left=1)
    moves = legal(state)
    found = chances(BOX, 0, RULES.view(state, 0), list(moves.values()), FastChance(1))
    assert [code for code, chance in zip(moves, found, strict=True) if chance] == ["with-2.at-2"]
