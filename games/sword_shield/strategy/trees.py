"""The two phases as trees to search. A unit of work is about one survey of the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.core.strategy import Budget, OutOfBudget
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.rules.battle import Battle, muster
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.strategy.plans import Scheme, lead, plans
from games.sword_shield.strategy.survey import best_swing
from games.sword_shield.strategy.tactics import likely_result, with_victory

PLANS_A_TURN = 5
# The side to move will make its best strike, but some of the gain will be struck back.
INITIATIVE = 0.6


def _spend(budget: Budget, work: int) -> None:
    if not budget.spend(work):
        raise OutOfBudget


@dataclass(frozen=True)
class ClaimingTree:
    options: SwordShieldOptions
    budget: Budget

    def successors(self, position: Claiming) -> Iterator[Claiming]:
        return map(Scheme.result, plans(position, 1, PLANS_A_TURN, self.budget))

    def worth(self, position: Claiming) -> float:
        board, seat = position.board, position.mover
        if not position.over:
            _spend(self.budget, 1)
            return lead(position, seat) + INITIATIVE * best_swing(board, seat, position.playable)
        _spend(self.budget, 10)
        if self.options.battle:
            return likely_result(muster(board, self.options.skills), seat)
        domains = board.tally()
        return with_victory(domains[seat] - domains[1 - seat])


@dataclass(frozen=True)
class BattleTree:
    budget: Budget

    def successors(self, position: Battle) -> Iterator[Battle]:
        _spend(self.budget, 2)
        return map(position.after, position.moves())

    def worth(self, position: Battle) -> float:
        _spend(self.budget, 1 + sum(position.survivors) // 4)
        return likely_result(position, position.mover)
