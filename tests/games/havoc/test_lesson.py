"""Each claim of the lesson, worked out by hand."""

import pytest

from games.computer.lessons import moves_of, played
from games.havoc import BOX
from games.havoc.rules.scoring import honours
from tests.games.havoc.positions import troops

# For each exercise: what each move loses, and the learner's honour afterwards.
CLAIMS = [
    {"A0": ("A7", -7), "E4": ("", 0)},
    {"A2": ("C2 B1", -3), "A3": ("C2", -2), "A4": ("", 0)},
    {"A2": ("A9", -9), "C2": ("C8", -8), "E2": ("", 0)},
    {"E2": ("", 0), "E3": ("B3", -3), "E4": ("B3", -3)},
    {"C3": ("C5", -9), "E6": ("", -20)},
    {
        "A1-B8": ("A1 B8", -15),
        "A1-C10": ("A1 C10", -17),
        "A1-E12": ("A1 E12", -10),
        "B8-C10": ("B8 C10", -24),
        "B8-E12": ("B8 E12", -17),
        "C10-E12": ("C10 E12", -19),
    },
    {"A2": ("", 0), "C12": ("", 0)},
]


@pytest.mark.parametrize(("exercise", "claims"), list(zip(BOX.lesson, CLAIMS, strict=True)))
def test_every_move_does_what_the_lesson_says(exercise, claims):
    assert set(moves_of(BOX, exercise)) == set(claims)
    for code, (lost, honour) in claims.items():
        losses = played(BOX, exercise, code).state.losses
        assert (losses[0], honours(losses)[0]) == (exercise.state.losses[0] + troops(lost), honour)
    best = max(honour for _lost, honour in claims.values())
    if exercise is not BOX.lesson[-1]:
        assert set(exercise.answers) == {code for code, (_lost, honour) in claims.items() if honour == best}
