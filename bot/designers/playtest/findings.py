"""Turns samples into figures, and says which differences are beyond chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

from bot.designers.playtest.measures import STAGES, Measure, Sample, Setup

# The risk that chance alone makes any of a playtest's seats, or any of its comparisons, look different.
RISK = 0.01
# With fewer, a mean is too far from normally distributed to be judged.
FEWEST_SAMPLES = 30
ERRORS_IN_A_MARGIN = 1.96


class Figure(NamedTuple):
    mean: float
    error: float
    samples: int

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return ERRORS_IN_A_MARGIN * self.error


class Question(NamedTuple):
    measure: Measure
    which: int = 0


class Findings:
    """Of one variant."""

    def __init__(self, setup: Setup, label: str) -> None:
        self.setup, self.label = setup, label
        self._values: dict[Question, Counter[float]] = defaultdict(Counter)

    def add(self, samples: Iterable[Sample]) -> None:
        for measure, value, which in samples:
            self._values[Question(measure, which)][value] += 1

    def figure(self, measure: Measure, which: int = 0) -> Figure | None:
        if not (values := self._values[Question(measure, which)]):
            return None
        # Agresti and Coull's two more of each keep a share of 0% or 100% from looking certain.
        padded = values + Counter[float]({0: 2, 1: 2}) if set(values) <= {0, 1} else values
        centre, count = _mean(padded), padded.total()
        squares = sum(times * (value - centre) ** 2 for value, times in padded.items())
        return Figure(_mean(values), sqrt(squares / max(count - 1, 1) / count), values.total())

    @property
    def seats(self) -> list[Figure]:
        """Empty if every game was drawn."""
        return [each for seat in range(self.setup.players) if (each := self.figure(Measure.SEAT, seat))]

    @property
    def winners_chances(self) -> list[float]:
        return [each.mean for n in range(STAGES + 1) if (each := self.figure(Measure.WINNERS_CHANCE, n))]

    @property
    def questions(self) -> list[Question]:
        seats = [Question(Measure.SEAT, seat) for seat in range(self.setup.players)]
        others = (each for each in Measure if each not in (Measure.SEAT, Measure.WINNERS_CHANCE))
        return [*seats, *map(Question, others)]

    def unfair_seats(self, variants: int = 1) -> list[int]:
        """Those that win more or less than a fair share, beyond chance."""
        players = self.setup.players
        fair, limit = 1 / players, _limit(variants * (1 if players == 2 else players))
        return [
            seat
            for seat, (share, _error, games) in enumerate(self.seats)
            if games >= FEWEST_SAMPLES and abs(share - fair) > limit * sqrt(fair * (1 - fair) / games)
        ]


def differences(variants: Sequence[Findings]) -> dict[Question, list[tuple[Findings, Findings]]]:
    """For each question, the pairs that differ beyond chance, with the higher first."""
    questions, pairs = variants[0].questions, list(combinations(variants, 2))
    found = defaultdict(list)
    for question in questions:
        for one, other in pairs:
            first, second = one.figure(*question), other.figure(*question)
            if not (first and second and min(first.samples, second.samples) >= FEWEST_SAMPLES):
                continue
            noise = _limit(len(questions) * len(pairs)) * hypot(first.error, second.error)
            if abs(first.mean - second.mean) > max(noise, 1e-9):
                found[question].append((one, other) if first.mean > second.mean else (other, one))
    return dict(found)


def _limit(tests: int) -> float:
    """In standard errors. The risk is shared among the tests, as Bonferroni's correction does."""
    return NormalDist().inv_cdf(1 - RISK / 2 / tests)


def _mean(values: Counter[float]) -> float:
    return sum(value * times for value, times in values.items()) / values.total()
