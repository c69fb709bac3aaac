"""One battle: the sum, the HIT and the counter."""

from enum import IntEnum
from typing import NamedTuple

from games.core.game import Seat
from games.jh_duel.rules.prizes import Prizes
from games.jh_duel.rules.raiders import TENTHS, Pair

ROUNDS = 9


class BattlePhase(IntEnum):
    LEAD = 0
    ANSWER = 1
    TAKE = 2
    COUNTER = 3
    OVER = 4


class Doubling(NamedTuple):
    """Doubles II, and the target of EI-D."""

    equal_ranks: bool = False
    target: int | None = None

    def applies_to(self, pair: Pair) -> bool:
        first, second = pair.first.value // TENTHS, pair.second.value // TENTHS
        return (self.equal_ranks and first == second) or first + second == self.target

    def power(self, pair: Pair) -> int:
        """What the dice of a HIT multiply."""
        return 2 * pair.total if self.applies_to(pair) else pair.total


class Roll(NamedTuple):
    """A HIT or a counter. `factor` and `result` are in tenths."""

    factor: int
    dice: tuple[int, ...]

    @property
    def result(self) -> int:
        return self.factor * sum(self.dice)


class Battle(NamedTuple):
    """`shown` has the lead and then the answer; `hits` and `counter` go by seat.

    `takers` says who has each of `prizes`, which are put in the order of their taking.
    """

    number: int
    leader: Seat
    prizes: Prizes
    phase: BattlePhase
    mover: Seat
    shown: tuple[Pair, ...] = ()
    takers: tuple[Seat, ...] = ()
    hits: tuple[Roll, ...] = ()
    counter: tuple[Roll, ...] = ()

    @property
    def pairs(self) -> tuple[Pair, ...]:
        """By seat, once the lead is answered."""
        return self.shown[::-1] if self.leader else self.shown

    @property
    def at_stake(self) -> Prizes:
        return self.prizes[len(self.takers) :]

    @property
    def hit_winner(self) -> Seat:
        return higher(self.hits, self.takers[0])


def sum_winner(leader: Seat, lead: Pair, answer: Pair) -> Seat:
    return 1 - leader if answer.beats(lead) else leader


def higher(rolls: tuple[Roll, ...], if_equal: Seat) -> Seat:
    first, second = rolls[0].result, rolls[1].result
    return if_equal if first == second else int(second > first)
