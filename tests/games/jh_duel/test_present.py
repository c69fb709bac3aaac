import pytest

from bot.designers.fitting import check_scene
from bot.ui.screens.playing.picker import picker
from games.core.picture import Die, Label, Mark
from games.core.playthrough import Playthrough
from games.core.scene import Tone, code_of, path_of
from games.jh_duel import BOX
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.state import Take
from tests.games.jh_duel.positions import RULES, dealt, legal, play, position, scene, second_joker_up
from tests.games.playing import random_play


def hand(state, *picked):
    return scene(state, RULES.to_move(state)[0], picked)


def button(state, code, press=-1):
    """As it is once the presses before it have been made."""
    (path,) = (path_of(choice) for choice in hand(state).choices if code_of(choice) == code)
    return next(choice[press] for choice in hand(state, *path[:-1]).choices if code_of(choice) == code)


def notes(row):
    return {card.rank: (card.note, card.tone) for card in row.pieces}


def test_an_answer_shows_who_wins_the_sum_and_its_exact_chance_of_the_higher_hit():
    # Equal sums: 721 of 1,296 rolls for the winner of the sum, and 575 for its loser.
    state = play(position(), "9.6")
    assert notes(hand(state, "10").picture[-1])["5"] == ("15\n56%", Tone.GOOD)
    assert notes(hand(state, "8").picture[-1])["7"] == ("15\n44%", Tone.PLAIN)
    assert button(state, "10.5").detail == "**+5** wins the sum with 15. Higher HIT: 56%."
    assert button(state, "8.7").detail == "**+7** loses the sum with 15. Higher HIT: 44%."


def test_a_doubled_answer_shows_its_doubled_chance():
    # 4+4 doubles to 16, and loses a tie with 9+7.
    state = play(position(doubles=True), "9.7")
    assert notes(hand(state, "4").picture[-1])["4"] == ("8\n44%\nHIT×2", Tone.PLAIN)
    assert button(state, "4.4").detail == "**+4** loses the sum with 8. Higher HIT: 44%. Its HIT doubles."


@pytest.mark.parametrize("picked", [(), ("10",)])
def test_the_prizes_and_the_lead_are_in_view_at_each_step_of_an_answer(picked):
    opening = hand(play(position("KJ"), "9.6"), *picked).picture[-2]
    assert [(card.rank, card.note) for card in opening.left.pieces] == [("K", "30 pts"), ("J", "10 pts")]
    assert ([card.rank for card in opening.right.pieces], opening.right.title) == (["9", "6"], "Sum 15")


def test_the_question_says_when_the_lead_cannot_be_beaten():
    assert hand(play(position(), "9.6")).prompt.startswith("Play two cards against 15, higher first.")
    assert hand(play(position(), "10.10")).prompt.startswith("You cannot beat 20.")


@pytest.mark.parametrize("deck", ["classic", "lethal", "ward"])
def test_every_pair_is_two_presses_of_three_rows_and_no_pages(deck):
    options = DuelOptions(deck=deck, doubles=True, eid="game")
    for moment in random_play(Playthrough.deal(BOX, options, 2, bytes(32)))[:12]:
        if not moment.to_move or len(moment.state.series.battle.shown) == 2:
            continue
        choices = hand(moment.state).choices
        assert {len(choice) for choice in choices} == {2}
        assert sorted(map(code_of, choices)) == sorted(legal(moment.state))
        for picked in {(), *(path_of(choice[:1]) for choice in choices)}:
            shown = hand(moment.state, *picked)
            check_scene(shown)
            buttons = picker(1, 0, shown.choices, picked, 0)
            assert len(buttons.rows) <= 3
            assert [each.label for each in buttons.navigation] in ([], ["Back"])


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("10b.3r", ["10♠", "3♥\ufe0f"]),
        ("10b.2r", ["10+2", "10♠+2♥\ufe0f"]),
        ("4r.2b", ["4", "4♥\ufe0f+2♠"]),
        ("2b.2r", ["3 or 2", "2♠+2♥\ufe0f"]),
    ],
)
def test_a_full_lethal_hand_shares_a_few_first_buttons(code, labels):
    assert [button(position(deck="lethal"), code, press).label for press in (0, 1)] == labels


def test_a_counter_shows_its_exact_chance_and_yielding_its_cost():
    state = play(position("KJ", ("AQ", "JJ")), "4.2 10.2 King30", 1, 1, 6, 6)
    odds = hand(state).picture[2].right
    assert (odds.pieces[0].text, odds.aside) == ("67%", "3 left")
    assert button(state, "counter").detail.endswith("wins the Jack 67% of the time.")
    assert button(state, "yield").label == "Yield: they get +60"


def test_a_prize_says_when_it_makes_or_blocks_a_haus():
    state = play(position("KJ", ("KK", "JJ")), "9.9 2.2")
    assert notes(hand(state).picture[2].left) == {
        "K": ("80 pts\nwith Haus", Tone.GOOD),
        "J": ("10 pts\nstops Haus", Tone.PLAIN),
    }
    assert button(state, "King30").detail == "**Take the King** scores 80: it earns you a Haus bonus."


def test_a_haus_is_priced_in_when_its_reader_leads_or_may_counter():
    leading = position("KJ", ("KK", "AQ"))
    assert notes(hand(leading).picture[2].left) == {
        "K": ("80 pts\nwith Haus", Tone.GOOD),
        "J": ("10 pts", Tone.PLAIN),
    }
    assert notes(scene(leading).picture[-1].left)["K"] == ("30 pts", Tone.PLAIN)
    countering = play(leading, "9.9 2.2 Jack10", 1, 1, 6, 6)
    assert notes(hand(countering).picture[2].left)["K"] == ("80 pts\nwith Haus", Tone.GOOD)


def test_the_question_says_why_the_card_that_would_copy_the_lead_is_missing():
    state = play(position(), "10.8")
    assert hand(state, "10").prompt.startswith("Add a card. You may not copy 10+8.")
    assert hand(state, "9").prompt.startswith("Add a card to your 9.")


def test_a_prize_says_when_the_series_hangs_on_it():
    assert notes(hand(play(position("*A", ("J", "*")), "9.9 2.2")).picture[2].left) == {
        "Joker": ("50 pts\nsaves series", Tone.GOOD),
        "A": ("40 pts\nrisks series", Tone.BAD),
    }


def test_the_table_tells_the_sum_the_hit_and_the_counter():
    table = scene(play(position("KJ"), "10.5 8.8 King30 counter", 6, 3, 6, 6, 3, 2))
    assert table.events == (
        "**Battle 1:** <seat 1>'s 8+8 = 16 beat 10+5 = 15. <seat 1> took the **King (+30)**.",
        "🎲 <seat 1>'s HIT of 16×12 = 192 beat 15×9 = 135.",
        "🛡️ <seat 0> countered: 4×3 = 12 beat 4×2 = 8. <seat 0> took the **Jack (+10)**.",
    )
    assert table.news == ("<seat 0> took the Jack (+10): counter 12–8.",)
    assert [piece for piece in table.picture[4].pieces if isinstance(piece, Die)] == [Die(3), Die(2)]
    assert table.picture[2].pieces[4:] == (Die(6), Die(3), Label("="), Label("135", note="HIT"))


def test_lethal_explains_its_tenths_and_its_shared_buttons():
    first = hand(position(deck="lethal"))
    assert first.picture[-1].aside == "black +0.8 · red +0.4"
    assert first.prompt.endswith("under 5, or a 10 with a 2, use the last three buttons.")
    assert [*dict.fromkeys(choice[0].label for choice in first.choices)][-3:] == ["4", "3 or 2", "10+2"]


@pytest.mark.parametrize(
    ("moves", "dice", "seat"), [("10.5", (), 0), ("9.8 10.5", (), 1), ("2.2 10.5 King30", (1, 1, 6, 6), 1)]
)
def test_a_waiting_seat_has_its_cards_and_a_tip(moves, dice, seat):
    waiting = scene(play(position(), moves, *dice), seat)
    (cards,) = (row.pieces for row in waiting.picture if getattr(row, "title", "") == "Your cards")
    assert [card.rank for card in cards[:3]] == ["10", "9", "9"]
    assert waiting.tip
    assert not waiting.choices


@pytest.mark.parametrize(
    ("options", "turns"), [({}, 1), ({"counter": False}, 0), ({"counter": False, "series": 2}, 1)]
)
def test_the_loser_of_the_last_sum_is_next_only_with_a_counter_or_a_series_to_come(options, turns):
    state = position("JJ", ("AAKKQQJ*", "AAKKQQJ*"), ("9 9", "8 8"), **options)
    assert scene(play(state, "9.9 8.8"), 1).turns_to_wait == turns


def test_a_haus_is_announced_and_stays_in_the_position():
    table = scene(play(position("KJ", ("KK", "A*")), "9.9 2.2 King30", 6, 6, 1, 1))
    assert table.events[0].endswith("took the **King (+30, Haus +50)**.")
    assert table.standings == ("145 points · 3 counters", "90 points · 3 counters")
    assert table.position[0] == "<seat 0> has won 🏠KKK. Prizes 90 + Haus 50 + first lead 5."


@pytest.mark.parametrize(
    ("prizes", "hauls", "warning", "threat"),
    [
        ("K*", ("", ""), "", ""),
        ("KJ", ("*", "*"), "", ""),
        ("**", ("", ""), "Both Jokers win the series, 150–0.", ""),
        ("KJ", ("A", "*"), "", "One more Joker wins the series"),
        ("K*", ("A", "*"), "This Joker would win <seat 1> the series.", ""),
    ],
)
def test_the_joker_threat_is_shown_and_becomes_a_warning_when_the_joker_is_up(prizes, hauls, warning, threat):
    table = scene(position(prizes, hauls))
    assert (table.warning, table.picture[1].title) == (warning, threat)
    assert ("One more Joker wins <seat 1> the series." in table.position) == bool(threat)


def two_last_rounds(**options):
    state = position("QQ", ("AAKKQJ*", "AAKKQJ*"), ("9 9 2 2", "8 8 3 3"), counter=False, **options)
    return play(state, "9.9 3.3 Queen20 2.2 8.8 Jack10", 6, 6, 1, 1, 1, 1, 6, 6)


def test_a_round_that_played_itself_is_told_with_the_one_before_and_the_score():
    table = scene(two_last_rounds(series=2))
    assert [line[:13] for line in table.events[:4:2]] == ["**Battle 8:**", "**Battle 9:**"]
    assert table.events[-1] == table.news[-2] == "<seat 0> won series 1, 315–290."
    assert table.news[-1] == "<seat 1> leads a new series (+5)."


def test_a_forced_pair_is_named_and_a_pick_between_equal_prizes_is_not():
    state = position()
    view = RULES.view(state, None)
    assert BOX.tell_forced(view, 0, legal(state)["9.2"]) == "<seat 0> had only 9+2 left."
    assert BOX.tell_forced(view, 0, Take("Jack", 10)) == ""


def test_the_result_says_how_it_was_scored():
    result = scene(two_last_rounds())
    assert result.position == (
        "<seat 0> has won AA KK 🏠QQQ J Joker. Prizes 260 + Haus 50 + first lead 5.",
        "<seat 1> has won AA KK Q 🏠JJJ Joker. Prizes 240 + Haus 50.",
    )
    winner = result.picture[0]
    assert (winner.title, winner.aside) == ("Prizes 260 + Haus 50 + first lead 5", "315 points")
    assert [card.rank for card in winner.pieces if card.mark is Mark.LAST] == ["Q", "Q", "Q"]


def test_a_win_by_the_first_leads_bonus_says_so():
    state = position("JJ", ("AAKKQQJ*", "AAKKQQJ*"), ("9 9", "8 8"), counter=False)
    outcome = RULES.outcome(play(state, "9.9 8.8 Jack10", 1, 1, 6, 6))
    assert (outcome.scores, outcome.reason) == ((255, 250), "The 5 points for leading first decided it.")


@pytest.mark.parametrize("counter", [True, False])
def test_the_chance_of_the_higher_hit_is_not_passed_off_as_the_chance_of_the_prize(counter):
    answering = play(position(counter=counter), "9.6")
    taking = hand(play(answering, "10.5"))
    assert "Your chance to roll it is 56%." in taking.prompt
    for prompt in (hand(answering, "10").prompt, taking.prompt):
        assert ("A counter can still win the prize" in prompt) == counter


@pytest.mark.parametrize(
    ("banked", "series", "result", "tone"),
    [
        ((200, 450), 3, "you win the series 150–0", Tone.GOOD),
        ((200, 450), 2, "you lose the game by 100", Tone.BAD),
        ((0, 150), 2, "you draw the game", Tone.PLAIN),
        ((250, 255), 2, "you win the game by 145", Tone.GOOD),
    ],
)
def test_the_second_joker_of_the_last_series_says_how_the_game_would_end(banked, series, result, tone):
    step = button(play(second_joker_up(banked, series), "10.10 2.2"), "Joker50")
    assert (step.detail, step.tone) == (f"**Take the Joker**: {result}.", tone)


def test_a_sweep_that_would_lose_the_game_is_neither_a_prize_nor_a_threat():
    behind = second_joker_up((200, 450))
    # 4 × a die beats 6 × a die in 0 + 1 + 1 + 2 + 3 + 3 = 10 ways of 36.
    counter = button(play(behind, "10.10 2.2 Ace40", 1, 1, 6, 6), "counter")
    assert (counter.label, counter.tone) == ("Counter: 28% to lose the game", Tone.BAD)
    yielding = button(play(behind, "10.10 2.2 Ace40", 6, 6, 1, 1), "yield")
    assert (yielding.label, yielding.tone) == ("Yield: wins game", Tone.GOOD)
    assert button(play(behind, "2.2 10.10"), "Ace40").tone is Tone.PLAIN
    assert button(play(behind, "9.6"), "8.7").tone is Tone.PLAIN


def test_an_answer_that_leaves_the_second_joker_to_its_holder_loses_the_series():
    state = play(position("*A", ("*", "K")), "9.8")
    assert notes(hand(state, "9").picture[-1])["7"] == ("16\nloses", Tone.BAD)
    assert button(state, "8.8", press=0).detail == "**8** loses the series."
    assert button(state, "10.7").tone is Tone.GOOD


def test_an_answer_that_wins_the_sum_for_the_holder_of_a_joker_wins_the_series():
    state = play(position("*A", ("K", "*")), "9.6")
    assert button(state, "10.5").detail == "**+5** makes 15, and wins the series."
    assert button(state, "8.7").tone is Tone.PLAIN


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_the_eid_target_is_shown_to_everyone_before_round_one(seat):
    # 6 + 2 × 3
    shown = scene(dealt(3, eid="game"), seat)
    assert "Ranks that add up to 12 double a HIT." in shown.position
    assert shown.picture[2].left.aside == "Target 12"


def test_the_lobby_offers_two_series_as_the_fair_match():
    assert (BOX.presets[0].label, BOX.options().changed(BOX.presets[0].values).series) == (
        "Fair match: 2 series",
        2,
    )
    assert BOX.options().series == 1
