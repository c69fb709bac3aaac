"""What a game tells the computer players. Each of them sees a view and its legal moves, no more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from games.core.chance import Chance
from games.core.game import Move, Seat, State, View


class Budget(Protocol):
    def spend(self, work: int = 1) -> bool:
        """Counts work that is about to be done, and says whether there is still room for it."""


class OutOfBudget(Exception):
    """Raised from deep in a search, to end it."""


class FixedWork:
    """A budget that ends at the same point on every machine."""

    def __init__(self, work: int) -> None:
        self._left = work

    def spend(self, work: int = 1) -> bool:
        self._left -= work
        return self._left >= 0


@dataclass(frozen=True)
class Strategy(Generic[State, View, Move]):
    """`hard` is the shared search in `games.computer`, unless `search` is given.

    effort: the work that `hard` does for a move in a simulation. The shared search counts playouts.
    playout: what an imagined state is worth to a seat. Without it, `normal` plays the game out.
    search: a search of the game's own, in place of the shared one.
    hint_view: the part of a view that a hint may use, where `hard` remembers more than the table shows.
    worths: what the game's own search makes of each move, in order. Without it, the shared one says.
    winning_chance: turns a worth into a chance of winning, keeping the order. Without it, it is one already.
    """

    easy: Callable[[View, Sequence[Move], Chance], Move]
    normal: Callable[[View, Sequence[Move], Chance], Move]
    effort: int
    playout: Callable[[State, Seat, Chance], float] | None = None
    search: Callable[[View, Sequence[Move], Chance, Budget], Move] | None = None
    hint_view: Callable[[View], View] | None = None
    worths: Callable[[View, Sequence[Move], Chance, Budget], list[float]] | None = None
    winning_chance: Callable[[View, float], float] | None = None
