"""Computers against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from games.computer.levels import Level, choose
from games.core.box import AnyBox
from games.core.chance import FastChance
from games.core.errors import Endless
from games.core.game import MOST_MOVES
from games.core.options import GameOptions
from games.core.strategy import FixedWork


class Finish(NamedTuple):
    """One game's end, by player and not by seat."""

    moves: int
    places: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Contest:
    """`effort` multiplies the work of a search."""

    options: GameOptions
    levels: Sequence[Level]
    seed: str
    rotate: bool = False
    effort: float = 1

    def play(self, box: AnyBox, number: int) -> Finish:
        *decisions, end = self.positions(box, number)
        outcome, seats = box.rules.outcome(end), self._seats(number)
        assert outcome is not None
        return Finish(
            len(decisions),
            tuple(outcome.places[seat] for seat in seats),
            tuple(outcome.scores[seat] for seat in seats),
        )

    def positions(self, box: AnyBox, number: int) -> list[Any]:
        """One game's states, from the deal to the end. The first seat that is to move always does."""
        rules, levels = box.rules, dict(zip(self._seats(number), self.levels, strict=True))
        luck, thought = FastChance(f"{self.seed}:{number}:luck"), FastChance(f"{self.seed}:{number}:thought")
        work = round(box.strategy.effort * self.effort)
        states = [state := rules.deal(self.options, len(levels), luck)]
        while to_move := rules.to_move(state):
            if len(states) > MOST_MOVES:
                raise Endless(box.name, MOST_MOVES)
            seat = to_move[0]
            moves = rules.moves(state, seat)
            if levels[seat] is Level.RANDOM:
                move = thought.pick(moves)
            else:
                move = choose(
                    box, levels[seat], seat, rules.view(state, seat), moves, thought, FixedWork(work)
                )
            states.append(state := rules.play(state, seat, move, luck))
        return states

    def _seats(self, number: int) -> list[int]:
        """Each player's."""
        players = len(self.levels)
        shift = number % players if self.rotate else 0
        return [(player + shift) % players for player in range(players)]


class Totals:
    """What is kept of any number of games. A game whose first place is shared is nobody's win."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.moves = 0
        self.wins = [0] * players
        self.scores = [0] * players

    @property
    def shared(self) -> int:
        return self.games - sum(self.wins)

    def add(self, finish: Finish) -> None:
        self.games += 1
        self.moves += finish.moves
        if finish.places.count(1) == 1:
            self.wins[finish.places.index(1)] += 1
        for player, score in enumerate(finish.scores):
            self.scores[player] += score


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    if not games:
        return 0.0, 1.0
    z = 1.96
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0.0, (centre - spread) / (games + z * z)), min(1.0, (centre + spread) / (games + z * z))
