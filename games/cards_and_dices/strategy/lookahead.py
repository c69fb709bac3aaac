"""Expectimax to the end of the turn, over more of the moves for as long as the budget lasts.

The dice are weighed exactly. Sampled playouts would drown moves that differ by a point or two in the
luck of hits that are worth forty.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from games.cards_and_dices.rules.moves import END_TURN, AllAttack, Attack, Merge, Move, PlaceCard
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import fielded
from games.cards_and_dices.strategy import instinct
from games.cards_and_dices.strategy.appraisal import Appraisal
from games.cards_and_dices.strategy.field import Field
from games.core.strategy import Budget, OutOfBudget
from games.core.worths import deepened

# How many attacks, and how many placings, are weighed at each step. The last is all of them.
WIDTHS = (1, 2, 4, 25)
WIDER_AT_FIRST = 3
# The share of a win that may be given up to make one move of several, which spares people the wait.
PRICE_OF_BREVITY = 0.0003


def best_move(view: View, moves: Sequence[Move], budget: Budget) -> Move:
    field = Field.of(view)
    best = instinct.best_move(field, moves)
    if view.opening:
        return best
    appraisal = Appraisal(view)
    with suppress(OutOfBudget):
        for width in WIDTHS:
            best = _Lookahead(appraisal, budget, width).choose(field, moves)
    return best


def move_worths(view: View, moves: Sequence[Move], budget: Budget) -> list[float]:
    """The mover's chance after each move, by the appraisal."""
    field, appraisal = Field.of(view), Appraisal(view)
    if view.opening:
        placed = [fielded(move.card, move.as_ace) for move in moves if isinstance(move, PlaceCard)]
        return [appraisal.opening_chance(field, instinct.KEEP[unit.attack]) for unit in placed]

    def judge_at(width: int, allowed: Budget) -> Callable[[Move], float]:
        return partial(_Lookahead(appraisal, allowed, width).after, field)

    return deepened(moves, judge_at, WIDTHS, len(moves), budget)


class _Lookahead:
    def __init__(self, appraisal: Appraisal, budget: Budget, width: int) -> None:
        self._appraisal, self._budget, self._width = appraisal, budget, width
        self._known: dict[Field, float] = {}

    def choose(self, field: Field, moves: Sequence[Move]) -> Move:
        candidates = _shortlist(field, moves, self._width + WIDER_AT_FIRST)
        values = {move: self.after(field, move) for move in candidates}
        best = max(values, key=values.__getitem__)
        if isinstance(best, Attack) and (together := AllAttack(best.target)) in moves:
            return together if self.after(field, together) >= values[best] - PRICE_OF_BREVITY else best
        return best

    def _value(self, field: Field) -> float:
        if not field.ours or not field.theirs:
            return self._appraisal.winning_chance(field)
        if field not in self._known:
            if not self._budget.spend():
                raise OutOfBudget
            candidates = _shortlist(field, field.moves(), self._width)
            self._known[field] = max([self.after(field, move) for move in candidates])
        return self._known[field]

    def after(self, field: Field, move: Move) -> float:
        match move:
            case Attack():
                return sum([odds * self._value(after) for odds, after in field.after_attacking(move)])
            case PlaceCard():
                return self._value(field.after_placing(move))
            case Merge():
                return self._value(field.after_merging(move))
            case AllAttack():
                return self._after_all_attack(field, move.target, len(field.theirs))
        return self._appraisal.winning_chance(field)

    def _after_all_attack(self, field: Field, target: int, targets: int) -> float:
        ready = [slot for slot, unit in enumerate(field.ours) if unit.card not in field.spent]
        if not ready or not field.attacks_left or len(field.theirs) < targets:
            return self._value(field)
        results = field.after_attacking(Attack(ready[0], target))
        return sum([odds * self._after_all_attack(after, target, targets) for odds, after in results])


def _shortlist(field: Field, moves: Sequence[Move], width: int) -> list[Move]:
    """Ending the turn comes first, so that it wins a tie with a move that gains nothing."""
    shortlist: list[Move] = [END_TURN]
    for kind in (PlaceCard, Attack, Merge) if width > 1 else (PlaceCard, Attack):
        alike = [move for move in moves if isinstance(move, kind)]
        shortlist += sorted(alike, key=partial(instinct.worth, field), reverse=True)[:width]
    return shortlist
