"""Each claim of the lesson, worked out by hand."""

import pytest

from games.computer.lessons import moves_of, played
from games.jh_duel import BOX
from games.jh_duel.rules.prizes import scores
from tests.games.jh_duel.positions import RULES, dealt, hauls, play

SUM, TIE, HIT, COUNTER, HAUS, JOKERS, KEEPING = BOX.lesson


def after(exercise):
    return {code: played(BOX, exercise, code).state for code in moves_of(BOX, exercise)}


def points(state):
    return scores(state.series.hauls, state.series.first_leader, "standard")[0]


def test_the_answers_are_the_moves_checked_here():
    answers = [code for exercise in BOX.lesson for code in exercise.answers]
    assert answers == ["9.5", "8.4", "King30", "counter", "Queen20", "Joker50", "3.2"]


@pytest.mark.parametrize(
    ("exercise", "lead", "pickers"),
    [
        (SUM, "8.4", {"9.5": 0, "9.2": 1, "5.2": 1, "2.2": 1}),
        (TIE, "7.5", {"8.4": 0, "8.3": 1, "4.3": 1, "3.3": 1}),
        (KEEPING, "10.9", dict.fromkeys(["10.8", "10.3", "10.2", "8.3", "8.2", "3.2"], 1)),
    ],
)
def test_the_winner_of_the_sum_picks_a_prize(exercise, lead, pickers):
    assert exercise.state.series.battle.shown[0].code == lead
    assert {code: state.series.battle.mover for code, state in after(exercise).items()} == pickers


def test_a_pair_may_not_be_copied():
    assert "7.5" not in [move.code for move in RULES.moves(play(dealt(), "7.5"), 1)]


def test_the_pick_is_safe_and_the_other_prize_is_rolled_for():
    states = after(HIT)
    assert {code: hauls(state)[0] for code, state in states.items()} == {"King30": "K", "Jack10": "J"}
    hits = states["King30"].series.battle.hits
    assert [(hit.factor / 10, sum(hit.dice)) for hit in hits] == [(14, 9), (12, 5)]


def test_the_counter_wins_the_king_and_the_lead():
    countered, yielded = after(COUNTER)["counter"], after(COUNTER)["yield"]
    rolls = countered.series.fought[-1].counter
    assert [(roll.factor / 10, roll.dice) for roll in rolls] == [(6, (4,)), (4, (5,))]
    assert (hauls(countered), countered.series.battle.leader) == (("K", "A"), 0)
    assert (hauls(yielded), yielded.series.battle.leader) == (("", "AK"), 1)
    assert (countered.series.counters, yielded.series.counters) == ((2, 3), (3, 3))


def test_a_counter_that_ties_fails():
    # 6 × 2 against 4 × 3
    assert hauls(play(COUNTER.state, "counter", 2, 3)) == ("", "AK")


def test_the_third_queen_makes_a_haus():
    gains = {code: points(state) - points(HAUS.state) for code, state in after(HAUS).items()}
    assert gains == {"Queen20": 20 + 50, "Jack10": 10}


def test_the_second_joker_wins_from_behind():
    states = after(JOKERS)
    assert hauls(JOKERS.state) == ("*J", "AK")
    assert RULES.outcome(states["Joker50"]).scores == (150, 0)
    assert RULES.outcome(states["Ace40"]) is None


def test_losing_cheaply_keeps_the_high_cards():
    assert [card.rank for card in after(KEEPING)["3.2"].series.hands[0]] == [10, 8]
