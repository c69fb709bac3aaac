"""What a game tells hints and reviews about its moves. All of it comes from the player's own view."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from games.core.game import Move, View
from games.core.picture import Picture


class Reason(NamedTuple):
    """`sentence` is whole, and calls the better move "it". Of two reasons, the one of more `weight` is given.

    `kind` names what it claims, for tests and benchmarks.
    """

    kind: str
    sentence: str
    weight: float = 0


@dataclass(frozen=True)
class Coach(Generic[View, Move]):
    """words: a move as a phrase that follows "Try", such as "playing 🔵9".
    reasons: given a better move and another, each thing that is good about the first and is not equally true
        of the second. It runs on the event loop, so it does not search.
    picture: the position, with a gold ring (`Mark.LAST`) on the first move and a dashed one (`Mark.TARGET`)
        on the second.
    """

    words: Callable[[View, Move], str]
    reasons: Callable[[View, Move, Move], Iterable[Reason]]
    picture: Callable[[View, Move, Move], Picture]

    def why(self, view: View, better: Move, other: Move) -> Reason | None:
        return max(self.reasons(view, better, other), key=lambda reason: reason.weight, default=None)
