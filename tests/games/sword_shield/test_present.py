import pytest

from games.core.picture import Mark, Orb
from games.core.scene import code_of, path_of
from games.sword_shield.present import example
from games.sword_shield.present.narration import tell_forced
from tests.games.sword_shield.positions import (
    BLUE_ANTICLOCKWISE,
    BLUE_CLOCKWISE,
    DOMAINS,
    GOLD_CLOCKWISE,
    RULES,
    battle,
    legal,
    orbs,
    play,
    position,
    scene,
)

CAPTURE = position("w1 w2 / w3 w3", gold="w4 w4", orbs={"A1": BLUE_CLOCKWISE})
OWN = position("w0 w1 / h3 h2", gold="w2 h1", orbs={"A1": GOLD_CLOCKWISE})


def choice(state, code):
    return next(each for each in scene(state, 0).choices if code_of(each) == code)


def labels(state, code):
    return [step.label for step in choice(state, code)]


def marked(grid, mark):
    return [
        f"{'ABCDEF'[x]}{y + 1}"
        for y, row in enumerate(grid.cells)
        for x, c in enumerate(row)
        if c.mark is mark
    ]


def test_a_strike_shows_its_card_and_cell_on_its_button():
    # At B2, 1 2 4 3 is broken, while 2 4 4 4, 3 4 4 4 and 4 4 4 4 are claimed.
    (step,) = choice(CAPTURE, "strike-sw4.B2")
    assert (step.emoji, step.label) == ("⚔️", "4 on B2")
    assert step.detail == (
        "⚔️4 on B2 takes ⚔️3: 3 domains claimed (2-4-4-4 ↻, 3-4-4-4 ↻, 4-4-4-4 ↻), 1 of <seat 1>'s broken."
    )
    # B1 captures one, which counts two, and claims one.
    (grid,) = scene(CAPTURE, 0).picture
    assert (grid.cells[1][1].note, grid.cells[0][1].note) == ("+4", "+3")
    assert grid.lit == ((0, 0), (1, 0), (0, 1), (1, 1))


def test_strikes_come_a_few_at_a_time_best_first_and_the_picture_marks_just_those():
    # A 0 among 4s claims every domain at its cell: 4 at the 16 inner cells, 2 at the 16 edges, 1 at a corner.
    state = position("", gold="h0 w1")
    gains = []
    for page, size in enumerate((3, 5, 5, 5, 5, 5, 5, 3)):
        shown = scene(state, 0, *["m"] * page)
        steps = [each[-1] for each in shown.choices if len(each) == page + 1]
        assert len(steps) == size
        assert sorted(marked(shown.picture[0], Mark.TARGET)) == sorted(step.key for step in steps)
        cells = shown.picture[0].cells
        gains += [cells[int(step.key[1]) - 1]["ABCDEF".index(step.key[0])].note for step in steps]
    assert gains == ["+4"] * 16 + ["+2"] * 16 + ["+1"] * 4


def test_two_cards_that_strike_one_cell_are_never_offered_together():
    state = position("w1", gold="w2 w3")
    assert path_of(choice(state, "strike-sw2.A1")) == ("A1",)
    assert path_of(choice(state, "strike-sw3.A1")) == ("m", "A1")


@pytest.mark.parametrize(
    ("state", "half", "endings", "question"),
    [
        (position("w1", gold="w2 w3"), "strike-sw3", ["A1"], "Strike a cell"),
        (OWN, "exchange-sh1", ["A1", "A2", "B1", "B2"], "Exchange 🛡️1 for which card?"),
        (battle("5/0 4/4-Fury", "2/4 1/7"), "skill-B1", ["destroy-A4", "destroy-B4"], "Whom does Bear"),
    ],
)
def test_a_button_that_names_half_a_code_opens_its_endings(state, half, endings, question):
    shown = scene(state, 0, half)
    assert sorted(map(path_of, shown.choices)) == [(half, ending) for ending in endings]
    assert shown.prompt.startswith(question)


def test_the_first_tip_explains_the_figures_on_the_grid():
    assert scene(position("w1", gold="w2 w2"), 0).tip.endswith("A marked cell shows what striking it gains.")


def test_the_news_names_a_skill_that_the_rival_spent():
    state = play(battle("5/9 1/5 0/9", "3/4-Fury 1/1"), "destroy-B4", "skill-A4.destroy-B1")
    assert scene(state, 0).news == (
        "<seat 0> destroyed Quail. ⚔️5 beat 🛡️1.",
        "<seat 1> destroyed Bear with Fury. ⚔️6 beat 🛡️5.",
    )


def test_an_exchange_says_what_it_takes_or_loses():
    assert labels(OWN, "exchange-sw2.B1") == ["Exchange", "sword 2", "1 at B1"]
    assert choice(OWN, "exchange-sw2.B1")[-1].emoji == "⚔️"
    assert choice(OWN, "exchange-sw2.B1")[-1].detail == "B1 takes ⚔️1."
    assert labels(OWN, "exchange-sw2.A1")[-1] == "0 at A1: −1"
    assert scene(OWN, 0, "exchange", "sw2").prompt.endswith("You keep your turn, unless you lose a domain.")


def test_the_picture_marks_where_the_picked_card_may_go():
    (grid,) = scene(OWN, 0, "exchange", "sh1").picture
    assert marked(grid, Mark.TARGET) == ["A1", "B1", "A2", "B2"]
    assert [card.mark for card in grid.holdings[0].cards] == [Mark.NONE, Mark.LAST]


@pytest.mark.parametrize(("seat", "you"), [(0, [True, False]), (1, [False, True]), (None, [False, False])])
def test_the_picture_counts_domains_and_marks_the_reader(seat, you):
    holdings = scene(OWN, seat).picture[0].holdings
    assert [(each.score.text, each.score.note) for each in holdings] == [("1", "domain"), ("0", "domains")]
    assert [each.you for each in holdings] == you


def test_the_picture_marks_the_last_turn_and_the_orb_that_it_broke():
    (grid,) = scene(play(OWN, "exchange-sw2.A1")).picture
    assert marked(grid, Mark.LAST) == ["A1"]
    assert grid.orbs == (Orb(0, 0, 0, True, Mark.FALLEN),)


def test_the_grid_and_its_orbs_can_be_read_as_text():
    assert scene(OWN).position[0].splitlines()[1:6] == [
        "   A   B   C   D   E   F",
        "1 †0  †1  [4] [4] [4] [4]",
        "     ○↻  ·   ·   ·   ·",
        "2 [3] [2] [4] [4] [4] [4]",
        "3 [4] [4] [4] [4] [4] [4]",
    ]


def test_the_words_say_whose_each_orb_is():
    assert scene(OWN).position[1].endswith("`○` <seat 0>'s domain · `■` <seat 1>'s domain")
    assert "You: 1 domain. Your rival: 0 domains." in scene(OWN, 0).alt
    assert "Your rival: 1 domain. You: 0 domains." in scene(OWN, 1).alt
    assert "First player: 1 domain. Second player: 0 domains." in scene(OWN).alt


def test_the_news_tells_the_rival_that_exchanges_came_before_a_strike():
    state = play(OWN, "exchange-sh1.A1", "exchange-sw2.B2", "strike-sw0.B1")
    changes = "B1: 1 domain claimed, 1 of <seat 0>'s broken."
    assert scene(state, 1).news == (f"<seat 0> exchanged, then struck {changes}",)
    assert scene(state, 0).news == (f"<seat 0> struck {changes}",)


def test_a_seat_that_waits_has_a_tip_and_the_kinds_of_move_that_it_may_expect():
    first, second = scene(play(CAPTURE, "strike-sw4.B2"), 0), scene(position("", turns_left=38), 1)
    assert first.tip.startswith("Your domains are marked with circles.")
    assert second.tip.startswith("Your domains have square markers.")
    assert [step.label for step in first.ahead] == ["Strike", "Swap", "Exchange"]
    assert [step.label for step in second.ahead] == ["Strike", "Swap"]


@pytest.mark.parametrize(
    ("state", "turns_to_wait"),
    [
        (position("", options={"battle": False}, turns_left=2), 1),
        (position("", options={"battle": False}, turns_left=1), 0),
        (position("", turns_left=1), 1),
        (battle("5/3", "4/1 0/9"), 1),
        (battle("5/4", "4/1 0/9"), 0),
    ],
)
def test_a_seat_with_no_move_to_come_is_not_told_that_it_is_next(state, turns_to_wait):
    assert scene(state, 1).turns_to_wait == turns_to_wait


def test_a_turn_of_many_moves_is_told_as_one():
    assert scene(play(OWN, "exchange-sh1.A1", "exchange-sw2.B2", "strike-sw0.B1")).events == (
        "<seat 0> exchanged at A1 and B2. <seat 0> struck ⚔️1 at B1 with ⚔️0: "
        "1 domain claimed (0-2-4-4 ↺), 1 of <seat 0>'s broken.",
    )


def test_the_news_tells_a_strike_and_the_pass_that_followed():
    state = play(position("w1", gold="w2 w2"), "strike-sw2.A1", "pass")
    assert scene(state, 0).news == ("<seat 0> struck A1: 1 domain claimed.", "<seat 1> had to pass.")


def test_the_table_says_why_an_exchange_ended_the_turn():
    shown = scene(play(OWN, "exchange-sw2.A1"))
    assert shown.events == ("<seat 0> exchanged at A1. That cost them 1 domain and the turn.",)
    assert shown.news == ("<seat 0> exchanged for ⚔️0 at A1. That cost them 1 domain and the turn.",)


def test_the_table_warns_of_the_battle_and_says_why_it_began():
    state = play(position("", orbs={"A1": GOLD_CLOCKWISE, "E5": BLUE_CLOCKWISE}), "pass")
    assert scene(state).warning == "Another pass closes the grid."
    assert scene(play(state, "pass")).events[-1] == (
        "The grid closed: both players passed. Each domain became a character. "
        "<seat 0> began, as on the grid."
    )


def test_a_forced_trade_is_named():
    state = position("w1", gold="w2 w2")
    (move,) = legal(state).values()
    assert tell_forced(RULES.view(state, None), 0, move) == "<seat 0> had only one move: ⚔️2 to A1."


def test_a_skill_shows_its_sum_and_warns_when_it_is_wasted():
    *_, (_, spend, needed), (*_, wasted) = scene(battle("5/0 4/4-Fury", "2/4 1/7"), 0).choices
    assert (spend.label, needed.label, wasted.label) == ("Bear's Fury", "Quail", "Puma: a waste")
    assert needed.detail == "Quail 1/7: ⚔️8 beats 🛡️7."
    assert wasted.detail == "Puma 2/4: ⚔️8 beats 🛡️4. It would fall without the skill."


def test_a_skill_is_explained_in_the_picture_that_first_names_it():
    *_, captions = scene(battle("5/0 4/4-Fury", "2/4 0/7-Bash")).picture
    assert [(each.text, each.note) for each in captions.pieces] == [
        ("Fury", "attack ×2"),
        ("Bash", "hits with defence"),
    ]
    assert "Fury" not in str(scene(CAPTURE, 0))


def test_the_final_grid_is_in_the_details_of_the_battle():
    shown = scene(battle("5/0", "2/4"), 0)
    assert shown.details_picture[0].orbs == (Orb(0, 0, 0, True), Orb(0, 3, 1, True))
    assert shown.position[0].splitlines()[3] == "     ○↻  ·   ·   ·   ·"


def test_a_player_who_could_only_pass_is_told_of_every_loss():
    kills = [code for cell in ("A4", "B4", "C4", "D4") for code in (f"destroy-{cell}", "pass")]
    state = play(battle("9/9", "4/1 3/1 2/1 1/1 0/1"), *kills, "destroy-E4")
    assert scene(state, 1).events == (
        "<seat 0> destroyed Puma and Quail.",
        "<seat 0> destroyed Ram with Ape. ⚔️9 beat 🛡️1.",
        "<seat 0> destroyed Seal with Ape. ⚔️9 beat 🛡️1.",
        "<seat 0> destroyed Toad with Ape. ⚔️9 beat 🛡️1.",
        "<seat 1> can destroy nobody, and passes.",
    )
    assert scene(state, 1).news == (
        "<seat 0> destroyed 5 enemies.",
        "<seat 1> can destroy nobody, and passes.",
    )


def test_the_result_shows_the_tie_break():
    state = play(battle("2/5", "1/1 1/6"), "destroy-A4", "pass", "pass")
    assert scene(state).position[-2:] == (
        "**Survivors**: <seat 0> 1 · <seat 1> 1",
        "**Domains**: <seat 0> 1 · <seat 1> 2",
    )
    assert scene(state).news[-1] == "Neither side could destroy any more."


def test_the_example_is_what_the_rules_would_do():
    state = play(position("w4 h3 h1 w0 h4 w1 / h0 w2 h4 w3 w0 h2 ", gold="w2 w2"), "strike-sw2.D1")
    assert orbs(state) == {"C1": GOLD_CLOCKWISE}
    assert example().picture[0].cells == scene(state).picture[0].cells[:2]


def test_a_skill_that_could_only_be_wasted_says_so_and_comes_last():
    # Ape destroys the defence of 4 unaided. Fury reaches no further, but Bash reaches the 9.
    choices = scene(battle("6/0 4/4-Fury 0/12-Bash", "2/4 1/9"), 0).choices
    assert [step.label for step in choices[0]] == ["Puma"]
    assert list(dict.fromkeys(each[1].label for each in choices[1:])) == [
        "Crow's Bash",
        "Bear's Fury: a waste",
    ]


@pytest.mark.parametrize(
    ("turns_left", "passes", "free", "warning"),
    [
        (3, 0, 5, ""),
        (3, 0, 4, "4 free domains until the grid closes."),
        (3, 0, 1, "1 free domain until the grid closes."),
        (2, 0, 5, "Each side has one turn left, at most."),
        (2, 1, 5, "Another pass closes the grid."),
        (1, 1, 1, "This is the last turn on the grid."),
    ],
)
def test_the_table_warns_of_the_nearest_way_that_the_grid_could_close(turns_left, passes, free, warning):
    held = dict.fromkeys(DOMAINS[free:], BLUE_CLOCKWISE)
    state = position("", orbs=held, options={"battle": False}, turns_left=turns_left, passes=passes)
    assert scene(state).warning == warning


def test_a_pass_says_when_it_closes_the_grid():
    assert labels(position(""), "pass") == ["Pass"]
    assert labels(position("", passes=1), "pass") == ["Pass and begin the battle"]
    assert labels(position("", options={"battle": False}, turns_left=1), "pass") == ["Pass and end the game"]


@pytest.mark.parametrize(
    ("held", "gain"),
    [
        ({}, "+2"),
        ({"B1": BLUE_ANTICLOCKWISE}, "+3"),
        ({"B1": BLUE_ANTICLOCKWISE, "A2": BLUE_CLOCKWISE}, "+3"),
    ],
)
def test_a_strikes_gain_counts_the_domain_that_it_loses(held, gain):
    # A 4 at B2 leaves A1 as 1 2 4 3, no sequence, and B1 as 2 3 4 4, clockwise only.
    # A2 becomes 3 4 4 4, or with a 0 at B3 the broken 3 4 0 4.
    corner = f"w1 w2 w3 / w3 w3 h4 / h4 {'h0' if 'A2' in held else 'h4'}"
    state = position(corner, gold="w4 w4", orbs={"A1": GOLD_CLOCKWISE} | held, options={"battle": False})
    assert scene(state, 0, *path_of(choice(state, "strike-sw4.B2"))[:-1]).picture[0].cells[1][1].note == gain
    assert choice(state, "strike-sw4.B2")[0].detail.endswith("1 of <seat 0>'s broken.")
