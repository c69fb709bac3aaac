"""What one game of self-play tells. The questions are among those of Ludii's game metrics."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import takewhile
from math import ceil
from statistics import fmean
from typing import Any, NamedTuple

from games.computer.contest import Contest
from games.computer.estimates import chances
from games.computer.levels import Level
from games.computer.search import play_out_normally
from games.core.box import AnyBox
from games.core.chance import Chance, FastChance
from games.core.options import GameOptions
from games.registry import find_game

# A quarter of the usual work buys four times the games.
SEARCH_EFFORT = 0.25
STAGES = 10
PLAYOUTS_A_STAGE = 10
MOVES_A_SLIP = 10
SETTLED_CHANCE = 0.9
DECISIONS_STUDIED = 2
GAP_THAT_MATTERS = 0.05


class Measure(StrEnum):
    SEAT = "seat"
    DRAWS = "draws"
    MOVES = "moves"
    DECISIONS = "decisions_a_player"
    OVER_RANDOM = "normal_among_random"
    OVER_NORMAL = "hard_among_normal"
    ONE_MOVE = "only_one_move"
    NO_MATTER = "choice_hardly_matters"
    SETTLED = "settled_at"
    WINNERS_CHANCE = "winners_chance"


class Sample(NamedTuple):
    """`which` is the seat, or the stage of the game."""

    measure: Measure
    value: float
    which: int = 0


class Setup(NamedTuple):
    game: str
    options: GameOptions
    players: int
    seed: str

    def contest(self, first: Level = Level.NORMAL, rest: Level = Level.NORMAL) -> Contest:
        levels = (first, *[rest] * (self.players - 1))
        return Contest(self.options, levels, self.seed, rotate=first != rest, effort=SEARCH_EFFORT)


Experiment = Callable[[AnyBox, Setup, int], Iterator[Sample]]


class Batch(NamedTuple):
    setup: Setup
    experiment: Experiment
    numbers: range


def batches(setup: Setup, games: int) -> Iterator[Batch]:
    """The costlier an experiment, the fewer games it gets, and the fewer make a batch."""
    plan: tuple[tuple[Experiment, int, int], ...] = (
        (_among_equals, games, 20),
        (partial(_among_weaker, Measure.OVER_RANDOM, Level.NORMAL, Level.RANDOM), ceil(games / 4), 20),
        (partial(_among_weaker, Measure.OVER_NORMAL, Level.HARD, Level.NORMAL), ceil(games / 20), 1),
        (_studied, ceil(games / 25), 1),
    )
    for experiment, total, size in plan:
        yield from (Batch(setup, experiment, range(total)[first:][:size]) for first in range(0, total, size))


def run(batch: Batch) -> list[Sample]:
    box = find_game(batch.setup.game)
    return [sample for number in batch.numbers for sample in batch.experiment(box, batch.setup, number)]


def _among_equals(box: AnyBox, setup: Setup, number: int) -> Iterator[Sample]:
    *played, end = setup.contest().positions(box, number)
    winners, decisions = _winners(box, end), len(_decisions(box, played))
    yield Sample(Measure.DRAWS, len(winners) > 1)
    yield Sample(Measure.MOVES, len(played))
    yield Sample(Measure.DECISIONS, decisions / setup.players)
    if played:
        yield Sample(Measure.ONE_MOVE, 1 - decisions / len(played))
    if len(winners) == 1:
        yield from (Sample(Measure.SEAT, seat in winners, seat) for seat in range(setup.players))


def _among_weaker(
    measure: Measure, stronger: Level, weaker: Level, box: AnyBox, setup: Setup, number: int
) -> Iterator[Sample]:
    places = setup.contest(stronger, weaker).play(box, number).places
    yield Sample(measure, (places[0] == 1) / places.count(1))


def _studied(box: AnyBox, setup: Setup, number: int) -> Iterator[Sample]:
    *played, end = states = setup.contest().positions(box, number)
    chance = FastChance(f"{setup.seed}:{number}:study")
    for state in chance.shuffled(_decisions(box, played))[:DECISIONS_STUDIED]:
        yield Sample(Measure.NO_MATTER, _gap(box, state, chance) < GAP_THAT_MATTERS)
    if len(winners := _winners(box, end)) == 1:
        stages = (states[len(played) * stage // STAGES] for stage in range(STAGES))
        line = [*(_spectators_odds(box, state, winners[0], chance) for state in stages), 1.0]
        yield from (Sample(Measure.WINNERS_CHANCE, odds, stage) for stage, odds in enumerate(line))
        settled = list(takewhile(lambda odds: odds >= SETTLED_CHANCE, reversed(line)))
        yield Sample(Measure.SETTLED, (len(line) - len(settled)) / STAGES)


def _gap(box: AnyBox, state: Any, chance: Chance) -> float:
    """Between the best move and the worst. The ends of many noisy estimates lie too far apart, so a second
    search measures the two that the first has picked."""
    seat = box.rules.to_move(state)[0]
    view, moves = box.rules.view(state, seat), box.rules.moves(state, seat)
    found = chances(box, seat, view, moves, chance)
    worst, *_between, best = (moves[each] for each in sorted(range(len(moves)), key=found.__getitem__))
    low, high = chances(box, seat, view, (worst, best), chance)
    return high - low


def _spectators_odds(box: AnyBox, state: Any, seat: int, chance: Chance) -> float:
    """Without imagining and slips, a shuffled deck or a game with no luck would be settled from the start."""

    def slipping(view: Any, moves: Sequence[Any], luck: Chance) -> Any:
        return box.strategy.normal(view, moves, luck) if luck.below(MOVES_A_SLIP) else luck.pick(moves)

    view, fallible = (
        box.rules.view(state, None),
        replace(box, strategy=replace(box.strategy, normal=slipping)),
    )
    imagined = (box.rules.imagine(view, chance) for _each in range(PLAYOUTS_A_STAGE))
    return fmean(play_out_normally(fallible, each, seat, chance) for each in imagined)


def _decisions(box: AnyBox, states: list[Any]) -> list[Any]:
    return [state for state in states if len(box.rules.moves(state, box.rules.to_move(state)[0])) > 1]


def _winners(box: AnyBox, end: Any) -> tuple[int, ...]:
    outcome = box.rules.outcome(end)
    assert outcome is not None
    return outcome.winners
