"""For a search that values every move, and for turning its values into chances of winning."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import log, tanh

from games.core.game import Move
from games.core.strategy import Budget, OutOfBudget


class _Unlimited:
    def spend(self, work: int = 1) -> bool:
        return True


UNLIMITED: Budget = _Unlimited()


def deepened(
    moves: Sequence[Move],
    judge_at: Callable[[int, Budget], Callable[[Move], float]],
    depths: Iterable[int],
    kept: int,
    budget: Budget,
) -> list[float]:
    """Judges every move at the first depth, free of the budget, and the `kept` best at each further one.

    A pass that is cut short does not count. A move that is left behind keeps its distance from the best.
    """
    first, *further = depths
    judge = judge_at(first, UNLIMITED)
    worths = {move: judge(move) for move in moves}
    leaders = sorted(moves, key=worths.__getitem__, reverse=True)[:kept]
    with suppress(OutOfBudget):
        for depth in further:
            judge = judge_at(depth, budget)
            deeper = {move: judge(move) for move in leaders}
            shift = max(deeper.values()) - max(worths.values())
            worths = {move: deeper.get(move, worth + shift) for move, worth in worths.items()}
    return [worths[move] for move in moves]


def chance_from(edge: float) -> float:
    """The chance that has these log-odds."""
    return (1 + tanh(edge / 2)) / 2


def corrected(estimate: float, trust: float, bias: float = 0) -> float:
    """A rough chance with its log-odds multiplied by `trust`, and `bias` added. Certainties stay so."""
    if estimate <= 0:
        return 0.0
    if estimate >= 1:
        return 1.0
    return chance_from(trust * log(estimate / (1 - estimate)) + bias)
