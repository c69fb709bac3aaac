import pytest

from bot.ui.screens.lessons.rules import rules_screen
from games.core.picture import Mark
from games.core.scene import Tone
from games.havoc import BOX
from games.havoc.options import HavocOptions
from games.havoc.present import present
from games.havoc.present.regiments import BANNERS
from tests.games.havoc.positions import LINE, RULES, last_choice, play, position, troops


def scene(state, seat):
    return present(RULES.view(state, seat), () if seat is None else RULES.moves(state, seat), ())


def notes(state):
    return [(card.note, [each.rank for each in card.affects]) for card in scene(state, 0).hand.row.pieces]


def test_each_card_shows_its_price_and_what_it_would_fell():
    # Azure 7 becomes a Hero at 3; the opponent keeps the lead in Bronze, so Bronze 2 costs 2.
    state = position("A3 C6", "F1", line=LINE, losses=["", "B5 B6"])
    assert notes(state) == [("−5 honour", ["7", "2"]), ("safe", [])]
    assert [(step.label, step.detail) for (step,) in scene(state, 0).choices] == [
        ("🔵3", "**🔵3** (Azure 3) fells 🔵7 🔶2, which wins you 👑 Heroes: −5 honour."),
        ("🔺6", "**🔺6** (Crimson 6) is safe: nobody falls."),
    ]


def test_a_gain_is_said_to_come_from_heroes():
    # Azure 12 costs 12 now. With Azure 7 it draws level, and the two cost 6.
    state = position("A0", "F1", line="A7", losses=["A12", "A1 A2"])
    assert notes(state) == [("+6 honour\nfor Heroes", ["7"])]
    assert "wins you 👑 Heroes" in scene(state, 0).choices[0][0].detail


def test_a_last_choice_gives_its_price_and_warns_that_it_may_change():
    # Each card becomes a Hero, at 3. The opponent has lost nothing in either regiment.
    shown = scene(last_choice("A9 B7 C1 D2", "F1 F2 F3 F4"), 0)
    assert shown.choices[0][0].label == "🔵9 🔶7: −6"
    assert "can still move the Heroes" in shown.warning


def test_the_result_says_which_heroes_the_last_cards_moved():
    # Seat 0 leads Azure 1 to 0, until seat 1 gives up two. Seat 0's Crimson and Dusk were nobody's.
    state = last_choice("C1 D2 E3 E4", "A1 A2 F3 F4", losses=["A12", ""])
    ended = scene(play(play(state, 0, "C1 D2"), 1, "A1 A2"), None)
    # Seat 0 pays 3 each for two new Heroes, and 12 in place of 3 for the Azure 12.
    assert (
        ended.latest
        == ended.events
        == (
            "<seat 0> gave up 🔺1 🟪2 (−15 👑).",
            "<seat 1> gave up 🔵1 🔵2 (−6 👑).",
            "That took 👑 Heroes from <seat 0> 🔵.",
        )
    )


def test_the_result_of_a_duel_shows_the_secret_cards():
    state = last_choice("C1 D2 E3 E4", "A1 A2 F3 F4")
    ended = scene(play(play(state, 0, "C1 D2"), 1, "A1 A2"), None)
    assert ended.news == ("<seat 0> gave up 🔺1 🟪2 (−6 👑).", "<seat 1> gave up 🔵1 🔵2 (−6 👑).")


def test_the_news_says_when_a_rival_takes_the_readers_heroes():
    # Azure is level at one each, until seat 0 loses a second.
    state = play(position("A0", "F1", line="A7", losses=["A1", "A12"]), 0, "A0")
    assert (
        scene(state, 1).news
        == scene(state, None).news
        == (
            "<seat 0> played 🔵0 and lost 🔵7 (−3 👑).",
            "That took 👑 Heroes from <seat 1> 🔵 (−9).",
        )
    )


def test_a_rival_who_only_draws_level_takes_no_heroes():
    state = play(position("A0", "F1", line="A7", losses=["", "A12"]), 0, "A0")
    assert scene(state, 1).news == ("<seat 0> played 🔵0 and lost 🔵7 (−3 👑).",)


def test_a_loss_that_costs_nothing_is_green():
    # Bronze 0 costs its rank, since the opponent keeps the lead in Bronze.
    (step,) = scene(position("A0", "F1", line="B0", losses=["", "B5 B6"]), 0).choices[0]
    assert step.tone is Tone.GOOD


def test_only_a_private_picture_marks_a_side_as_yours():
    state = position("A3", "F1", line=LINE)
    marks = {seat: [each.you for each in scene(state, seat).picture[1].accounts] for seat in (None, 1)}
    assert marks == {None: [False, False], 1: [False, True]}


def test_the_table_says_what_fell_and_why():
    state = play(position("A3", "F1", line=LINE), 0, "A3")
    assert scene(state, None).events == (
        "<seat 0> played 🔵3 and lost 🔵7 (same colour) and 🔶2 (rank 3 or lower): −6 honour.",
    )


def test_the_result_scores_each_regiment_and_names_its_heroes():
    state = last_choice("", "", "", losses=["A9 A11 B4", "A2 B12 B0", "A5 A6 C1"])
    ended = scene(
        state._replace(losses=(troops("A9 A11 B4 B1"), troops("A2 B12 B0 B2"), state.losses[2])), None
    )
    assert ended.position[0] == "<seat 0>: 🔵 −4 (👑 2×2) · 🔶 −5 (1+4)"
    first = ended.picture[0].accounts[0]
    assert ([(each.text, each.bright) for each in first.figures[:2]], first.total) == (
        [("−4", True), ("−5", False)],
        "−9",
    )


def test_each_regiment_can_be_told_by_its_name_emoji_or_shape_without_its_colour():
    assert [len(set(trait)) for trait in zip(*BANNERS, strict=True)] == [6, 6, 6, 6]


def test_the_lobby_promises_no_exact_count_of_cards_because_it_is_rounded():
    offers = HavocOptions.described()["cards"].offers
    assert [offer.help for offer in offers] == ["About 42 cards", "About 60 cards", "About 77 cards"]


def test_a_waiting_hand_has_the_prices_of_the_line_as_it_stands():
    state = position("F1", "A3 C6", line=LINE, losses=["B5 B6", ""])
    waiting = scene(state, 1)
    assert [card.note for card in waiting.hand.row.pieces] == ["−5 honour", "safe"]
    assert ([step.key for step in waiting.ahead], waiting.choices) == (["A3", "C6"], ())
    assert BOX.line_up(RULES.view(state, 1)) == {"A3": 5, "C6": 0}


def test_nothing_can_be_lined_up_for_the_last_choice():
    state = position("A3", "F1", "F2", turn=49, turns=51)
    assert [bool(BOX.line_up(RULES.view(state, seat))) for seat in range(3)] == [False, True, True]
    assert [scene(state, seat).turns_to_wait for seat in (0, 2)] == [2, 1]


@pytest.mark.parametrize(
    ("protection", "cost", "points"), [("full", 9, 5), ("partial", 20, 5), ("none", 21, 4)]
)
def test_the_short_rules_and_their_example_follow_the_protection(protection, cost, points):
    screen = rules_screen(BOX, 0, options=HavocOptions(protection=protection))
    (row,) = BOX.variant(HavocOptions(protection=protection)).example.picture
    assert sum(int(card.rank) for card in row.pieces if card.mark is Mark.FALLEN) == cost
    assert f"costs {cost} honour" in screen.text
    assert screen.text.count("\n- ") == points
    assert ("shield" in screen.text, "Of the rest" in screen.text) == (
        protection != "none",
        protection == "full",
    )
