import pytest

from games.core.chance import FastChance
from games.havoc.rules.scoring import honours
from games.havoc.rules.troops import casualties
from tests.games.havoc.inspector import cards
from tests.games.havoc.positions import LINE, RULES, dealt, last_choice, play, position, troop, troops


def test_rule_1_the_deck_is_six_regiments_of_ranks_0_to_12():
    assert cards(dealt()) == [(regiment, rank) for regiment in range(6) for rank in range(13)]


@pytest.mark.parametrize(
    ("asked", "players", "in_play"),
    [(60, 2, 60), (77, 2, 76), (77, 6, 72), (42, 4, 40), (42, 5, 40), (39, 3, 39), (39, 2, 40), (41, 6, 42)],
)
def test_rule_1_cards_are_rounded_down_to_equal_turns_but_never_under_39(asked, players, in_play):
    state = dealt(players, cards=asked)
    assert len(state.deck) + 5 * players == in_play
    assert len(state.out_of_play) == 78 - in_play


def test_rule_2_five_each_an_empty_line_and_seat_0_first():
    state = dealt(4)
    assert [len(hand) for hand in state.hands] == [5, 5, 5, 5]
    assert state.line == ()
    assert RULES.to_move(state) == (0,)


def test_rule_3_a_fresh_troop_joins_the_end_and_cannot_fall():
    state = play(position("A0", "B1", line="C5 A4", protection="none"), 0, "A0")
    assert state.line == troops("C5 A0")


@pytest.mark.parametrize(
    ("played", "protection", "fallen"),
    [
        ("A3", "full", "A7 B2"),
        ("A3", "partial", "A7 B2 A11"),
        ("A3", "none", "A7 B2 A11 E1"),
        ("C6", "full", ""),
        ("C6", "partial", "C9"),
        ("C6", "none", "B2 C9 D4 E1"),
        ("F0", "full", ""),
        ("F0", "partial", ""),
        ("F0", "none", ""),
    ],
)
def test_rule_4_who_falls_in_the_rulebooks_line(played, protection, fallen):
    assert casualties(troops(LINE), troop(played), protection) == troops(fallen)


def test_rule_4_an_equal_rank_falls():
    assert casualties(troops("B1 C2 D9"), troop("A1")) == troops("B1")


def test_rule_5_the_fallen_are_lost_the_line_closes_and_the_hand_is_refilled():
    state = play(position("A3 B0 B1 B3 B4", "C0", line=LINE), 0, "A3")
    assert state.losses == (troops("A7 B2"), ())
    assert state.line == troops("C9 A11 D4 E1 A3")
    assert state.hands[0] == troops("B0 B1 B3 B4 F12")
    assert RULES.to_move(state) == (1,)


def test_rule_6_after_the_last_draw_everyone_takes_one_turn_without_drawing():
    state, movers_without_a_deck = dealt(3), []
    while len(RULES.to_move(state)) == 1:
        (seat,) = RULES.to_move(state)
        if not state.deck:
            movers_without_a_deck.append(seat)
        state = RULES.play(state, seat, RULES.moves(state, seat)[0], FastChance(0))
    assert movers_without_a_deck == [0, 1, 2]
    assert [len(hand) for hand in state.hands] == [4, 4, 4]


def test_rule_7_all_choose_two_at_once_and_nothing_shows_until_the_last_has():
    state = last_choice("A1 A2 A3 A4", "B1 B2 B3 B4")
    assert RULES.to_move(state) == (0, 1)
    assert len(RULES.moves(state, 1)) == 6
    state = play(state, 1, "B1 B4")
    assert RULES.to_move(state) == (0,)
    assert RULES.view(state, 0).losses == ((), ())
    state = play(state, 0, "A2 A3")
    assert state.losses == (troops("A2 A3"), troops("B1 B4"))
    assert state.hands == ((), ())


@pytest.mark.parametrize(("players", "honour"), [(2, -6), (3, -4), (4, -2), (5, -2), (6, -2)])
def test_rule_8_heroes_cost_by_the_number_of_players_even_where_the_rank_is_lower(players, honour):
    assert honours([troops("A0 A12"), troops("A9"), *[()] * (players - 2)])[:2] == (honour, -9)


def test_rule_8_a_tie_for_the_most_makes_heroes_for_all_and_none_never_counts():
    assert honours([troops("A12"), troops("A11"), ()]) == (-2, -2, 0)


def ended(*losses):
    return RULES.outcome(last_choice(*[""] * len(losses), losses=losses))


def test_rule_9_the_rulebooks_three_players_end_with_two_sharing_first_place():
    outcome = ended("A9 A11 B4", "A2 B12 B0", "A5 A6 C1")
    assert outcome.scores == (-8, -6, -6)
    assert outcome.places == (3, 1, 1)


def test_rule_9_fewer_lost_cards_breaks_a_tie():
    outcome = ended("A1 A2", "A6")
    assert outcome.scores == (-6, -6)
    assert outcome.places == (2, 1)
