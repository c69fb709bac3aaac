import pytest

from games.computer.contest import Contest
from games.computer.estimates import chances
from games.computer.levels import Level, choose
from games.conquest import BOX
from games.conquest.rules.game import Move, as_shown, mover
from games.conquest.strategy.lookahead import gain_by_attacking
from games.core.chance import FastChance
from games.core.strategy import FixedWork
from tests.games.conquest.positions import RULES, play, position


def choice(level, state, work=5000):
    seat = mover(state)
    view, moves = RULES.view(state, seat), RULES.moves(state, seat)
    return choose(BOX, level, seat, view, moves, FastChance(1), FixedWork(work))


def solved(state, seat):
    """The game's worth to a seat, by trying every move under the rules themselves."""
    if outcome := RULES.outcome(state):
        return outcome.places[1 - seat] - outcome.places[seat]
    worths = [solved(play(state, move), seat) for move in RULES.moves(state, mover(state))]
    return max(worths) if mover(state) == seat else min(worths)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_it_attacks_with_a_king_and_stakes_an_ace_to_reach_one(level):
    assert choice(level, position("K A 9 2", "5 6 7 8", known=True)) is Move.ATTACK
    assert choice(level, position("A K 9 2", "5 6 7 8", known=True)) is Move.HOLD


def test_hard_does_as_normal_without_a_budget():
    state = position("A K 9 2", "5 6 7 8", known=True)
    assert choice(Level.HARD, state, work=0) is Move.HOLD


def test_the_lookahead_solves_small_endings_as_the_rules_do():
    chance, gains = FastChance(3), set()
    for _ in range(60):
        red, black = (" ".join(chance.shuffled(["2", "5", "7", "9", "J", "Q"])[:3]) for _ in range(2))
        state = play(position(red, black, known=True), "hold " * chance.below(2))._replace(ties=4)
        seat = mover(state)
        gain = solved(play(state, "attack"), seat) - solved(play(state, "hold"), seat)
        assert gain_by_attacking(RULES.view(state, seat), chance, FixedWork(50_000)) == gain
        gains.add(gain)
    assert min(gains) < 0 < max(gains)


@pytest.mark.parametrize(("better", "worse"), [(Level.EASY, Level.RANDOM), (Level.NORMAL, Level.EASY)])
def test_each_quick_level_beats_the_one_below(better, worse):
    contest = Contest(BOX.options(), (better, worse), "test", rotate=True)
    places = [contest.play(BOX, number).places for number in range(200)]
    assert places.count((1, 2)) > places.count((2, 1))


def chances_in(state, narrow=lambda view: view):
    seat = mover(state)
    return chances(BOX, seat, narrow(RULES.view(state, seat)), RULES.moves(state, seat), FastChance(1))


def test_a_last_card_that_must_win_or_lose_is_given_nearly_all_or_nothing():
    (winning,) = chances_in(position("9", "2", known=True))
    (losing,) = chances_in(play(position("9 10", "2", known=True), "hold"))
    assert losing < 0.05 < 0.95 < winning


def test_from_what_the_table_shows_a_hint_is_the_move_with_the_better_chance():
    chance, state, hints = FastChance(2), RULES.deal(BOX.options(), 2, FastChance(2)), set()
    while not state.ending:
        seat, moves = mover(state), RULES.moves(state, mover(state))
        hint = choose(BOX, Level.HARD, seat, as_shown(RULES.view(state, seat)), moves, chance)
        found = chances_in(state, as_shown)
        assert found[moves.index(hint)] == max(found)
        hints.add(hint)
        state = play(state, hint)
    assert hints == set(Move)
