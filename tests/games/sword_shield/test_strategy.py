import pytest

from games.computer.estimates import chances
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.core.strategy import FixedWork
from games.sword_shield import BOX
from games.sword_shield.present.effects import effects, swing
from games.sword_shield.rules.moves import GridAction, Trade
from games.sword_shield.strategy.survey import best_swing, gainful_strikes, safe_exchanges
from tests.games.playing import random_play
from tests.games.sword_shield.positions import GOLD_CLOCKWISE, RULES, battle, position

POSITIONS = [p for p in random_play(Playthrough.deal(BOX, BOX.options(), 2, bytes(32))) if p.to_move]


def move_of(level, state, work=2000):
    (seat,) = RULES.to_move(state)
    view, moves = RULES.view(state, seat), RULES.moves(state, seat)
    return choose(BOX, level, seat, view, moves, FastChance(0), FixedWork(work))


def test_the_survey_agrees_with_the_rules():
    for claiming in (p.state.claiming for p in POSITIONS if not p.state.battle):
        swings = {
            move: swing(effects(claiming, move)) for move in claiming.moves() if isinstance(move, Trade)
        }
        gains = {(m.card, m.cell, s) for m, s in swings.items() if m.action is GridAction.STRIKE and s > 0}
        safe = {(m.card, m.cell) for m, s in swings.items() if m.action is GridAction.EXCHANGE and s == 0}
        asked = claiming.board, claiming.mover, claiming.playable
        assert set(gainful_strikes(*asked)) == gains
        assert best_swing(*asked) == max((gain for *_, gain in gains), default=0)
        assert set(safe_exchanges(*asked)) == safe


def test_normal_strikes_where_it_claims_four():
    assert (
        RULES.code(move_of(Level.NORMAL, position("w1 / h4 h4 / h4 h4 w1", gold="w4 w4"))) == "strike-sw4.C3"
    )


def test_normal_exchanges_for_the_card_that_it_needs():
    state = position("h0 h2 / h4 h3", gold="w1 w1", orbs={"A1": GOLD_CLOCKWISE})
    assert RULES.code(move_of(Level.NORMAL, state)) == "exchange-sw1.A1"


def test_hard_sees_that_the_highest_attack_is_not_always_the_danger():
    # The 3/1 cannot hurt gold, but Bash would destroy its only character.
    state = battle("9/4", "3/1 0/8-Bash")
    assert RULES.code(move_of(Level.NORMAL, state)) == "destroy-A4"
    assert RULES.code(move_of(Level.HARD, state)) == "destroy-B4"


@pytest.mark.parametrize("work", [0, 7, 100])
def test_hard_moves_legally_on_any_budget(work):
    for playthrough in POSITIONS:
        assert (
            move_of(Level.HARD, playthrough.state, work) in playthrough.legal(*playthrough.to_move).values()
        )


def chances_by_code(state):
    (seat,) = RULES.to_move(state)
    view, moves = RULES.view(state, seat), RULES.moves(state, seat)
    return dict(zip(map(RULES.code, moves), chances(BOX, seat, view, moves, FastChance(0)), strict=True))


def test_the_attack_that_loses_the_battle_is_given_little_chance():
    found = chances_by_code(battle("9/4", "3/1 0/8-Bash"))
    assert found["destroy-A4"] < 0.1 < 0.9 < found["destroy-B4"]


def test_an_exchange_is_credited_with_the_strike_that_it_prepares():
    found = chances_by_code(position("h0 h2 / h4 h3", gold="w1 w1", orbs={"A1": GOLD_CLOCKWISE}))
    assert max(found, key=found.get).startswith("exchange")
