from collections import Counter

import pytest

from games.core.chance import FastChance
from games.core.errors import BadOption
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.rules.cards import beats
from games.sword_shield.rules.rings import RUNS, ring_of
from tests.games.sword_shield.positions import (
    BLUE_ANTICLOCKWISE,
    BLUE_CLOCKWISE,
    DOMAINS,
    GOLD_ANTICLOCKWISE,
    GOLD_CLOCKWISE,
    RULES,
    cards,
    legal,
    orbs,
    play,
    position,
)

NO_BATTLE = {"battle": False}


def test_rule_1_forty_cards_fill_the_grid_and_two_hands():
    state = RULES.deal(SwordShieldOptions(), 2, FastChance(1))
    board, (gold, blue) = state.claiming.board, state.claiming.hands
    assert (len(board.cells), len(gold), len(blue)) == (36, 2, 2)
    assert Counter([*board.cells, *gold, *blue]) == dict.fromkeys(cards("w0 w1 w2 w3 w4 h0 h1 h2 h3 h4"), 4)
    assert board.orbs == (None,) * 25
    assert RULES.to_move(state) == (0,)


@pytest.mark.parametrize(
    ("ring", "clockwise", "anticlockwise"),
    [
        ((1, 2, 3, 4), True, False),
        ((3, 4, 0, 1), True, False),
        ((4, 3, 2, 1), False, True),
        ((1, 1, 2, 2), True, True),
        ((0, 3, 0, 2), False, False),
    ],
)
def test_rule_2_a_sequence_never_goes_down_from_some_corner(ring, clockwise, anticlockwise):
    assert RUNS[ring_of(ring)] == (clockwise, anticlockwise)


def test_rule_2_the_625_rings_divide_as_the_rulebook_counts_them():
    assert Counter(RUNS) == {(True, False): 140, (False, True): 140, (True, True): 125, (False, False): 220}


def test_rule_2_a_ring_that_runs_both_ways_is_claimed_clockwise():
    assert orbs(play(position("w0 h1 / h2 h2"), "strike-sw1.A1")) == {"A1": GOLD_CLOCKWISE}


@pytest.mark.parametrize(
    ("pair", "expected"),
    [("w3 w2", True), ("w3 h3", False), ("w2 w3", False), ("w0 w4", True), ("w0 h0", True), ("w0 w0", False)],
)
def test_rule_3_a_higher_value_or_a_zero_beats_but_never_its_own_twin(pair, expected):
    assert beats(*cards(pair)) is expected


def test_rule_3_the_card_in_the_grid_comes_to_hand():
    state = play(position("w1 h2", gold="h3 w4"), "swap-sh3.A1")
    assert state.claiming.hands[0] == cards("w1 w4")
    assert tuple(state.claiming.board.cells[:2]) == cards("h3 h2")


def test_two_equal_cards_are_one_move():
    assert len(RULES.moves(position("w0 h1 / h2 h2", gold="w1 w1"), 0)) == 1


def test_rule_4_a_swap_claims_nothing_even_if_it_makes_a_sequence():
    state = play(position("h1 h0 / h4 h3", gold="w2 w2"), "swap-sw2.B1")
    assert (orbs(state), RULES.to_move(state)) == ({}, (1,))


@pytest.mark.parametrize("orb", [GOLD_CLOCKWISE, BLUE_CLOCKWISE])
def test_rule_4_a_swap_cannot_touch_anyones_domain(orb):
    state = position("h1 h2 h1 / h4 h3", gold="w3 w3", orbs={"A1": orb})
    assert [code for code in legal(state) if code.startswith("swap")] == ["swap-sw3.C1"]


def test_rule_4_a_strike_judges_all_four_domains_at_its_card():
    # Clockwise from their top left, the rings become 0 1 2 3, 1 0 3 2, 3 2 4 1 and 2 3 4 4.
    state = position("h0 h1 h0 / h3 w1 h3 / h1 h4 h4", gold="w2 w2")
    assert orbs(play(state, "strike-sw2.B2")) == {
        "A1": GOLD_CLOCKWISE,
        "B1": GOLD_ANTICLOCKWISE,
        "B2": GOLD_CLOCKWISE,
    }


def test_rule_4_a_strike_claims_a_ring_that_was_a_sequence_already():
    assert orbs(play(position("w0 h2 / h4 h3"), "strike-sw1.A1")) == {"A1": GOLD_CLOCKWISE}


def test_rule_4_a_strike_that_changes_no_domain_is_illegal():
    assert "strike-sw4.A1" not in legal(position("w1 w2 / w3 w3", gold="w4 w4", orbs={"A1": BLUE_CLOCKWISE}))


def test_rule_4_a_strike_that_reverses_an_enemys_domain_captures_it():
    state = position("w1 w2 / w3 w3", gold="w4 w4", orbs={"A1": BLUE_CLOCKWISE})
    assert orbs(play(state, "strike-sw4.B1"))["A1"] == GOLD_ANTICLOCKWISE


def test_rule_4_a_domain_that_comes_to_run_both_ways_keeps_its_orb():
    state = position("w1 w1 / w2 w3", gold="w3 w3", orbs={"A1": BLUE_ANTICLOCKWISE})
    assert orbs(play(state, "strike-sw3.A2"))["A1"] == BLUE_ANTICLOCKWISE


def test_rule_4_a_strike_that_leaves_no_sequence_frees_the_domain():
    state = position("w0 h1 / h3 h2", gold="w2 w2", orbs={"A1": BLUE_CLOCKWISE})
    assert orbs(play(state, "strike-sw2.A1")) == {}


def test_rule_4_a_strike_can_cost_the_striker_a_domain_but_cannot_do_only_that():
    state = position("w0 w1 / h3 h2", gold="w2 w4", orbs={"A1": GOLD_CLOCKWISE})
    assert "strike-sw2.A1" not in legal(state)
    assert orbs(play(state, "strike-sw4.B1")) == {"B1": GOLD_CLOCKWISE}


def test_rule_4_an_exchange_takes_any_card_claims_nothing_and_keeps_the_turn():
    state = play(position("h1 h2 / h4 h3", gold="w1 w1", orbs={"A1": GOLD_CLOCKWISE}), "exchange-sw1.B1")
    assert state.claiming.hands[0] == cards("w1 h2")
    assert (orbs(state), RULES.to_move(state), RULES.turn(state)) == ({"A1": GOLD_CLOCKWISE}, (0,), 0)


def test_rule_4_an_exchange_needs_a_different_card_that_is_in_no_enemys_domain():
    state = position("w1 h2 / h4 h3", gold="w1 w1", orbs={"A1": GOLD_CLOCKWISE, "B1": BLUE_CLOCKWISE})
    assert [code for code in legal(state) if code.startswith("exchange")] == ["exchange-sw1.A2"]


def test_rule_4_an_exchange_turns_the_orb_if_need_be():
    state = position("w1 w2 / w3 w3", gold="h4 h4", orbs={"A1": GOLD_CLOCKWISE})
    assert orbs(play(state, "exchange-sh4.B1")) == {"A1": GOLD_ANTICLOCKWISE}


def test_rule_4_an_exchange_that_frees_a_domain_ends_the_turn_and_is_no_pass():
    state = position("w0 w1 / h3 h2", gold="w2 w2", orbs={"A1": GOLD_CLOCKWISE}, passes=1)
    state = play(state, "exchange-sw2.A1")
    assert (orbs(state), RULES.to_move(state), state.claiming.passes) == ({}, (1,), 0)


def test_rule_4_a_turn_has_at_most_twelve_exchanges():
    state = position("h1 h2 / h4 h3", gold="w1 w1", orbs={"A1": GOLD_CLOCKWISE})
    state = play(state, *["exchange-sw1.A1", "exchange-sh1.A1"] * 6)
    assert list(legal(state)) == ["pass"]


def test_rule_4_passing_depends_on_the_hand_after_exchanges():
    state = position("w0 h2 / h4 h3", gold="h1 h1", orbs={"A1": GOLD_CLOCKWISE})
    assert "pass" in legal(state)
    assert not RULES.forced(state, 0)
    assert "pass" not in legal(play(state, "exchange-sh1.A1"))


def test_rule_5_two_passes_in_a_row_close_the_grid_even_with_an_exchange_between():
    state = position("h1 h2 / h4 h3", orbs={"A1": BLUE_CLOCKWISE}, options=NO_BATTLE)
    assert RULES.forced(state, 0)
    outcome = RULES.outcome(play(state, "pass", "exchange-sw1.A1", "pass"))
    assert (outcome.places, outcome.scores) == ((2, 1), (0, 1))


def test_rule_5_the_grid_closes_when_no_domain_is_free():
    state = position("w0 h2 / h4 h3", orbs=dict.fromkeys(DOMAINS[1:], BLUE_CLOCKWISE), options=NO_BATTLE)
    assert RULES.outcome(play(state, "strike-sw1.A1")).scores == (1, 24)


def test_rule_5_the_grid_closes_after_the_last_turn_and_equal_domains_draw():
    state = position("w0 h2 / h4 h3", orbs={"E5": BLUE_CLOCKWISE}, options=NO_BATTLE, turns_left=2)
    state = play(state, "strike-sw1.A1")
    assert RULES.outcome(state) is None
    assert RULES.outcome(play(state, "pass")).places == (1, 1)


@pytest.mark.parametrize("turns", ["18", "41", "202"])
def test_turns_are_even_and_from_20_to_200(turns):
    with pytest.raises(BadOption, match="an even number from 20 to 200"):
        SwordShieldOptions().changed({"turns": turns})
