"""Sampled playouts, for any game.

Every candidate is played out in the same imagined states with the same luck, so what differs between
two results is the move. Candidates that fall clearly behind drop out, and the rest get their time.
"""

from collections.abc import Sequence
from functools import partial
from math import sqrt
from statistics import fmean
from typing import Any

from games.core.box import Box
from games.core.chance import Chance, FastChance
from games.core.errors import Endless
from games.core.game import MOST_MOVES, Move, Seat, State, View
from games.core.strategy import Budget

SAMPLES_BETWEEN_CUTS = 8
# Both are in standard errors of the difference between two candidates.
CLEARLY_BEHIND = 2.5
WORTH_OVERRULING_NORMAL = 0.5


def search(
    box: Box[Any, View, Move], seat: Seat, view: View, moves: Sequence[Move], chance: Chance, budget: Budget
) -> Move:
    instinct = box.strategy.normal(view, moves, chance)
    results: dict[Move, list[float]] = {move: [] for move in (instinct, *moves)}
    samples = 0
    while len(results) > 1 and budget.spend(len(results)):
        _add_a_sample(box, seat, view, results, chance)
        samples += 1
        if samples % SAMPLES_BETWEEN_CUTS == 0:
            leader = max(results.values(), key=sum)
            results = {m: w for m, w in results.items() if not _leads(leader, w, CLEARLY_BEHIND)}
    best = max(results, key=lambda move: sum(results[move]))
    if instinct in results and not _leads(results[best], results[instinct], WORTH_OVERRULING_NORMAL):
        return instinct
    return best


def sampled_worths(
    box: Box[Any, View, Move], seat: Seat, view: View, moves: Sequence[Move], chance: Chance, budget: Budget
) -> list[float]:
    """Each move's mean playout. None drops out, as that would leave it the worth of its unluckiest run."""
    results: dict[Move, list[float]] = {move: [] for move in moves}
    budget.spend(len(results))
    _add_a_sample(box, seat, view, results, chance)
    while budget.spend(len(results)):
        _add_a_sample(box, seat, view, results, chance)
    return [fmean(results[move]) for move in moves]


def _add_a_sample(
    box: Box[Any, View, Move], seat: Seat, view: View, results: dict[Move, list[float]], chance: Chance
) -> None:
    playout = box.strategy.playout or partial(play_out_normally, box)
    state = box.rules.imagine(view, chance)
    seed = chance.below(1 << 48)
    for move, worths in results.items():
        luck = FastChance(seed)
        worths.append(playout(box.rules.play(state, seat, move, luck), seat, luck))


def play_out_normally(box: Box[State, Any, Any], state: State, seat: Seat, chance: Chance) -> float:
    """The seat's share of first place when `normal` plays every seat to the end."""
    rules, normal = box.rules, box.strategy.normal
    for _move in range(MOST_MOVES):
        if outcome := rules.outcome(state):
            return 1 / len(outcome.winners) if seat in outcome.winners else 0.0
        mover = rules.to_move(state)[0]
        moves = rules.moves(state, mover)
        move = moves[0] if len(moves) == 1 else normal(rules.view(state, mover), moves, chance)
        state = rules.play(state, mover, move, chance)
    raise Endless(box.name, MOST_MOVES)


def _leads(ours: Sequence[float], theirs: Sequence[float], standard_errors: float) -> bool:
    samples = len(ours)
    if samples < 2:
        return False
    gaps = [our - their for our, their in zip(ours, theirs, strict=True)]
    mean = sum(gaps) / samples
    variance = sum((gap - mean) ** 2 for gap in gaps) / (samples - 1)
    return mean > standard_errors * sqrt(variance / samples)
