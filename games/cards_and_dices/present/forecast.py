"""The exact odds of one card, or several in a row, attacking a target."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.cards_and_dices.options import Counterattack
from games.cards_and_dices.rules.combat import ODDS, counter_odds, damage
from games.cards_and_dices.rules.units import Board, Unit


class Forecast(NamedTuple):
    """`damage` is the mean, and the rest are chances."""

    damage: float
    hit: float
    destroy: float
    struck_back: float
    lose_a_card: float
    lose_every_card: float


class _Result(NamedTuple):
    odds: float
    dealt: int
    taken: int
    cards_lost: int


# The button, the picture and the warning of one scene all ask.
@lru_cache(maxsize=64)
def forecast(attackers: Board, target: Unit, counterattack: Counterattack) -> Forecast:
    results = list(_results(attackers, target, counter_odds(target, counterattack), _Result(1.0, 0, 0, 0)))
    return Forecast(
        damage=sum(result.odds * result.dealt for result in results),
        hit=sum(result.odds for result in results if result.dealt),
        destroy=sum(result.odds for result in results if result.dealt == target.health),
        struck_back=sum(result.odds for result in results if result.taken),
        lose_a_card=sum(result.odds for result in results if result.cards_lost),
        lose_every_card=sum(result.odds for result in results if result.cards_lost == len(attackers)),
    )


def _results(attackers: Board, target: Unit, counter: float, so_far: _Result) -> Iterator[_Result]:
    odds, dealt, taken, cards_lost = so_far
    if not attackers or dealt == target.health:
        yield so_far
        return
    attacker = attackers[0]
    hit, blow = ODDS[attacker.attack], damage(target, attacker)
    after_a_hit = min(dealt + attacker.attack, target.health)
    for result in (
        _Result(odds * (1 - hit), dealt, taken, cards_lost),
        _Result(odds * hit * (1 - counter), after_a_hit, taken, cards_lost),
        _Result(odds * hit * counter, after_a_hit, taken + blow, cards_lost + (blow == attacker.health)),
    ):
        if result.odds:
            yield from _results(attackers[1:], target, counter, result)
