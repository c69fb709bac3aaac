"""Which dice hit, and what a hit does."""

from itertools import product
from typing import NamedTuple

from games.cards_and_dices.options import Counterattack
from games.cards_and_dices.rules.units import ACE_ATTACK, COURT_ATTACKS, Unit
from games.core.cards import JACK, KING, QUEEN
from games.core.chance import Chance

Roll = tuple[int, int]

# By attack: the die that a court card needs beside a 6.
COURT_DICE = {COURT_ATTACKS[JACK]: 3, COURT_ATTACKS[QUEEN]: 4, COURT_ATTACKS[KING]: 5}


def _hits(attack: int, roll: Roll) -> bool:
    low, high = sorted(roll)
    if attack == ACE_ATTACK:
        return low in (1, 6)
    if attack in COURT_DICE:
        return high == 6 and low in (COURT_DICE[attack], 6)
    return low + high == attack or low <= attack <= high


_ROLLS: tuple[Roll, ...] = tuple(product(range(1, 7), range(1, 7)))

HITS = {
    attack: frozenset(roll for roll in _ROLLS if _hits(attack, roll))
    for attack in (*range(1, 11), *COURT_DICE, ACE_ATTACK)
}
ODDS = {attack: len(rolls) / len(_ROLLS) for attack, rolls in HITS.items()}


class Strike(NamedTuple):
    """One attack, with both cards as they were before it. `answer` is a counterattack's own roll."""

    attacker: Unit
    target: Unit
    roll: Roll
    dealt: int = 0
    taken: int = 0
    answer: Roll | None = None

    @property
    def target_fell(self) -> bool:
        return self.dealt == self.target.health

    @property
    def attacker_fell(self) -> bool:
        return self.taken == self.attacker.health


def damage(attacker: Unit, target: Unit) -> int:
    """The health that a hit removes, and so the points that it scores."""
    return min(attacker.attack, target.health)


def counter_odds(target: Unit, counterattack: Counterattack) -> float:
    """The chance that a card strikes back, once it has been hit."""
    if target.attack not in COURT_DICE:
        return 0.0
    return 1.0 if counterattack == "sure" else ODDS[target.attack]


def strike(attacker: Unit, target: Unit, counterattack: Counterattack, chance: Chance) -> Strike:
    roll = chance.die(), chance.die()
    if roll not in HITS[attacker.attack]:
        return Strike(attacker, target, roll)
    dealt = damage(attacker, target)
    if not target.is_court:
        return Strike(attacker, target, roll, dealt)
    answer = (chance.die(), chance.die()) if counterattack == "roll" else None
    lands = answer is None or answer in HITS[target.attack]
    return Strike(attacker, target, roll, dealt, damage(target, attacker) if lands else 0, answer)
