"""Alpha-beta with iterative deepening, over any tree in which two sides take turns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from math import inf
from typing import Generic, Protocol, TypeVar

from games.core.strategy import OutOfBudget


class Node(Protocol):
    @property
    def over(self) -> bool: ...


Position = TypeVar("Position", bound=Node)


class Tree(Protocol[Position]):
    def successors(self, position: Position) -> Iterable[Position]:
        """The positions one turn on, the most promising first."""

    def worth(self, position: Position) -> float:
        """To the side whose turn it is."""


class Deepening(Generic[Position]):
    def __init__(self, tree: Tree[Position]) -> None:
        self._tree = tree
        self._saw_every_end = False

    def best(self, candidates: Sequence[Position]) -> int:
        """Which of the positions is best to hand to the other side. With no budget, the first."""
        order = list(range(len(candidates)))
        best = 0
        with suppress(OutOfBudget):
            for depth in count():
                self._saw_every_end = True
                worths: dict[int, float] = {}
                alpha = -inf
                # The best so far goes first, so that a round which is cut short still counts.
                for candidate in order:
                    worths[candidate] = -self._negamax(candidates[candidate], depth, -inf, -alpha)
                    if worths[candidate] > alpha:
                        best, alpha = candidate, worths[candidate]
                if self._saw_every_end:
                    break
                order.sort(key=worths.__getitem__, reverse=True)
        return best

    def handing_over(self, position: Position, depth: int) -> float:
        """What the position is worth to the side that has just moved. It is exact, and not a bound."""
        return -self._negamax(position, depth, -inf, inf)

    def _negamax(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        if position.over:
            return self._tree.worth(position)
        if not depth:
            self._saw_every_end = False
            return self._tree.worth(position)
        best = -inf
        for successor in self._tree.successors(position):
            best = max(best, -self._negamax(successor, depth - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best
