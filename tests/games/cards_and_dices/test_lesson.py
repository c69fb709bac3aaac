"""Each claim of the lesson, worked out by hand."""

from itertools import combinations_with_replacement

import pytest

from games.cards_and_dices import BOX
from games.cards_and_dices.rules.combat import HITS, ODDS
from games.computer.lessons import moves_of, played
from tests.games.cards_and_dices.positions import board, play, position

# For each exercise, by move: the learner's board, the rival's, and the points. A star marks the answer.
CLAIMS = [
    {"with-1.at-1": ("4c", "9s", (2, 0)), "*with-1.at-2": ("4c", "2d 9s:5", (4, 0))},
    {
        "with-1.at-1": ("1h 6c 3d 8s", "10s", (0, 0)),
        "with-2.at-1": ("1h 6c 3d 8s", "10s", (0, 0)),
        "*with-3.at-1": ("1h 6c 3d 8s", "10s:7", (3, 0)),
        "with-4.at-1": ("1h 6c 3d 8s", "10s", (0, 0)),
    },
    {"with-1.at-1": ("9c", "Qd:25 6s", (5, 5)), "*with-1.at-2": ("5h 9c", "Qd 6s:1", (5, 0))},
    {"*place-6h": ("3c 6h", "4d 5s 4s 5d", (30, 8)), "end": ("", "4d 5s 4s 5d", (30, 11))},
    {"*merge-5d": ("5h+:10 4c", "Qd 6s", (0, 0)), "merge-4s": ("5h 4c+:8", "Qd 6s", (0, 0))},
    {
        "place-1d": ("5h 4c 1d:1", "Ks 6s", (0, 0)),
        "*ace-1d": ("5h 4c Ad:100", "Ks 6s", (0, 0)),
        "place-10c": ("5h 4c 10c", "Ks 6s", (0, 0)),
    },
    {
        "*place-4s": ("5h 3c Jd 4s", "9d 6s", (0, 0)),
        "place-8h": ("5h 3c Jd 8h", "9d 6s", (0, 0)),
        "place-10c": ("5h 3c Jd 10c", "9d 6s", (0, 0)),
    },
]


def after(number, code):
    return played(BOX, BOX.lesson[number - 1], code)


def rolls_that_hit(attack):
    return {roll for roll in combinations_with_replacement(range(1, 7), 2) if roll in HITS[attack]}


@pytest.mark.parametrize(("exercise", "claims"), list(zip(BOX.lesson, CLAIMS, strict=True)))
def test_every_move_does_what_the_lesson_says(exercise, claims):
    assert set(moves_of(BOX, exercise)) == {code.lstrip("*") for code in claims}
    assert set(exercise.answers) == {code[1:] for code in claims if code[0] == "*"}
    for code, (ours, theirs, points) in claims.items():
        state = played(BOX, exercise, code.lstrip("*")).state
        assert (state.boards, state.points) == ((board(ours), board(theirs)), points)


def test_the_dice_show_two_and_five_whichever_card_attacks():
    for code in moves_of(BOX, BOX.lesson[1]):
        assert sorted(after(2, code).state.deeds[-1].roll) == [2, 5]
    assert [number for number in range(1, 11) if (2, 5) in HITS[number]] == [2, 3, 4, 5, 7]


def test_a_court_card_strikes_back_without_dice_even_as_it_falls():
    assert play(position("5h 9c", "Qd:5 6s"), "with-1.at-1", 2, 5).boards == (board("9c"), board("6s"))


def test_court_cards_and_aces_hit_on_the_dice_that_are_named():
    assert [rolls_that_hit(attack) for attack in (20, 30, 40)] == [{(die, 6), (6, 6)} for die in (3, 4, 5)]
    assert rolls_that_hit(100) == {(1, die) for die in range(1, 7)} | {(6, 6)}


def test_an_empty_board_loses_in_spite_of_a_lead():
    assert after(4, "end").outcome.places == (2, 1)


def test_the_new_ace_can_destroy_the_king_at_once():
    assert play(after(6, "ace-1d").state, "with-3.at-1", 1, 4).boards[1] == board("6s")


def test_three_four_and_five_hit_most():
    assert set(sorted(ODDS, key=ODDS.get)[-3:]) == {3, 4, 5}
