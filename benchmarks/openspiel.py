"""Two-player Havoc on Parade: our computer against OpenSpiel's ISMCTS, which has ten times our CPU time.

Needs `pip install open_spiel`. As the searches run against a clock, a seed fixes the deals but not the play.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from math import inf
from time import process_time

from tqdm import tqdm

from benchmarks.ismcts import Ismcts
from games.computer.contest import interval
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.havoc import BOX

UCT_C = 1.4
TIME_ODDS = 10


class Deadline:
    """A budget of CPU time, so that other load on the machine favours neither side."""

    def __init__(self, seconds: float) -> None:
        self._end = process_time() + seconds

    def spend(self, work: int = 1) -> bool:
        return process_time() < self._end


@dataclass
class Side:
    """One player's totals over the match."""

    name: str
    wins: int = 0
    honour: int = 0
    moves: int = 0
    seconds: float = 0


class Match:
    def __init__(
        self, level: Level, seconds: float, uct_c: float, seed: str, time_odds: float = TIME_ODDS
    ) -> None:
        self._level, self._seconds, self._uct_c, self._seed = level, seconds, uct_c, seed
        self._their_seconds = seconds * time_odds
        self._ismcts = Ismcts(BOX.rules, uct_c, FastChance(f"{seed}:ismcts"))
        self._ours, self._theirs = Side(level), Side("ISMCTS")
        self._games = 0

    def play_a_game(self) -> None:
        rules, number = BOX.rules, self._games
        sides = (self._theirs, self._ours) if number % 2 else (self._ours, self._theirs)
        luck, thought = (FastChance(f"{self._seed}:{number}:{use}") for use in ("luck", "thought"))
        state = rules.deal(BOX.options(), len(sides), luck)
        while (outcome := rules.outcome(state)) is None:
            seat = rules.to_move(state)[0]
            side, view, moves = sides[seat], rules.view(state, seat), rules.moves(state, seat)
            started = process_time()
            if side is self._ours:
                move = choose(BOX, self._level, seat, view, moves, thought, Deadline(self._seconds))
            else:
                move = self._ismcts.choose(view, moves, Deadline(self._their_seconds))
            side.seconds += process_time() - started
            side.moves += 1
            state = rules.play(state, seat, move, luck)
        self._games += 1
        for seat, side in enumerate(sides):
            side.wins += outcome.winners == (seat,)
            side.honour += outcome.scores[seat]

    def report(self) -> str:
        decided = self._ours.wins + self._theirs.wins
        lines = [
            f"{BOX.name}, seed {self._seed}: {self._games:,} games, {decided:,} decided, "
            f"{self._seconds:g} s a move against {self._their_seconds:g} s",
            f"ISMCTS with uct_c {self._uct_c:g} ran "
            f"{self._ismcts.simulations / self._theirs.moves:,.0f} simulations a move",
            "",
            "player    wins  of decided    95% interval  mean score  ms a move",
        ]
        for side in (self._ours, self._theirs):
            low, high = interval(side.wins, decided)
            rate, span = f"{side.wins / decided:.1%}" if decided else "-", f"{low:.1%}-{high:.1%}"
            lines.append(
                f"{side.name:<8}{side.wins:>6}{rate:>12}{span:>16}"
                f"{side.honour / self._games:>12.1f}{1000 * side.seconds / side.moves:>11.1f}"
            )
        return "\n".join(lines)


def _arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.openspiel", description=__doc__)
    parser.add_argument("--games", type=int, default=400, metavar="N")
    parser.add_argument("--seconds", type=float, default=0.03, metavar="S", help="our CPU time for each move")
    parser.add_argument(
        "--time-odds", type=float, default=TIME_ODDS, metavar="K", help="ISMCTS has K times that"
    )
    parser.add_argument("--seed", default="final", metavar="X")
    parser.add_argument("--uct-c", type=float, default=UCT_C, metavar="C", help="how widely ISMCTS explores")
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.HARD, help="our side")
    arguments = parser.parse_args()
    if arguments.games < 1 or not 0 < arguments.seconds < inf or not 0 < arguments.time_odds < inf:
        parser.error("--games, --seconds and --time-odds must be numbers above 0")
    if not 0 <= arguments.uct_c < inf:
        parser.error("--uct-c must be a number of 0 or more")
    return arguments


def main() -> None:
    arguments = _arguments()
    match = Match(arguments.level, arguments.seconds, arguments.uct_c, arguments.seed, arguments.time_odds)
    for _ in tqdm(range(arguments.games), unit="game", leave=False, disable=None):
        match.play_a_game()
    print(match.report())


if __name__ == "__main__":
    main()
