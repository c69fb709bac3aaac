import pytest

from games.sword_shield.rules.characters import character
from tests.games.sword_shield.positions import (
    BLUE_CLOCKWISE,
    GOLD_CLOCKWISE,
    RULES,
    battle,
    legal,
    play,
    position,
)


def kind(corner, skills="all"):
    return character(position(corner).claiming.board, 0, skills).kind


def test_rule_6_characters_are_read_from_the_final_grid():
    state = position("h1 w2 / h4 w3", orbs={"A1": GOLD_CLOCKWISE, "E5": BLUE_CLOCKWISE}, turns_left=1)
    (gold,), (blue,) = play(state, "exchange-sw1.A1", "pass").battle.armies
    assert (gold.kind, blue.kind) == ((6, 4, "Charge"), (0, 16, "Fury"))


@pytest.mark.parametrize(("blues", "starter"), [(["E5"], 0), (["E4", "E5"], 1)])
def test_rule_6_more_domains_starts_and_gold_if_equal(blues, starter):
    held = {"A1": GOLD_CLOCKWISE} | dict.fromkeys(blues, BLUE_CLOCKWISE)
    assert RULES.to_move(play(position("", orbs=held, turns_left=1), "pass")) == (starter,)


def test_rule_6_only_attacks_that_destroy_are_offered():
    assert list(legal(battle("5/0", "3/5 2/4 1/6"))) == ["destroy-B4"]


def test_rule_6_a_player_with_no_attack_passes_and_a_character_attacks_again():
    state = play(battle("5/9", "3/1 2/2"), "destroy-A4", "pass", "destroy-B4")
    assert RULES.outcome(state).scores == (1, 0)


def test_attacks_that_cannot_differ_in_effect_are_one_move():
    state = battle("6/0 5/0 4/4-Fury 4/4-Fury", "2/4 2/4")
    assert list(legal(state)) == ["destroy-A4", "skill-C1.destroy-A4"]


@pytest.mark.parametrize(
    ("corner", "expected"),
    [
        ("w2 w2 / h2 h2", (4, 4, "Fury")),
        ("w3 w3 / w3 w3", (12, 0, "Fury")),
        ("w1 w2 / w4 w3", (10, 0, "Pierce")),
        ("h0 h1 / h3 h2", (0, 6, "Bash")),
        ("h0 w1 / w3 h2", (4, 2, "Charge")),
        ("h4 w3 / w1 h2", (4, 6, "Charge")),
        ("h0 w1 / w4 h2", (5, 2, None)),
    ],
)
def test_rule_7_a_character_has_the_first_skill_that_fits(corner, expected):
    assert kind(corner) == expected


def test_rule_7_the_original_skills_are_fury_alone():
    corners = "w2 w2 / h2 h2", "w1 w2 / w4 w3", "h0 h1 / h3 h2", "h0 w1 / w3 h2"
    assert [kind(corner, "original")[2] for corner in corners] == ["Fury", None, None, None]


@pytest.mark.parametrize(
    ("attacker", "toughest"), [("4/4-Fury", 7), ("5/0-Pierce", 9), ("0/6-Bash", 5), ("4/2-Charge", 5)]
)
def test_rule_7_each_skill_reaches_just_so_far(attacker, toughest):
    assert list(legal(battle(attacker, f"1/{toughest} 1/{toughest + 1}"))) == ["skill-A1.destroy-A4"]


def test_rule_7_a_skill_is_spent_only_on_an_attack_that_needs_it():
    assert list(legal(battle("4/4-Fury", "1/3 1/4"))) == ["destroy-A4", "skill-A1.destroy-B4"]


def test_rule_7_a_skill_is_spent_once():
    assert list(legal(play(battle("4/4-Fury", "1/7 1/6"), "skill-A1.destroy-A4", "pass"))) == ["pass"]


@pytest.mark.parametrize(
    ("gold", "blue", "moves", "places", "scores", "reason"),
    [
        ("1/5", "1/5 1/6", "pass pass", (2, 1), (1, 2), "more survivors"),
        ("2/5", "1/1 1/6", "destroy-A4 pass pass", (2, 1), (1, 1), "more domains decided"),
        ("1/5", "1/5", "pass pass", (1, 1), (1, 1), "and on domains"),
    ],
)
def test_rule_8_survivors_decide_then_domains(gold, blue, moves, places, scores, reason):
    outcome = RULES.outcome(play(battle(gold, blue), *moves.split()))
    assert (outcome.places, outcome.scores) == (places, scores)
    assert reason in outcome.reason


def test_rule_8_a_side_without_a_domain_loses_at_once():
    state = play(position("", orbs={"E5": BLUE_CLOCKWISE}, turns_left=1), "pass")
    assert RULES.outcome(state).places == (2, 1)
