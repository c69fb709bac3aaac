"""What a search worker runs. It is apart from the sessions, so that a worker loads no database library."""

import time
from typing import Any

from games.computer.levels import Level, choose
from games.computer.review import Search
from games.core.chance import FastChance
from games.core.game import Seat
from games.core.options import GameOptions
from games.core.playthrough import Played, Playthrough
from games.registry import find_version


class TimeBudget:
    def __init__(self, seconds: float) -> None:
        self._end = time.perf_counter() + seconds

    def spend(self, work: int = 1) -> bool:
        return time.perf_counter() < self._end


def search_move(game: str, version: int, seat: Seat, view: Any, moves: list[Any], seconds: float) -> str:
    box = find_version(game, version)
    return box.rules.code(choose(box, Level.HARD, seat, view, moves, FastChance(), TimeBudget(seconds)))


def search_chances(game: str, version: int, search: Search) -> dict[str, float]:
    return search.run(find_version(game, version))


def moves_to_the_end(
    game: str, version: int, options: GameOptions, players: int, seed: bytes, moves: tuple[Played, ...]
) -> tuple[Played, ...]:
    """Those that follow `moves` when `normal` plays every seat."""
    box = find_version(game, version)
    play = Playthrough.deal(box, options, players, seed, moves)
    while play.to_move:
        seat = play.to_move[0]
        move = choose(box, Level.NORMAL, seat, play.view(seat), list(play.legal(seat).values()), FastChance())
        play = play.play(seat, box.rules.code(move))
    return play.moves[len(moves) :]
