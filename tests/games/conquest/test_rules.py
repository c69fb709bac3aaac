import pytest

from games.conquest import BOX
from games.conquest.rules.game import Move
from games.core.errors import BadOption
from games.core.playthrough import Playthrough
from tests.games.conquest.positions import BLACK, RED, RULES, dealt, letters, play, position


def armies(state):
    return tuple(letters(army.cards) for army in state.armies)


def test_rule_1_one_army_is_red_and_the_other_black_and_both_are_shuffled():
    red, black = dealt().armies
    assert len(set(red.cards)) == len(set(black.cards)) == 26
    assert all(card.suit.is_red for card in red.cards)
    assert not any(card.suit.is_red for card in black.cards)
    assert all(army != other for army, other in zip((red, black), dealt(2).armies, strict=True))


def test_rule_2_the_players_take_turns_from_the_opener():
    state = position("2 3 4", "5 6 7")
    movers = [RULES.to_move(play(state, "hold " * holds)) for holds in range(4)]
    assert movers == [(RED,), (BLACK,), (RED,), (BLACK,)]
    assert RULES.moves(state, RED) == (Move.ATTACK, Move.HOLD)
    assert RULES.moves(state, BLACK) == ()


@pytest.mark.parametrize("first_round", ["attack", "hold attack"])
def test_rule_2_the_opener_alternates_whoever_attacked(first_round):
    state = play(position("2 3 4 5 6", "5 6 7 8"), first_round)
    assert RULES.to_move(state) == (BLACK,)
    assert RULES.to_move(play(state, "attack")) == (RED,)


def test_rule_3_a_hold_stakes_the_card_and_draws_another():
    red, black = play(position("K 3 4", "5 6"), "hold attack").log[-1].forces
    assert (red.stakes, letters(red.chain), red.value) == (1, "3", 3)
    assert (black.stakes, letters(black.chain), black.value) == (0, "5", 5)


def test_rule_3_with_an_empty_deck_you_must_attack():
    state = play(position("2 3", "5 6 7"), "hold hold")
    assert RULES.moves(state, RED) == (Move.ATTACK,)
    assert RULES.forced(state, RED)
    assert not RULES.forced(position("2 3", "5"), RED)


def test_rule_3_the_table_plays_an_attack_that_is_forced():
    table = Playthrough(BOX, 2, bytes(32), position("2 3", "5")).play(RED, "hold")
    assert table.forced == (BLACK,)
    assert table.outcome.winners == (BLACK,)


@pytest.mark.parametrize(("card", "value"), [("A", 1), ("2", 2), ("10", 10)])
def test_rule_4_an_ace_is_one_and_a_number_is_its_rank(card, value):
    force = play(position(f"{card} 9", "5 6"), "attack").log[-1].forces[RED]
    assert (letters(force.chain), force.value) == (card, value)


@pytest.mark.parametrize("seat", [RED, BLACK], ids=["attacking", "defending"])
@pytest.mark.parametrize(
    ("cards", "value", "stays"),
    [
        ("Q 7", 12, ""),
        ("J 3 9", 12, ""),
        ("Q J 2 6", 13, ""),
        ("J K 4 9", 14, "9"),
        ("J K Q 7 9", 22, "9"),
        ("J K J 6 2 9", 27, ""),
        ("K Q A", 16, ""),
        ("K", 10, ""),
        ("J", 0, ""),
        ("J 8", 8, ""),
        ("J 4 K 9", 14, "9"),
        ("K K Q Q J J 3 4 5 6", 42, "6"),
    ],
)
def test_rule_5_powers_stack_in_the_order_that_they_turn_up(seat, cards, value, stays):
    state = position(cards, "5 6") if seat == RED else position("5 6", cards)
    force = play(state, "attack").log[-1].forces[seat]
    assert force.value == value
    assert f"{letters(force.chain)} {stays}".strip() == cards


def test_rule_5_a_staked_number_is_no_base_for_a_king():
    assert play(position("3 K 4", "5 6"), "hold attack").log[-1].forces[RED].value == 14


def test_rule_5_the_options_set_the_bonuses():
    assert play(position("K Q A", "5 6", queen=1, king=20), "attack").log[-1].forces[RED].value == 22


@pytest.mark.parametrize("option", ["queen", "king"])
@pytest.mark.parametrize("bonus", ["0", "21"])
def test_a_bonus_runs_from_1_to_20(option, bonus):
    with pytest.raises(BadOption, match="from 1 to 20"):
        BOX.options().changed({option: bonus})


def test_rule_6_the_winner_keeps_their_cards_in_order_and_the_loser_loses_theirs():
    state = play(position("2 K 4 7 8", "3 Q 5 9"), "hold hold attack")
    assert armies(state) == ("7 8 2 K 4", "9")
    assert letters(state.armies[BLACK].lost[-3:]) == "3 Q 5"
    assert letters(state.log[-1].captured_stakes) == "3"


def test_rule_6_the_defender_can_win():
    assert armies(play(position("2 7", "3 9"), "attack")) == ("7", "9 3")


def test_rule_7_on_a_tie_both_put_their_cards_back_in_order():
    state = play(position("2 Q 4 7", "3 9 8"), "hold hold attack")
    assert armies(state) == ("7 2 Q 4", "8 3 9")
    assert state.log[-1].captured_stakes == ()
    assert RULES.outcome(state) is None


def test_rule_7_a_tie_that_empties_both_decks_is_a_draw_whatever_the_counts():
    outcome = RULES.outcome(play(position("2 Q 4", "9"), "hold attack"))
    assert (outcome.places, outcome.scores) == ((1, 1), (3, 1))


def test_rule_7_a_tie_with_one_deck_empty_is_played_on():
    assert RULES.outcome(play(position("9 2", "9"), "attack")) is None


def test_rule_8_a_player_with_no_cards_loses_and_the_score_is_the_cards_left():
    state = play(position("2 3", "5 6 7"), "hold attack")
    outcome = RULES.outcome(state)
    assert (outcome.places, outcome.scores, outcome.reason) == ((2, 1), (0, 3), "<seat 0> has no cards left.")
    assert RULES.to_move(state) == ()


@pytest.mark.parametrize(("black", "places"), [("2 3 4 5 6 7 8 9", (2, 1)), ("2 3 4 5 6 7 K", (1, 1))])
def test_rule_9_six_ties_in_a_row_go_to_the_larger_army(black, places):
    state = play(position("2 3 4 5 6 7 A", black), "attack " * 5)
    assert RULES.outcome(state) is None
    assert RULES.outcome(play(state, "attack")).places == places


def test_rule_9_a_won_battle_starts_the_count_again():
    state = play(position("2 3 4 5 6 9 7 8", "2 3 4 5 6 A 7 8"), "attack " * 7)
    assert RULES.outcome(state) is None
    assert state.ties == 1


def test_rule_9_a_sixth_tie_that_empties_both_decks_is_still_a_draw():
    state = position("Q 4", "9")._replace(ties=5)
    assert RULES.outcome(play(state, "attack")).places == (1, 1)
