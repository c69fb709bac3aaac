"""Exact chances, by counting every fall of the dice."""

from functools import cache
from itertools import product

DIE = range(1, 7)
_WAYS_TO_ROLL = {total: 6 - abs(total - 7) for total in range(2, 13)}


@cache
def hit_chance(power: int, against: int, won_the_sum: bool) -> float:
    ways = sum(
        our_ways * their_ways
        for (ours, our_ways), (theirs, their_ways) in product(_WAYS_TO_ROLL.items(), repeat=2)
        if power * ours > against * theirs or (won_the_sum and power * ours == against * theirs)
    )
    return ways / len(DIE) ** 4


@cache
def counter_chance(defence: int, against: int) -> float:
    return sum(defence * ours > against * theirs for ours, theirs in product(DIE, DIE)) / len(DIE) ** 2
