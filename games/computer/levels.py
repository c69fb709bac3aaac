from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import Any

from games.computer.search import search
from games.core.box import Box
from games.core.chance import Chance
from games.core.errors import UnknownLevel
from games.core.game import Move, Seat, View
from games.core.strategy import Budget, FixedWork
from games.core.words import folded, listed, quoted


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


TABLE_LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)


def next_level(level: Level) -> Level | None:
    return dict(pairwise(Level)).get(level)


def find_level(typed: str) -> Level:
    try:
        return Level(folded(typed))
    except ValueError:
        raise UnknownLevel(f"There is no level {quoted(typed)}. Choose {listed(Level, 'or')}.") from None


def choose(
    box: Box[Any, View, Move],
    level: Level,
    seat: Seat,
    view: View,
    moves: Sequence[Move],
    chance: Chance,
    budget: Budget | None = None,
) -> Move:
    """A computer's move. Without a budget, `hard` does the game's fixed amount of work."""
    strategy = box.strategy
    if level is Level.RANDOM or len(moves) == 1:
        return chance.pick(moves)
    if level is Level.EASY:
        return strategy.easy(view, moves, chance)
    if level is Level.NORMAL:
        return strategy.normal(view, moves, chance)
    budget = budget or FixedWork(strategy.effort)
    if strategy.search:
        return strategy.search(view, moves, chance, budget)
    return search(box, seat, view, moves, chance, budget)
