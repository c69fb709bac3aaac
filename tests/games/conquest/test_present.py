import re

import pytest

from bot.art.cards import back
from bot.art.layout import draw
from bot.designers.fitting import check_scene
from games.conquest import BOX
from games.conquest.present import present
from games.core.picture import Back, Size, Slot
from games.core.playthrough import Playthrough
from games.core.scene import Tone
from tests.games.conquest.positions import BLACK, RED, RULES, play, position
from tests.games.playing import random_play

NUMBERS = "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10"


def scene(state, seat):
    return present(RULES.view(state, seat), () if seat is None else RULES.moves(state, seat), ())


def chances(state, seat):
    """The labels beside the card to attack with, and the card that holding would draw."""
    decision = scene(state, seat).picture[-1]
    return [(row.pieces[1].text, row.pieces[1].note) for row in (decision.left, decision.right)]


def test_the_picture_and_the_details_give_the_odds_and_the_stakes():
    # Black's card is any of four. The 6 beats two of them; Red's next, 3 or 10, beats one or all four.
    state = play(position("A 6 3 10", "2 5 7 9"), "hold hold")
    (attack,), (hold,) = scene(state, RED).choices
    assert chances(state, RED) == [("50%", "to win\nthis battle"), ("62%", "to win\nthis battle")]
    assert attack.detail == (
        "**Attack** with 6♥: 50% to win this battle. It risks your 2 cards for their 2, plus any turned up."
    )
    assert hold.detail == (
        "**Hold** stakes 6♥ and draws another. Against their present card: 62% to win this battle."
    )


def test_a_certain_tie_does_not_read_like_a_certain_loss():
    state = position("6 3", "6 9", known=True)
    (attack,), (hold,) = scene(state, RED).choices
    assert chances(state, RED) == [("Tie", "for certain"), ("0%", "to win\nthis battle")]
    assert "a certain tie" in attack.detail
    assert "0% to win" in hold.detail


def test_a_possible_tie_is_given_beside_the_win():
    assert chances(position("5 10", "2 5 7 9"), RED)[0] == ("25%", "to win\nthis battle\n25% to tie")


def test_a_powers_value_heads_its_card_on_turn_and_off():
    state = position("K 3 8", "Q 2 6")
    assert scene(state, RED).picture[-1].left.aside == "value 13 to 18"
    assert scene(state, BLACK).picture[-1].left.aside == "value 7 to 11"


def test_holding_warns_when_it_would_draw_the_last_card():
    last = scene(position("6 3", "2 4"), RED)
    assert last.picture[-1].right.aside == "your last card"
    assert last.choices[1][0].detail.endswith("That puts your whole army at risk.")


def test_the_news_and_the_picture_hold_both_battles_since_the_readers_move():
    red = scene(play(position("9 2 7 8", "3 4 5 6"), "attack attack"), RED)
    assert red.news == ("You attacked and **destroyed 1 card**.", "<seat 1> attacked. You **lost 1 card**.")
    assert [(band.left.title, band.left.you, band.right.title) for band in red.picture[:2]] == [
        ("won with 9", True, "lost with 3"),
        ("lost with 2", True, "won with 4"),
    ]


def test_a_waiting_hand_tells_the_battle_and_moves_on_from_captured_cards():
    held = play(position("2 3 4 5", "9 8 7"), "hold")
    assert scene(held, RED).news == ("✋ You held, staking a card.",)
    assert scene(held, RED).hand.text == "**3♥**, value 3 · staked 2♥"
    beaten = scene(play(held, "attack"), RED)
    assert beaten.news == ("<seat 1> attacked. You **lost 2 cards**.",)
    assert [piece.rank for piece in beaten.picture[0].left.pieces] == ["3", "2"]
    assert beaten.hand.text == "**4♥**, value 4"


@pytest.mark.parametrize("memory", [False, True])
def test_a_hand_never_names_a_captured_card(memory):
    for seed in range(3):
        for each in random_play(Playthrough.deal(BOX, BOX.options(memory=memory), 2, bytes([seed]) * 32))[
            :-1
        ]:
            for seat in (RED, BLACK):
                named = set(re.findall(r"\w+[♥♦♣♠]", each.scene(seat).hand.text))
                assert named
                assert named <= set(map(str, each.state.armies[seat].cards))


def test_a_forced_attack_says_why():
    after = Playthrough(BOX, 2, bytes(32), position("2 3 4", "9")).play(RED, "hold")
    assert after.scene(BLACK).news[-1] == "With no deck, <seat 1> had to attack."


def test_both_seats_are_told_the_goal_first():
    start = position("9 2 7", "K 4 5 6")
    for state, seat in ((start, RED), (play(start, "hold"), BLACK), (play(start, "attack"), BLACK)):
        assert scene(state, seat).tip.startswith("Destroy all their cards to win.")


@pytest.mark.parametrize(
    ("red", "tone"), [("6 A", Tone.MAIN), ("6 6", Tone.MAIN), ("3 A", Tone.PLAIN), ("6 8", Tone.PLAIN)]
)
def test_attack_stands_out_only_at_even_odds_that_holding_does_not_better(red, tone):
    # Black's card is any of four: the 8 beats three of them, the 6 two, the 3 one and the Ace none.
    (attack,), _ = scene(position(red, "2 5 7 9"), RED).choices
    assert attack.tone is tone


def test_a_waiting_seat_sees_the_chance_of_its_card_and_what_it_will_press():
    black = scene(position("2 5 7 9", "8 3 4"), BLACK)
    card, chance = black.picture_with_hand[-1].left.pieces
    assert (card.rank, chance.text) == ("8", "75%")
    assert black.picture[-1].right.pieces == (Back(dark=True),)
    assert [step.label for step in black.ahead] == ["Attack", "Hold"]
    assert (black.prompt, black.choices) == ("", ())


def test_a_waiting_seats_tip_is_about_its_own_card():
    assert scene(play(position("2 3 4 5", "K 6 7"), "hold"), RED).tip.startswith("Stakes add no value.")
    assert scene(play(position("9 9 4", "2 3 4 5"), "attack attack"), BLACK).tip.startswith("If they attack")


def test_a_seat_with_one_card_is_promised_no_turn():
    black = scene(position("2 3", "9"), BLACK)
    assert (black.ahead, black.turns_to_wait) == ((), 0)


def test_the_backs_of_the_two_armies_differ_in_pattern():
    def plain_parts(piece):
        colours = back(piece, Size.MEDIUM).image.crop((15, 15, 79, 105)).tobytes()
        return [colour == colours[0] for colour in colours]

    armies = scene(position("2 3", "4 5"), None).picture[-1]
    red, black = armies.left.pieces[-1], armies.right.pieces[-1]
    unlike = [ours != theirs for ours, theirs in zip(plain_parts(red), plain_parts(black), strict=True)]
    assert sum(unlike) > len(unlike) / 4


def test_holding_shows_a_next_card_that_is_known():
    red = scene(position("6 3", "2", known=True), RED)
    assert red.picture[-1].right.pieces[0].rank == "3"
    assert red.choices[1][0].detail.startswith("**Hold** stakes 6♥ and draws 3♥.")


def test_the_hand_says_what_a_power_may_become():
    state = play(position("2 K 3 8", "5 6"), "hold")
    assert scene(state, RED).hand.text == "**K♥**, value 13 to 18 · staked 2♥"


def test_the_table_gives_the_stakes_on_both_sides():
    assert scene(play(position("2 3 4 5", "5 6 7"), "hold hold hold"), None).position[:2] == (
        "<seat 0>: **2 staked**, 1 in deck",
        "<seat 1>: **1 staked**, 1 in deck",
    )


def test_the_table_counts_cards_and_powers():
    table = scene(position("J K 3 J", "5"), None)
    assert table.standings == ("🔴 Red, 4 cards", "⚫ Black, 1 card")
    assert table.position[:2] == (
        "<seat 0>: **0 staked**, 3 in deck · still has K J J",
        "<seat 1>: **0 staked**, 0 in deck",
    )


def test_a_plain_battle_takes_one_line():
    assert scene(play(position("4 2", "9 3"), "attack"), None).events == (
        "⚔️ <seat 0> attacked: 4♥ against 9♣. <seat 1> won **9 to 4** and destroyed 4♥.",
    )


def test_a_battle_shows_each_chain_card_by_card_and_only_the_losers_stakes():
    state = play(position("2 J K Q 7 9", "3 Q A 8"), "hold hold attack")
    assert scene(state, None).events == (
        "⚔️ <seat 0> attacked: J♥ against Q♣.",
        "<seat 0>: J♥ turns up 2 → K♥ +10 → Q♥ +5 → 7♥ +7 = **22**",
        "<seat 1>: Q♣ +5 → A♣ +1 = **6**",
        "<seat 0> won **22 to 6** and destroyed Q♣ A♣. The stake 3♣ went too. The winner kept 1 stake.",
    )
    battle = scene(state, None).picture[0]
    won, lost = battle.left, battle.right
    assert [piece.note for piece in won.pieces] == ["flip 2", "+10", "+5", "+7", "kept"]
    assert [piece.rank for piece in lost.pieces] == ["Q", "A", "3"]


@pytest.mark.parametrize(("card", "power"), [("Q", "Queen is 5"), ("K", "King is 10")])
def test_the_tip_explains_the_power_of_the_card_in_hand(card, power):
    state = play(position(f"2 {card} 3", "5 6 7"), "hold hold")
    assert scene(state, RED).tip == f"In battle, a {power} plus your next card."


def test_the_result_counts_each_armys_own_cards_left_and_lost():
    armies = scene(play(position("9 8", "2"), "attack"), None).picture[-1]
    assert (armies.left.pieces, armies.right.pieces) == (
        (Back(2, "left"), Back(24, "lost")),
        (Slot("left"), Back(26, "lost", dark=True)),
    )


def test_a_last_jack_explains_its_zero():
    assert (
        "<seat 0>: J♥ finds the deck empty = **0**" in scene(play(position("J", "2"), "attack"), None).events
    )


def test_events_reach_back_to_the_viewers_last_choice():
    state = play(position("9 8 7", "2 3 4 5"), "attack attack")
    assert [event[-3:-1] for event in scene(state, RED).events] == ["2♣", "3♣"]
    assert [event[-3:-1] for event in scene(state, BLACK).events] == ["3♣"]


def test_the_table_keeps_the_battle_before_a_forced_one():
    state = play(position("9 2 7", "2 5"), "attack attack")
    first, second = scene(state, None).events
    assert first.startswith("⚔️ <seat 0> attacked: 9♥")
    assert second.startswith("⚔️ <seat 1> attacked: 5♣")


def test_the_hand_recalls_shown_cards_and_the_public_table_leaves_them_face_down():
    state = position("4 6", "K 3 8", known=True)
    assert scene(state, RED).position[-1] == "🧠 Theirs, from memory: **K♣**, value 13 · next 3♣ 8♣"
    assert scene(state, RED).hand.text == "**4♥**, value 4 · next 6♥ · they have seen 4♥"
    assert scene(state, None) == scene(position("4 6", "K 3 8"), None)


def test_the_table_warns_of_an_empty_deck_and_of_a_run_of_ties():
    assert scene(position("2 3", "5"), None).warning.startswith("<seat 1> has no deck left")
    state = play(position("2 3 4 5", "2 3 4 6"), "attack attack")
    assert scene(state, None).warning == ""
    assert scene(play(state, "attack"), None).warning == "3 ties in a row. At 6, the larger army wins."


@pytest.mark.parametrize("holds", [0, 10, 16, 34])
def test_long_chains_and_high_stakes_fit_a_phone(holds):
    stakes = " ".join(NUMBERS.split()[: holds // 2])
    state = position(f"{stakes} K K Q Q J J 10 10 9", f"{stakes} Q Q J J 10 10 9 K K")
    largest = scene(play(state, "hold " * holds + "attack"), BLACK)
    check_scene(largest)
    assert draw(largest.picture_with_hand).height <= 1050
