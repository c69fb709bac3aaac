from collections.abc import Sequence

from games.cards_and_dices.rules.moves import END_TURN, AllAttack, Attack, Move, PlaceCard
from games.cards_and_dices.rules.state import State, View
from games.cards_and_dices.strategy import instinct, lookahead
from games.cards_and_dices.strategy.field import Field
from games.core.chance import Chance
from games.core.strategy import Budget, Strategy
from games.core.worths import corrected

# How far the search's odds are believed. Fitted to self-play.
TRUST = 0.85


def easy(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Fills its board with whatever comes to hand, and charges without a thought for counterattacks."""
    for kind in (PlaceCard, AllAttack, Attack):
        if eager := [move for move in moves if isinstance(move, kind)]:
            return chance.pick(eager)
    return END_TURN


def normal(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    return instinct.best_move(Field.of(view), moves)


def hard(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> Move:
    return lookahead.best_move(view, moves, budget)


def worths(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> list[float]:
    return lookahead.move_worths(view, moves, budget)


def winning_chance(view: View, worth: float) -> float:
    return corrected(worth, TRUST)


STRATEGY: Strategy[State, View, Move] = Strategy(
    easy, normal, effort=300, search=hard, worths=worths, winning_chance=winning_chance
)
