"""Each claim of the lesson, worked out by hand."""

import pytest

from games.computer.lessons import moves_of, played
from games.conquest import BOX
from games.conquest.present.choices import outlook
from games.conquest.rules.game import Move
from games.core.chance import FastChance
from games.core.lesson import LEARNER, RIVAL
from tests.games.conquest.positions import RULES, letters, play

GOAL, HOLDING, STAKES, QUEEN, JACK, TIE, STRATEGY = BOX.lesson

# For each exercise and move: the values of each battle that follows, then the two armies, next card first.
CLAIMS = [
    {"attack": ([(9, 6)], "2 9", ""), "hold": ([(2, 6)], "", "6")},
    {"attack": ([(1, 5)], "10 8 3", "7 4 9 5"), "hold": ([], "A 10 8 3", "5 7 4 9")},
    {"attack": ([(10, 9)], "2 5 7 4 10", "A"), "hold": ([(2, 9)], "5 7", "A 2 3 9")},
    {"attack": ([(11, 10)], "7 6 Q 6", ""), "hold": ([(6, 10)], "7 6", "10 10")},
    {"attack": ([(11, 10)], "7 J 6 Q", ""), "hold": ([(6, 10)], "Q 7", "10 10")},
    {"attack": ([(5, 5)], "8 9 5", "5 5"), "hold": ([(8, 5)], "9 5 8", "")},
    {"attack": ([(3, 16)], "4 2 3 9", "9 8 7 K 6"), "hold": ([(4, 16)], "2 3 9", "9 8 7 K 6")},
]


def dilemma(exercise):
    return outlook(RULES.view(exercise.state, LEARNER), LEARNER)


def with_first_card(exercise, rank):
    own, rivals = exercise.state.armies
    cards = (own.cards[0]._replace(rank=rank), *own.cards[1:])
    return exercise.state._replace(armies=(own._replace(cards=cards), rivals))


@pytest.mark.parametrize(("exercise", "claims"), list(zip(BOX.lesson, CLAIMS, strict=True)))
def test_every_move_does_what_the_lesson_says(exercise, claims):
    assert set(moves_of(BOX, exercise)) == set(claims)
    for code, claim in claims.items():
        state = played(BOX, exercise, code).state
        battles = [tuple(force.value for force in battle.forces) for battle in state.log]
        assert (battles, *(letters(army.cards) for army in state.armies)) == claim


def test_each_answer_is_what_the_normal_computer_would_do():
    for exercise in BOX.lesson:
        move = BOX.strategy.normal(RULES.view(exercise.state, LEARNER), list(Move), FastChance(0))
        assert exercise.answers == (move.value,)


def test_destroying_the_last_card_wins_the_game():
    assert played(BOX, GOAL, "attack").outcome.places == (1, 2)


def test_after_a_hold_the_rival_has_both_moves():
    assert set(played(BOX, HOLDING, "hold").legal(RIVAL)) == {"attack", "hold"}


@pytest.mark.parametrize("exercise", [GOAL, STAKES, QUEEN, JACK])
def test_an_attack_that_is_asked_to_win_is_sure_to_and_a_hold_is_not(exercise):
    assert dilemma(exercise).attacking.win == 1 > dilemma(exercise).holding.win


def test_a_king_would_have_made_sixteen():
    assert play(with_first_card(QUEEN, 13), "attack").log[0].forces[LEARNER].value == 16


def test_a_queen_behind_a_number_turns_up_no_more():
    assert letters(played(BOX, JACK, "attack").state.log[0].forces[LEARNER].chain) == "J 6 Q"


def test_a_rival_with_an_empty_deck_has_to_attack():
    assert played(BOX, TIE, "hold").forced == (RIVAL,)


def test_both_of_the_last_chances_are_poor():
    # Only the 9, one card of four, beats anything: the 6, 7 and 8, which are three cards of five.
    assert (dilemma(STRATEGY).attacking.win, dilemma(STRATEGY).holding.win) == (0, pytest.approx(3 / 20))
