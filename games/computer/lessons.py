"""Plays the exercises of a lesson."""

from typing import Any

from games.core.box import AnyBox
from games.core.chance import FastChance
from games.core.lesson import LEARNER, RIVAL, Exercise
from games.core.playthrough import Playthrough


def start_of(box: AnyBox, exercise: Exercise) -> Playthrough:
    return Playthrough(box, 2, exercise.luck.to_bytes(32), exercise.state)


def moves_of(box: AnyBox, exercise: Exercise) -> dict[str, Any]:
    legal = start_of(box, exercise).legal(LEARNER)
    return {code: move for code, move in legal.items() if code in (exercise.offered or legal)}


def played(box: AnyBox, exercise: Exercise, code: str) -> Playthrough:
    play = start_of(box, exercise).play(LEARNER, code)
    for _reply in range(exercise.replies):
        if moves := list(play.legal(RIVAL).values()):
            reply = box.strategy.normal(play.view(RIVAL), moves, FastChance(exercise.luck))
            play = play.play(RIVAL, box.rules.code(reply))
    return play
