"""A game in progress, which is its box, options, seed and moves. The state follows from those."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from games.core.box import AnyBox
from games.core.chance import Chance, TableChance
from games.core.errors import IllegalMove, OffTurn
from games.core.game import Outcome, Seat
from games.core.language import cached_by_language
from games.core.options import GameOptions
from games.core.scene import Path, Scene


class Played(NamedTuple):
    seat: Seat
    code: str


class ForcedMove(NamedTuple):
    before: Any
    seat: Seat
    move: Any


@dataclass(frozen=True, slots=True)
class Playthrough:
    """`moves` holds the chosen moves. Forced ones follow from them.

    `forced_moves` are those since the last chosen move, and `forced` has their seats.
    `decisions` counts each seat's `moves`, so that no press has to.
    """

    box: AnyBox
    players: int
    seed: bytes
    state: Any
    moves: tuple[Played, ...] = ()
    forced: tuple[Seat, ...] = ()
    forced_moves: tuple[ForcedMove, ...] = ()
    decisions: tuple[int, ...] = field(default=(), compare=False)
    _legal: dict[Seat, dict[str, Any]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.decisions or sum(self.decisions) != len(self.moves):
            seats = [seat for seat, _code in self.moves]
            object.__setattr__(self, "decisions", tuple(map(seats.count, range(self.players))))

    def __hash__(self) -> int:
        return hash((self.seed, len(self.moves)))

    @classmethod
    def deal(
        cls, box: AnyBox, options: GameOptions, players: int, seed: bytes, moves: Iterable[Played] = ()
    ) -> "Playthrough":
        box.check_players(players)
        chance = TableChance(seed, 0)
        state, forced = _play_forced(box, box.rules.deal(options, players, chance), chance)
        return cls(box, players, seed, state, (), _seats(forced), forced).after(moves)

    def after(self, moves: Iterable[Played]) -> "Playthrough":
        playthrough = self
        for seat, code in moves:
            playthrough = playthrough.play(seat, code)
        return playthrough

    def play(self, seat: Seat, code: str) -> "Playthrough":
        if seat not in self.to_move:
            raise OffTurn
        legal = self.legal(seat)
        if code not in legal:
            raise IllegalMove
        chance = TableChance(self.seed, len(self.moves) + 1)
        state = self.box.rules.play(self.state, seat, legal[code], chance)
        state, forced = _play_forced(self.box, state, chance)
        moves = (*self.moves, Played(seat, code))
        decisions = (*self.decisions[:seat], self.decisions[seat] + 1, *self.decisions[seat + 1 :])
        return Playthrough(self.box, self.players, self.seed, state, moves, _seats(forced), forced, decisions)

    def expand(self, seat: Seat, shortcut: str) -> list[str]:
        """The codes of the ordinary moves that a shortcut makes. They never go past the seat's turn."""
        rules, next_move = self.box.rules, self.box.shortcut
        position, codes = self, []
        while next_move and seat in position.to_move and position.turn == self.turn:
            move = next_move(shortcut, position.view(seat), tuple(position.legal(seat).values()))
            if move is None:
                break
            codes.append(rules.code(move))
            position = position.play(seat, codes[-1])
        return codes

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.box.rules.to_move(self.state)

    @property
    def turn(self) -> int:
        return self.box.rules.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.box.rules.outcome(self.state)

    def legal(self, seat: Seat) -> dict[str, Any]:
        """The seat's moves, by code. They are kept, because showing a hand and making its move both ask."""
        if seat not in self._legal:
            rules = self.box.rules
            self._legal[seat] = {rules.code(move): move for move in rules.moves(self.state, seat)}
        return dict(self._legal[seat])

    def decision(self, seat: Seat) -> int:
        """How many moves the seat has chosen. Another seat's move does not change it."""
        return self.decisions[seat]

    def view(self, seat: Seat | None) -> Any:
        return self.box.rules.view(self.state, seat)

    def fair_view(self, seat: Seat) -> Any:
        """As much of the seat's view as a hint or a review may use."""
        narrow = self.box.strategy.hint_view
        return narrow(self.view(seat)) if narrow else self.view(seat)

    def scene(self, seat: Seat | None, picked: Path = ()) -> Scene:
        return self._scene(seat, picked)

    # One move asks for the same scene several times.
    @cached_by_language(256)
    def _scene(self, seat: Seat | None, picked: Path) -> Scene:
        moves = () if seat is None else tuple(self.legal(seat).values())
        scene = self.box.present(self.view(seat), moves, picked)
        tell, rules = self.box.tell_forced, self.box.rules
        if not (tell and self.forced_moves):
            return scene
        told = {
            tell(rules.view(before, None), mover, move): mover for before, mover, move in self.forced_moves
        }
        told.pop("", None)
        # Only someone whose own move was made for them needs it on the lean screen.
        own = (sentence for sentence, mover in told.items() if mover == seat)
        return replace(scene, events=(*scene.events, *told), news=(*scene.latest, *own))


def _seats(forced: tuple[ForcedMove, ...]) -> tuple[Seat, ...]:
    return tuple([each.seat for each in forced])


def _play_forced(box: AnyBox, state: Any, chance: Chance) -> tuple[Any, tuple[ForcedMove, ...]]:
    rules = box.rules
    forced: list[ForcedMove] = []
    while seats := [seat for seat in rules.to_move(state) if rules.forced(state, seat)]:
        (move,) = rules.moves(state, seats[0])
        forced.append(ForcedMove(state, seats[0], move))
        state = rules.play(state, seats[0], move, chance)
    return state, tuple(forced)
