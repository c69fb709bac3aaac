"""Each claim of the lesson, worked out by hand."""

import pytest

from games.computer.lessons import moves_of, played, start_of
from games.core.picture import Mark
from games.sword_shield import BOX
from games.sword_shield.rules.cards import card_code
from tests.games.sword_shield.positions import legal, orbs, play

# For each exercise on the grid, by the cell that is pressed: every held domain afterwards, the card that is
# taken, and who moves next. The right answer comes first.
CLAIMS = [
    {"C1": ("B1:0↻", "sw0", 1), "A1": ("A1:0↺", "sw1", 1), "A2": ("A2:0↺", "sw0", 1)},
    {"C2": ("B1:0↺", "sh1", 1), "A1": ("A1:0↻", "sh3", 1), "B1": ("B1:0↻", "sh1", 1)},
    {"B2": ("A1:0↺ A2:0↻", "sw4", 1), "A1": ("A1:0↻", "sw4", 1), "A3": ("A2:0↺", "sw3", 1)},
    {"A2": ("A1:0↺", "sw2", 1), "A1": ("", "sw3", 1), "B2": ("A1:1↻ A2:0↻ B2:0↺", "sw0", 1)},
    {"C3": ("A1:1↻", "sh0", 1), "C2": ("A1:1↻", "sh2", 1), "B3": ("A1:1↻", "sh1", 1)},
    {"A2": ("A1:0↻", "sh3", 0), "A1": ("", "sw4", 1), "B1": ("", "sh0", 1)},
    {"A2": ("A1:0↻ B2:1↺", "sh3", 0), "A1": ("B2:1↺", "sw2", 1), "B1": ("A1:0↺ B2:1↺", "sh2", 0)},
]
*ON_THE_GRID, BATTLE = BOX.lesson


def held(state):
    return " ".join(f"{name}:{orb.seat}{'↻' if orb.clockwise else '↺'}" for name, orb in orbs(state).items())


def after(exercise, cell):
    (code,) = (code for code in moves_of(BOX, exercise) if code.endswith(cell))
    return played(BOX, exercise, code)


@pytest.mark.parametrize(("exercise", "claims"), list(zip(ON_THE_GRID, CLAIMS, strict=True)))
def test_every_trade_does_what_the_lesson_says(exercise, claims):
    assert {code[-2:] for code in moves_of(BOX, exercise)} == set(claims)
    assert [code[-2:] for code in exercise.answers] == list(claims)[:1]
    for cell, (domains, taken, mover) in claims.items():
        state = after(exercise, cell).state
        assert (held(state), state.claiming.mover) == (domains, mover)
        assert taken in map(card_code, state.claiming.hands[0])


@pytest.mark.parametrize(
    ("number", "cell", "sequence"),
    [(0, "C1", "1-2-3-4 ↻"), (0, "A1", "0-1-2-3 ↺"), (0, "A2", "0-1-3-3 ↺"), (1, "C2", "0-1-3-4 ↺")],
)
def test_the_news_spells_out_the_order_that_a_strike_made(number, cell, sequence):
    assert sequence in after(BOX.lesson[number], cell).scene(0).latest[0]


def test_only_the_fetched_three_can_capture_at_b3():
    def owners(state):
        strikes = [code for code in legal(state) if code.startswith("strike") and code.endswith("B3")]
        return {code: orbs(play(state, code)).get("B2") for code in strikes}

    exercise = BOX.lesson[6]
    assert owners(exercise.state) == {}
    assert owners(after(exercise, "A2").state) == {"strike-sh3.B3": (0, True)}
    assert (0, True) not in owners(after(exercise, "B1").state).values()


def test_the_battle_is_won_by_destroying_the_higher_attack():
    armies = [[fighter.kind for fighter in army] for army in BATTLE.state.battle.armies]
    assert armies == [[(4, 5, None), (0, 3, None)], [(6, 3, None), (3, 0, None)]]
    scores = {code: played(BOX, BATTLE, code).outcome.scores for code in moves_of(BOX, BATTLE)}
    assert (scores, BATTLE.answers) == ({"destroy-B2": (2, 0), "destroy-A2": (0, 1)}, ("destroy-B2",))


@pytest.mark.parametrize("exercise", ON_THE_GRID)
def test_a_corner_is_shown_with_no_figure_to_give_the_answer_away(exercise):
    scene = BOX.present(start_of(BOX, exercise).view(0), tuple(moves_of(BOX, exercise).values()), ())
    (grid,) = scene.picture
    cards = [card for row in grid.cells for card in row]
    assert (len(cards), sum(card.mark is Mark.TARGET for card in cards)) == (9, 3)
    assert len(grid.lit) + len(grid.orbs) == 4 and not any(card.note for card in cards)
    assert [step.label[1:-2] for (step,) in scene.choices] == [" on "] * 3
