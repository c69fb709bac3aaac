"""The `hard` computer: expectimax over whole rounds, as deep as the budget allows.

The first pass plays out this round for every move. Each further pass takes the best few moves one round
deeper, over all the prizes that could turn up.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from games.core.strategy import Budget, OutOfBudget
from games.core.worths import deepened
from games.jh_duel.rules.battle import ROUNDS, Battle
from games.jh_duel.rules.raiders import Pair
from games.jh_duel.rules.state import Move, Take, View
from games.jh_duel.strategy.outlook import Outlook
from games.jh_duel.strategy.tree import SIGN, Setting, Start, Tree

MOVES_TAKEN_DEEPER = 3


def best_move(view: View, moves: Sequence[Move], instinct: Move, budget: Budget) -> Move:
    battle, start = view.series.battle, _start(view)
    setting = Setting(Outlook(view), view.series.doubling, budget)
    candidates = sorted(moves, key=lambda move: _distance(move, instinct))
    best = instinct
    with suppress(OutOfBudget):
        for depth in range(ROUNDS - battle.number + 1):
            tree = Tree(setting, start, depth)
            worths: dict[Move, float] = {}
            for move in candidates:
                leaders = sorted(worths.values())[-MOVES_TAKEN_DEEPER:]
                floor = leaders[0] if len(leaders) == MOVES_TAKEN_DEEPER else -inf
                worths[move] = _worth_to_mover(tree, battle, move, floor)
                # The last pass's choice is tried first, so a pass that is cut short compares like with like.
                best = max(worths, key=worths.__getitem__)
            candidates = sorted(worths, key=worths.__getitem__, reverse=True)[:MOVES_TAKEN_DEEPER]
    return best


def move_worths(view: View, moves: Sequence[Move], budget: Budget) -> list[float]:
    """The mover's chance after each move, by the outlook. No answer is skipped, so none is a mere bound."""
    battle, start, outlook = view.series.battle, _start(view), Outlook(view)

    def judge_at(depth: int, allowed: Budget) -> Callable[[Move], float]:
        tree = Tree(Setting(outlook, view.series.doubling, allowed), start, depth)
        return lambda move: _worth_to_mover(tree, battle, move, -inf)

    worths = deepened(moves, judge_at, range(ROUNDS - battle.number + 1), MOVES_TAKEN_DEEPER, budget)
    # Seat 1 counts seat 0's chance against itself.
    return [1 + worth for worth in worths] if battle.mover else worths


def _start(view: View) -> Start:
    _, _, hands, hauls, counters, _, battle = view.series
    hauls = tuple(tuple(prize for prize in haul if prize not in battle.prizes) for haul in hauls)
    return Start(hands, hauls, counters, battle.leader, battle.prizes, view.unseen)


def _distance(move: Move, instinct: Move) -> tuple[bool, int]:
    """Puts the instinct first and similar pairs next, in case even the first pass is cut short."""
    if isinstance(move, Pair) and isinstance(instinct, Pair):
        return move != instinct, abs(move.total - instinct.total)
    return move != instinct, 0


def _worth_to_mover(tree: Tree, battle: Battle, move: Move, floor: float) -> float:
    mover = battle.mover
    if isinstance(move, Pair):
        side = tree.side(mover, move)
        if not battle.shown:
            return tree.lead_worth(side, floor)
        return SIGN[mover] * tree.after_answer(tree.shown(battle.leader, battle.shown[0]), side)
    sides = (tree.shown(0, battle.pairs[0]), tree.shown(1, battle.pairs[1]))
    if isinstance(move, Take):
        return SIGN[mover] * tree.after_take(sides, mover, int(battle.prizes[0].points != move.points))
    yielded, countered = tree.replies(sides, battle.takers[0], 0, mover)
    return SIGN[mover] * (countered if move.counters else yielded)
