"""What lost troops cost."""

from collections.abc import Sequence
from typing import NamedTuple

from games.havoc.rules.troops import REGIMENTS, Troops


class Toll(NamedTuple):
    """One general's losses in one regiment."""

    regiment: int
    cards: int
    heroes: bool
    cost: int


def hero_cost(players: int) -> int:
    return {2: 3, 3: 2}.get(players, 1)


def tolls(losses: Sequence[Troops]) -> list[list[Toll]]:
    """For each seat, the regiments in which it has lost anything."""
    cards = [[0] * len(REGIMENTS) for _ in losses]
    ranks = [[0] * len(REGIMENTS) for _ in losses]
    for seat, lost in enumerate(losses):
        for regiment, rank in lost:
            cards[seat][regiment] += 1
            ranks[seat][regiment] += rank
    most = [max(column) for column in zip(*cards, strict=True)]
    each_hero = hero_cost(len(losses))
    return [
        [
            Toll(regiment, lost, True, lost * each_hero)
            if lost == most[regiment]
            else Toll(regiment, lost, False, ranks[seat][regiment])
            for regiment, lost in enumerate(cards[seat])
            if lost
        ]
        for seat in range(len(losses))
    ]


def honours(losses: Sequence[Troops]) -> tuple[int, ...]:
    """Each seat's honour if the game ended now."""
    return tuple(-sum(toll.cost for toll in seat) for seat in tolls(losses))


def with_lost(losses: tuple[Troops, ...], seat: int, lost: Troops) -> tuple[Troops, ...]:
    return (*losses[:seat], losses[seat] + lost, *losses[seat + 1 :])
