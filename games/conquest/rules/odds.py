"""The exact chances of a battle, when every unknown place is as likely to hold any unplaced card."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

from games.conquest.rules.armies import COLOURS
from games.conquest.rules.game import View
from games.conquest.rules.powers import LONGEST_CHAIN, Points, Ranks, strike
from games.core.cards import JACK
from games.core.game import Seat

# The chance of each value.
Prospects = dict[int, float]

UNKNOWN, SOME_NUMBER = -1, 0


class Odds(NamedTuple):
    win: float
    tie: float


def known_ranks(view: View, seat: Seat) -> Ranks:
    return tuple([card.rank if card else UNKNOWN for card in view.armies[seat].cards])


def unplaced_ranks(view: View, seat: Seat) -> Ranks:
    return tuple(sorted([card.rank for card in view.armies[seat].unplaced(COLOURS[seat])]))


def prospects(view: View, seat: Seat, place: int) -> Prospects:
    """What the card at this place in the seat's army may be worth in battle."""
    ranks = known_ranks(view, seat)[place : place + LONGEST_CHAIN]
    return _prospects(ranks, unplaced_ranks(view, seat), view.points)


def chance_to_beat(ours: Prospects, theirs: Prospects) -> float:
    # A certainty must not be lost to rounding.
    if min(ours) > max(theirs):
        return 1.0
    values = sorted(theirs)
    below = [0.0, *accumulate([theirs[value] for value in values])]
    return sum([chance * below[bisect_left(values, our)] for our, chance in ours.items()])


def odds(ours: Prospects, theirs: Prospects) -> Odds:
    if len(ours) == 1 and ours.keys() == theirs.keys():
        return Odds(win=0, tie=1)
    return Odds(chance_to_beat(ours, theirs), sum([ours[value] * theirs.get(value, 0) for value in ours]))


@lru_cache(maxsize=2048)
def _prospects(ranks: Ranks, unplaced: Ranks, points: Points) -> Prospects:
    numbers = tuple(rank for rank in unplaced if rank < JACK)
    shapes = _shapes(ranks, tuple(rank if rank >= JACK else SOME_NUMBER for rank in unplaced), points)
    sums = _sums(numbers, max(blanks for _, blanks in shapes))
    chances: Prospects = defaultdict(float)
    for (value, blanks), chance in shapes.items():
        for total, ways in sums[blanks].items():
            chances[value + total] += chance * ways / comb(len(numbers), blanks)
    return dict(chances)


@lru_cache(maxsize=4096)
def _shapes(ranks: Ranks, kinds: Ranks, points: Points) -> dict[tuple[int, int], float]:
    """Armies that differ only in their number cards share these, so they are often asked for again."""
    shapes: dict[tuple[int, int], float] = defaultdict(float)
    for value, blanks, chance in _chains(ranks, Counter(kinds), points):
        shapes[value, blanks] += chance
    return dict(shapes)


def _chains(
    ranks: Ranks, kinds: Counter[int], points: Points, chance: float = 1
) -> Iterator[tuple[int, int, float]]:
    """Each way that a chain may run: its value so far, its unknown number cards, and its chance.

    Which number turns up makes no difference to how a chain goes on, so those are added afterwards.
    """
    value, length = strike(ranks, points)
    chain = ranks[:length]
    if UNKNOWN not in chain:
        yield value, chain.count(SOME_NUMBER), chance
        return
    place, left = chain.index(UNKNOWN), kinds.total()
    for kind, cards in tuple(kinds.items()):
        if cards:
            kinds[kind] -= 1
            yield from _chains(
                (*ranks[:place], kind, *ranks[place + 1 :]), kinds, points, chance * cards / left
            )
            kinds[kind] += 1


def _sums(numbers: Ranks, most: int) -> list[Counter[int]]:
    """For each count of cards up to `most`, the ways to make each sum out of `numbers`."""
    sums = [Counter({0: 1}), *(Counter[int]() for _ in range(most))]
    for number in numbers:
        for cards in range(most, 0, -1):
            for total, ways in sums[cards - 1].items():
                sums[cards][total + number] += ways
    return sums
