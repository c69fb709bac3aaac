"""What losses are likely to cost, while it is still open who will have the Heroes."""

from collections.abc import Sequence
from functools import cache
from math import exp, sqrt

from games.havoc.rules.scoring import hero_cost
from games.havoc.rules.troops import RANKS, REGIMENTS
from games.havoc.strategy.packed import RANK_OF, REGIMENT_OF

# Both are fitted to the final scores of computer games.
LEAD_DRIFT = 0.4
HERO_SAVING_A_TURN = 0.2


def expected_costs(losses: Sequence[bytes], turns_left: int) -> list[float]:
    """For each seat. Only their differences mean anything, until with no turns left they are exact."""
    players = len(losses)
    cards = [[0] * players for _ in REGIMENTS]
    ranks = [[0] * players for _ in REGIMENTS]
    for seat, lost in enumerate(losses):
        for troop in lost:
            regiment = REGIMENT_OF[troop]
            cards[regiment][seat] += 1
            ranks[regiment][seat] += RANK_OF[troop]
    each_hero, saving = hero_cost(players), HERO_SAVING_A_TURN * turns_left
    chances = _hero_chances(turns_left)
    costs = [0.0] * players
    for counts, sums in zip(cards, ranks, strict=True):
        ordered = sorted(counts)
        most, next_most = ordered[-1], ordered[-2]
        for seat, count in enumerate(counts):
            chance = chances[count - (next_most if count == most else most)]
            costs[seat] += chance * (count * each_hero - saving) + (1 - chance) * sums[seat]
    return costs


def leads(losses: Sequence[bytes]) -> list[list[int]]:
    """By seat and regiment, how many more cards the seat has lost than any other."""
    cards = [[0] * len(REGIMENTS) for _ in losses]
    for counts, lost in zip(cards, losses, strict=True):
        for troop in lost:
            counts[REGIMENT_OF[troop]] += 1
    ordered = [sorted(column) for column in zip(*cards, strict=True)]
    return [
        [count - top[-2 if count == top[-1] else -1] for count, top in zip(counts, ordered, strict=True)]
        for counts in cards
    ]


def logistic(edge: float) -> float:
    return 1 / (1 + exp(-edge))


@cache
def _hero_chances(turns_left: int) -> dict[int, float]:
    """The chance of ending with a regiment's Heroes, by the lead in its cards. Level is enough."""
    drift = LEAD_DRIFT * sqrt(turns_left)
    return {
        lead: logistic((lead + 0.5) / drift) if turns_left else float(lead >= 0)
        for lead in range(-len(RANKS), len(RANKS) + 1)
    }
