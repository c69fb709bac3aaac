from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import sqrt

from games.core.chance import Chance
from games.core.strategy import Budget, FixedWork, Strategy
from games.core.worths import chance_from, deepened
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import State, View
from games.sword_shield.rules.moves import BattleMove, GridAction, GridMove, Move, Trade
from games.sword_shield.strategy.alphabeta import Deepening, Position, Tree
from games.sword_shield.strategy.plans import lead, plans
from games.sword_shield.strategy.tactics import disarm
from games.sword_shield.strategy.trees import BattleTree, ClaimingTree

# Each exchange is chosen afresh, so without a limit a computer could dither through all twelve.
EXCHANGES_A_TURN = 3
EXCHANGES_FORESEEN = 2
PLANS_SEARCHED = 16
# More work than all the single exchanges of any position take.
GLANCE = 200
MOVES_NOTICED = 2
# When every move is valued: the ways to finish a turn after an exchange, and the moves searched deeper.
PLANS_AFTER_AN_EXCHANGE = 2
MOVES_TAKEN_DEEPER = 8
# Fitted to self-play: the worth that multiplies the odds by e, in a battle and with one turn left.
BATTLE_SPREAD = 1.3
CLAIMING_SPREAD = 0.87


def easy(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Notices only two of its strikes, never thinks of exchanging, and attacks whoever comes to hand."""
    if view.state.battle:
        return chance.pick(moves)
    claiming = view.state.claiming
    endings = claiming.endings()
    strikes = [move for move in endings if isinstance(move, Trade) and move.action is GridAction.STRIKE]
    noticed = chance.shuffled(strikes or endings)[:MOVES_NOTICED]
    return max(noticed, key=lambda move: lead(claiming.after(move), claiming.mover))


def normal(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Gains the most that it can this turn, looking one exchange ahead, but not at the reply."""
    if view.state.battle:
        return _on_offer(view.state.battle)[0]
    claiming = view.state.claiming
    return plans(claiming, min(1, _exchanges_left(claiming)), 1, FixedWork(GLANCE))[0].opening


def search(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> Move:
    options, _, claiming, battle, *_ = view.state
    if battle:
        attacks = _on_offer(battle)
        return attacks[Deepening(BattleTree(budget)).best([battle.after(attack) for attack in attacks])]
    turns = plans(claiming, min(EXCHANGES_FORESEEN, _exchanges_left(claiming)), PLANS_SEARCHED, budget)
    openings: list[GridMove] = [plan.opening for plan in turns]
    if len(set(openings)) == 1:
        return openings[0]
    results = [plan.result() for plan in turns]
    return openings[Deepening(ClaimingTree(options, budget)).best(results)]


def worths(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> list[float]:
    options, _, claiming, battle, *_ = view.state
    if battle:
        fought: dict[Move, list[Battle]] = {attack: [battle.after(attack)] for attack in battle.moves()}
        return _searched(moves, fought, BattleTree, 2 * sum(battle.survivors), budget)
    ended: dict[Move, list[Claiming]] = {
        move: _turn_ends(claiming, move) for move in claiming.moves() if move in moves
    }
    return _searched(moves, ended, partial(ClaimingTree, options), claiming.turns_left, budget)


def winning_chance(view: View, worth: float) -> float:
    if view.state.battle:
        return chance_from(worth / BATTLE_SPREAD)
    return chance_from(worth / (CLAIMING_SPREAD * sqrt(view.state.claiming.turns_left)))


def _turn_ends(claiming: Claiming, move: GridMove) -> list[Claiming]:
    """The position that the move hands over, or the most promising ones if the turn goes on."""
    after = claiming.after(move)
    if after.mover != claiming.mover:
        return [after]
    exchanges = min(EXCHANGES_FORESEEN - 1, _exchanges_left(after))
    return [plan.result() for plan in plans(after, exchanges, PLANS_AFTER_AN_EXCHANGE, FixedWork(GLANCE))]


def _searched(
    moves: Sequence[Move],
    ends: Mapping[Move, Sequence[Position]],
    tree_with: Callable[[Budget], Tree[Position]],
    most_turns: int,
    budget: Budget,
) -> list[float]:
    def judge_at(depth: int, allowed: Budget) -> Callable[[Move], float]:
        deepening = Deepening(tree_with(allowed))
        return lambda move: max(deepening.handing_over(end, depth) for end in ends[move])

    return deepened(moves, judge_at, range(most_turns), MOVES_TAKEN_DEEPER, budget)


def _exchanges_left(claiming: Claiming) -> int:
    return max(0, EXCHANGES_A_TURN - claiming.exchanges)


def _on_offer(battle: Battle) -> list[BattleMove]:
    """The legal attacks, with the one that disarms first."""
    favourite = disarm(battle)
    return sorted(battle.moves(), key=lambda move: move != favourite)


STRATEGY: Strategy[State, View, Move] = Strategy(
    easy, normal, effort=1200, search=search, worths=worths, winning_chance=winning_chance
)
