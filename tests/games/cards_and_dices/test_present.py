from importlib.resources import files

import pytest

from bot.designers.fitting import check_scene
from games.cards_and_dices import BOX
from games.cards_and_dices.present.forecast import forecast
from games.core.picture import Die, Label, Mark
from games.core.playthrough import Playthrough
from games.core.rulebook import messages_in
from games.core.scene import Tone, Variant, code_of, path_of
from tests.games.cards_and_dices.positions import (
    RULES,
    board,
    cards,
    dealt,
    largest_hand,
    legal,
    play,
    position,
    scene,
    unit,
)
from tests.games.playing import check_largest


def steps(state, code):
    """As they are when all but the last have been pressed."""

    def find(picked):
        return next(choice for choice in scene(state, picked=picked).choices if code_of(choice) == code)

    return find(path_of(find(())[:-1]))


def first_buttons(state):
    return list(
        {step.key: f"{step.emoji} {step.label}".strip() for step, *_ in scene(state).choices}.values()
    )


def test_both_boards_are_shown_with_health_in_words_and_in_the_picture():
    shown = scene(position("5h:2 1c", "Ad:60 9c+:14"), None)
    assert shown.position[1:] == ("<seat 0>: 5♥ (2) · 1♣ (1)", "<seat 1>: A♦ (60) · 9♣ (14)")
    assert [[card.gauge for card in row.pieces[:2]] for row in shown.picture] == [
        [(2, 5), (1, 1)],
        [(60, 100), (14, 18)],
    ]


@pytest.mark.parametrize("picked", [(), ("place",), ("attack",), ("attack", "with-1")])
def test_every_step_shows_both_boards_with_the_readers_own_below(picked):
    rows = scene(position("4h 5h", "9c", "3s 8s"), picked=picked).picture[:2]
    assert [(row.seat, row.you) for row in rows] == [(1, False), (0, True)]


def test_placing_and_single_attacks_are_folded_behind_a_button_each():
    state = position("4h 5h", "9c Kc", "3s 8s Qd")
    assert first_buttons(state) == ["Place…", "Other attacks…", "End turn", "⚔️ 9♣", "⚔️ K♣"]


def test_the_only_card_to_place_needs_no_second_press():
    assert [step.label for step in steps(position("4h", "9c", "3s"), "place-3s")] == ["Place 3♠"]


@pytest.mark.parametrize(
    ("code", "counterattack", "detail"),
    [
        ("with-1.at-1", "sure", "**9♣** · A hit scores 4."),
        (
            "with-1.at-2",
            "sure",
            "**Q♣** · A hit scores 4. It strikes back (100%), destroying 4♥ and scoring 4.",
        ),
        (
            "with-1.at-2",
            "roll",
            "**Q♣** · A hit scores 4. It strikes back (8%), destroying 4♥ and scoring 4.",
        ),
        (
            "with-2.at-2",
            "sure",
            "**Q♣** · A hit destroys it and scores 30. It strikes back (100%), scoring 30.",
        ),
    ],
)
def test_an_attack_tells_its_damage_and_its_risk(code, counterattack, detail):
    assert steps(position("4h Ah", "9c Qc", counterattack=counterattack), code)[-1].detail == detail


def test_all_attack_shows_the_odds_of_all_its_cards_together():
    # Both miss 10/36 * 24/36 = 19% of the time. Damage is 1/3 * 30 + 2/3 * 26/36 * 4 = 11.9.
    state = position("4h Ah", "Qc")
    assert steps(state, "all-1")[-1].detail == (
        "**All→Q♣** · 81% to hit, 33% to destroy, ≈11.9 points. 81% to strike back, 72% that you lose a card."
    )
    assert scene(state).picture[0].pieces[0].note == "30/30\n≈12 pts\nrisky"


def test_all_attack_counts_only_the_attacks_that_are_left():
    # Both miss 10/36 * 11/36 = 8% of the time. Damage is (4 * 26 + 3 * 25) / 36 = 5.0.
    step = steps(position("4h 3h Ah", "9c", attacks_left=2), "all-1")[-1]
    assert step.detail == "**All→9♣** · 92% to hit, 0% to destroy, ≈5.0 points."


def test_a_rolled_counterattack_lands_3_times_in_36():
    assert forecast(board("4h"), unit("Kc"), "roll").lose_a_card == pytest.approx(26 / 36 * 3 / 36)


def test_an_attack_that_could_empty_the_attackers_board_says_so():
    aim = steps(position("4h", "Kc"), "with-1.at-1")[-1]
    assert aim.tone is Tone.BAD
    assert "empties your board" in aim.detail
    state = position("4h 3h", "Kc 9c")
    (rush,) = steps(state, "rush-13c")
    # 26/36 * 25/36
    assert "50% that you lose your whole board" in rush.detail
    assert rush.tone is Tone.BAD
    assert scene(state).warning == "Hitting K♣ could empty your board."


def test_a_player_down_to_one_card_is_warned():
    state = position("4h", "7c 2c", "9s")
    assert scene(state).warning == "If your only card falls, you lose."
    assert scene(state, None).warning == "<seat 0> loses if their last card falls."
    assert steps(state, "end")[0].tone is Tone.BAD
    assert not scene(play(state, "place-9s")).warning


def test_a_picked_attacker_is_marked_with_its_targets_and_the_dice_that_it_needs():
    shown = scene(position("4h Jh", "9c 8c"), picked=("attack", "with-2"))
    assert [[card.mark for card in row.pieces[:2]] for row in shown.picture] == [
        [Mark.TARGET, Mark.TARGET],
        [Mark.NONE, Mark.LAST],
    ]
    assert shown.picture[0].pieces[0].note == "9/9\n+9 pts"
    assert shown.prompt == "Choose a target for J♥.\nJ♥ hits on a 6 with a 3 or a 6: 8%."


def test_a_button_that_names_only_the_attacker_opens_its_targets():
    shown = scene(position("4h Jh", "9c 8c"), picked=("with-2",))
    aims = [(path_of(choice), code_of(choice)) for choice in shown.choices if choice[0].key == "with-2"]
    assert aims == [(("with-2", "at-1"), "with-2.at-1"), (("with-2", "at-2"), "with-2.at-2")]
    assert shown.prompt.startswith("Choose a target for J♥.")


def test_the_ace_button_names_the_1_that_it_uses_up():
    assert steps(position("4h", "9c", "1c"), "ace-1c")[-1].label == "1♣ as Ace"


def test_the_tip_explains_a_card_that_was_lost_by_attacking():
    state = play(position("5h 4h", "Kc"), "with-1.at-1", 5, 5)
    assert scene(state).tip == "A J, Q or K struck back, which scores too."


def test_a_turn_of_many_steps_is_told_as_one():
    state = position("5h:2", "Qc 9c", "5d 4s 1h")
    state = play(state, "place-4s ace-1h merge-5d all-1 end", 6, 6, 2, 5, 3, 3)
    assert scene(state, 1).events == (
        "<seat 0> placed 4♠ and A♥. <seat 0> merged 5♦ into 5♥ (health 7). <seat 0> attacked Q♣. "
        "5♥ 🎲6·6 missed. 4♠ 🎲2·5 **hit for 4**. Q♣ struck back and destroyed 4♠ (+4). A♥ 🎲3·3 missed.",
    )
    assert scene(state, 0).news == scene(state, 1).news
    assert scene(state, 0).news == (
        "<seat 0> placed 4♠ A♥. <seat 0> merged into 5♥.",
        "<seat 0> hit Q♣ (+4).",
        "<seat 1> struck back and destroyed 4♠ (+4).",
    )


def test_a_player_comes_back_to_their_own_last_turn_and_the_reply():
    state = play(position("5h", "2c 9c"), "with-1.at-1 end end", 5, 5)
    assert scene(state).news == ("<seat 0> destroyed 2♣ (+2).", "<seat 1> passed.")


def test_a_players_own_dice_stay_beside_those_of_the_reply():
    state = play(position("5h", "2c 9c"), "with-1.at-2 end with-1.at-1 end", 2, 3, 6, 6)
    _, theirs, ours, _ = scene(state).picture
    assert (theirs.seat, theirs.pieces) == (1, (Label("2:", note="0"), Die(6), Die(6)))
    assert (ours.you, ours.pieces) == (True, (Label("5:", True, note="+5"), Die(2), Die(3)))


def test_a_waiting_seat_sees_what_its_own_attacks_would_score():
    # A 4 hits 26 times in 36, for 2.9 on average.
    waiting = scene(position("9c Kc", "4h", "2s", "8d"), 1)
    assert [card.note for card in waiting.picture[0].pieces[:2]] == ["9/9\n≈3 pts", "40/40\n≈3 pts\nrisky"]
    assert [step.label for step in waiting.ahead] == ["Place 8♦", "Other attacks…", "End turn", "9♣", "K♣"]
    assert waiting.tip
    assert not waiting.choices


@pytest.mark.parametrize(("length", "turns_to_wait"), [("short", 0), ("full", 1)])
def test_a_seat_is_not_promised_a_turn_after_the_last(length, turns_to_wait):
    waiting = scene(position("9c", "4h", "2s", "8d", deck="", length=length), 1)
    assert waiting.turns_to_wait == turns_to_wait
    assert bool(waiting.ahead) == bool(turns_to_wait)


def test_each_option_replaces_one_point_of_the_short_page():
    markdown = files(BOX.package).joinpath("rules.md").read_text("utf-8")
    points = list(messages_in(markdown.partition("\n## ")[0]))
    variant = BOX.variant(BOX.options(counterattack="roll", length="short"))
    assert [sum(point.startswith(key) for point in points) for key in variant.instead] == [1, 1]
    assert "rolls a lucky 6 and 4" in variant.example.caption
    assert BOX.variant(BOX.options()) == Variant()


def test_a_rolled_counterattack_is_told_with_its_dice():
    state = play(position("5h", "Kc", counterattack="roll"), "with-1.at-1", 5, 5, 1, 2)
    assert scene(state).events[-1].endswith("**hit for 5**. K♣ 🎲1·2 struck back and missed.")


def test_the_last_picture_shows_the_card_whose_fall_lost_the_game():
    emptied = scene(play(position("5h", "2c"), "with-1.at-1", 5, 5), None).picture[-1]
    assert (emptied.title, emptied.pieces[0].rank, emptied.pieces[0].mark) == (
        "Board emptied",
        "2",
        Mark.FALLEN,
    )


def test_a_turn_that_ends_by_itself_is_explained_unless_it_ended_on_an_attack():
    first_turn = position("5h", "9c", "3s", turn=2, stirred=2, attacks_left=0)
    placed = Playthrough(BOX, 2, bytes(32), first_turn).play(0, "place-3s")
    assert placed.scene(0).news[-1] == "<seat 0> had nothing left to do, so the turn ended."
    attacked = Playthrough(BOX, 2, bytes(32), position("5h", "9c")).play(0, "with-1.at-1")
    assert attacked.forced == (0,)
    assert len(attacked.scene(0).news) == 1


def test_the_headline_counts_down_to_a_standstill():
    assert scene(position("5h", "Kc", "9s", deck="", turn=50, stirred=44)).headline == "1 quiet turn left"


def test_the_largest_hand_offers_every_move_and_is_fanned():
    state = largest_hand()
    shown = scene(state, 1)
    check_scene(shown)
    check_largest(BOX, state)
    assert shown.hand.row.fanned
    # Twenty numbers, three court cards and two Aces.
    assert sum(step.key == "place" for step, *_ in shown.choices) == 25


def test_a_player_who_never_places_again_ends_with_25_cards():
    state, largest = dealt(), 0
    while RULES.to_move(state):
        state = play(state, "end" if "end" in legal(state) else next(iter(legal(state))))
        largest = max(largest, *map(len, state.hands))
    assert largest == 25


@pytest.mark.parametrize(
    ("hand", "fields", "label", "tone"),
    [
        ("9s", {"length": "short", "points": (50, 0)}, "End game: win by 50", Tone.GOOD),
        ("", {"points": (0, 3)}, "End game: lose by 3", Tone.BAD),
        ("9s", {"turn": 50, "stirred": 44}, "End game: draw", Tone.PLAIN),
        ("9s", {"turn": 50, "stirred": 45}, "End turn", Tone.BAD),
    ],
)
def test_the_press_that_ends_the_game_says_so(hand, fields, label, tone):
    (step,) = steps(position("5h", "9c", hand, deck="", **fields), "end")
    assert (step.label, step.tone) == (label, tone)


@pytest.mark.parametrize(
    ("ours", "hand", "their_hand", "possible"),
    [
        ("5h", "9s", "", True),
        ("5h", "9s", "8s", False),
        ("2h 3h 4h 5h", "9s", "", False),
        ("2h 3h 4h", "9s 8s", "", False),
        ("2h 3h 4h 5h", "5d", "", True),
        ("2h 3h 4h", "8s 8c", "", True),
        ("2h 2d 4h 5h", "9s", "", True),
        ("Ah 3h 4h 5h", "1d", "", False),
    ],
)
def test_playing_out_the_last_cards_is_mentioned_only_when_there_is_room(ours, hand, their_hand, possible):
    warning = scene(position(ours, "9c", hand, their_hand, deck="")).warning
    assert warning.startswith("If you play all that you hold") == possible


@pytest.mark.parametrize(("ours", "theirs"), [("5h", "4c"), ("Ah", "Kc"), ("Jh 2h", "Jc")])
def test_an_attack_that_would_empty_only_the_other_board_says_that_it_wins(ours, theirs):
    assert steps(position(ours, theirs), "with-1.at-1")[-1].detail.endswith("destroys it and wins the game.")


@pytest.mark.parametrize(
    ("points", "result", "tone"),
    [
        ((50, 0), "You win on points, by 50.", Tone.GOOD),
        ((0, 0), "The points are level, so you draw.", Tone.PLAIN),
        ((0, 1), "You lose on points, by 1.", Tone.BAD),
    ],
)
def test_an_attack_that_would_empty_both_boards_says_how_the_points_decide(points, result, tone):
    aim = steps(position("Jh", "Jc", points=points), "with-1.at-1")[-1]
    assert aim.detail.endswith(f"**That empties both boards.** {result}")
    assert aim.tone is tone


def test_all_attack_says_when_both_boards_could_be_emptied():
    assert steps(position("4h Jh", "Jc"), "all-1")[-1].detail.endswith("Points decide if theirs goes too.")


@pytest.mark.parametrize(
    ("attacks_left", "still"),
    [(2, "Still to attack: 3♥ 4♥"), (1, "Still to attack: 1 of 3♥ 4♥"), (0, "No attack is left.")],
)
def test_the_table_counts_the_attacks_when_fewer_are_left_than_cards(attacks_left, still):
    state = position("2h 3h 4h", "9c", spent=cards("2h"), attacks_left=attacks_left)
    assert scene(state).position[-1] == still
