"""What the rules of a game must provide."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from games.core.chance import Chance

Seat = int

# A game that is longer than this is taken never to end.
MOST_MOVES = 20_000

Options_contra = TypeVar("Options_contra", contravariant=True)
State = TypeVar("State")
View = TypeVar("View")
Move = TypeVar("Move")


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a table ended, by seat. Places count from 1, and may be shared.

    `score_name` is for a game whose options decide what the scores count.
    """

    places: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str
    score_name: str = ""

    @property
    def winners(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Places for merits of which more is better. Equal merits share a place: 1, 1, 3."""
    ascending = sorted(merits)
    return tuple(1 + len(merits) - bisect_right(ascending, merit) for merit in merits)


class Game(Protocol[Options_contra, State, View, Move]):
    def deal(self, options: Options_contra, players: int, chance: Chance) -> State: ...

    def to_move(self, state: State) -> tuple[Seat, ...]:
        """Several seats when they choose at once, and none when the game is over."""

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        """The legal moves, which are none for a seat that is not to move."""

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        """The state after a legal move. `state` itself is never changed."""

    def view(self, state: State, seat: Seat | None) -> View:
        """What `seat` may know. None is a spectator."""

    def outcome(self, state: State) -> Outcome | None: ...

    def imagine(self, view: View, chance: Chance) -> State:
        """A state that fits the view, with all that is hidden dealt at random."""

    def code(self, move: Move) -> str:
        """The move's lasting name: the keys of its steps joined by dots, such as `s3.C4`."""

    def turn(self, state: State) -> int:
        """A number that rises whenever a turn begins. One clock and one ping cover a turn's moves."""

    def forced(self, state: State, seat: Seat) -> bool:
        """Whether a seat that is to move has just one move, and a spectator could tell."""
