"""Every move's chance of winning, as the search that plays for `hard` sees it."""

from collections.abc import Sequence
from typing import Any

from games.computer.search import sampled_worths
from games.core.box import Box
from games.core.chance import Chance
from games.core.game import Move, Seat, View
from games.core.strategy import Budget, FixedWork


def chances(
    box: Box[Any, View, Move],
    seat: Seat,
    view: View,
    moves: Sequence[Move],
    chance: Chance,
    budget: Budget | None = None,
) -> list[float]:
    """The seat's chance of winning after each move, in order. A shared first place counts as its share.

    `moves` may be just some of the legal ones, which then get all the work. Every move is looked at once,
    however small the budget. Without a budget, the search does the game's fixed amount of work.
    """
    if not moves:
        return []
    strategy = box.strategy
    budget = budget or FixedWork(strategy.effort)
    if strategy.worths:
        worths = strategy.worths(view, moves, chance, budget)
    else:
        worths = sampled_worths(box, seat, view, moves, chance, budget)
    if strategy.winning_chance:
        return [strategy.winning_chance(view, worth) for worth in worths]
    return worths
