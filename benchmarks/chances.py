"""Whether the chances are honest: how often self-play wins positions that are given about 20%, 50% and 80%.

It fails if any of them is won more than 10 points more or less often. A seed repeats.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from tqdm import tqdm

from games.computer.estimates import chances
from games.computer.levels import TABLE_LEVELS, Level, choose
from games.core.box import AnyBox
from games.core.chance import Chance, FastChance
from games.core.game import Seat
from games.core.strategy import FixedWork
from games.registry import GAMES

MARKS = (0.2, 0.5, 0.8)
# A position counts for a mark when its chance is this near.
NEAR = 0.1
TOLERANCE = 0.1
# Few, because the positions of one game share its result.
POSITIONS_A_GAME = 3


class Case(NamedTuple):
    """`as_shown` gives the search only what a hint may use."""

    box: AnyBox
    players: int
    as_shown: bool = False

    def __str__(self) -> str:
        return f"{self.box.id}, {'as shown' if self.as_shown else f'{self.players} seats'}"


class Decision(NamedTuple):
    seat: Seat
    view: Any
    moves: Sequence[Any]
    played: Any


class Forecast(NamedTuple):
    """The chance that a move was given, and the share of first place that its seat went on to win."""

    game: int
    given: float
    won: float


def cases(box: AnyBox) -> Iterator[Case]:
    for players in box.players:
        yield Case(box, players)
        if box.strategy.hint_view:
            yield Case(box, players, as_shown=True)


def self_play(case: Case, level: Level, chance: Chance) -> list[tuple[Decision, float]]:
    """A few decisions of one game, picked at random, each with its seat's share of first place."""
    box, rules = case.box, case.box.rules
    narrow = box.strategy.hint_view if case.as_shown else None
    state = rules.deal(box.options(), case.players, chance)
    decisions = []
    while (outcome := rules.outcome(state)) is None:
        seat = rules.to_move(state)[0]
        view, moves = rules.view(state, seat), rules.moves(state, seat)
        move = choose(box, level, seat, view, moves, chance)
        decisions.append(Decision(seat, narrow(view) if narrow else view, moves, move))
        state = rules.play(state, seat, move, chance)
    return [
        (decision, 1 / len(outcome.winners) if decision.seat in outcome.winners else 0.0)
        for decision in chance.shuffled(decisions)[:POSITIONS_A_GAME]
    ]


def given(box: AnyBox, decision: Decision, chance: Chance) -> float:
    seat, view, moves, played = decision
    if box.strategy.worths:
        return chances(box, seat, view, moves, chance)[moves.index(played)]
    # The shared search splits its work evenly, so one move with its share of it comes out the same.
    return chances(box, seat, view, [played], chance, FixedWork(box.strategy.effort // len(moves)))[0]


def margin_of_error(forecasts: Sequence[Forecast]) -> float:
    """Half the 95% interval of the share won, counting each game's positions as one observation."""
    won = fmean(forecast.won for forecast in forecasts)
    surprises: dict[int, float] = defaultdict(float)
    for forecast in forecasts:
        surprises[forecast.game] += forecast.won - won
    return 1.96 * sqrt(sum(surprise**2 for surprise in surprises.values())) / len(forecasts)


def judged(forecasts: Sequence[Forecast], mark: float) -> tuple[str, bool]:
    """A cell of the report, and whether the positions near the mark were won about that often."""
    near = [forecast for forecast in forecasts if abs(forecast.given - mark) <= NEAR]
    if not near:
        return "no positions", False
    won = fmean(forecast.won for forecast in near)
    return f"{won:.0%} ±{100 * margin_of_error(near):.0f} of {len(near)}", abs(won - mark) <= TOLERANCE


def measure(case: Case, level: Level, games: int, seed: str) -> list[Forecast]:
    """Plays `games` for each rival, as a seat among many is seldom well ahead."""
    forecasts = []
    for game in tqdm(
        range(games * (case.players - 1)), desc=str(case), unit="game", leave=False, disable=None
    ):
        chance = FastChance(f"{seed}:{case}:{game}")
        for decision, won in self_play(case, level, chance):
            forecasts.append(Forecast(game, given(case.box, decision, chance), won))
    return forecasts


def _arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.chances", description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), help="just this one")
    parser.add_argument("--games", type=int, default=300, metavar="N", help="for each rival")
    parser.add_argument("--level", type=Level, choices=TABLE_LEVELS, default=Level.NORMAL, help="who plays")
    parser.add_argument("--seed", default="final", metavar="X")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be a number above 0")
    return arguments


def main() -> None:
    arguments = _arguments()
    boxes = [GAMES[arguments.game]] if arguments.game else GAMES.values()
    print(f"{'won, when given':<26}" + "".join(f"{mark:>18.0%}" for mark in MARKS))
    failures = []
    for case in (case for box in boxes for case in cases(box)):
        forecasts = measure(case, arguments.level, arguments.games, arguments.seed)
        cells = [judged(forecasts, mark) for mark in MARKS]
        print(f"{case!s:<26}" + "".join(f"{text:>18}" for text, _ in cells), flush=True)
        if not all(honest for _, honest in cells):
            failures.append(str(case))
    if failures:
        sys.exit(f"Not within {100 * TOLERANCE:.0f} points: {'; '.join(failures)}.")


if __name__ == "__main__":
    main()
