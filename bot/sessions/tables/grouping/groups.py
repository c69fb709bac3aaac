"""Tables for a game of more than two."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from bot.sessions.tables.grouping.history import PastRounds, Tables

# The search is bounded by steps, not by time, so that the same arguments give the same tables.
SWAPS_WEIGHED = 60_000
MOST_SWAPS = 2_000
STRAY_CHANCE = 0.03


def table_sizes(entrants: int, players: range = range(2, 7)) -> list[int]:
    """As near to four each as the game allows. Where no division suits it, computers must fill up."""
    most_tables, fewest_tables = entrants // players[0], math.ceil(entrants / players[-1])
    tables = max(fewest_tables, min((entrants + 2) // 4, most_tables))
    sizes = [(entrants + table) // tables for table in range(tables)]
    return sorted(sizes, key=lambda size: size != 4)


def leaders_together(ranked: Sequence[int], players: range = range(2, 7)) -> Tables:
    waiting = iter(ranked)
    return tuple(tuple(islice(waiting, size)) for size in table_sizes(len(ranked), players))


def strangers_together(
    drawn: Sequence[int], history: PastRounds, chance: Random, players: range = range(2, 7)
) -> Tables:
    """Swaps entrants between tables until nobody meets again, or else gives the best seating it saw."""
    best = leaders_together(drawn, players)
    if len(best) == 1:
        return best
    room = _Room(best, history)
    least = room.repeats()
    for _step in range(min(MOST_SWAPS, SWAPS_WEIGHED // len(drawn))):
        if not least:
            break
        mover = chance.choice([entrant for entrant in drawn if room.known_at_own_table(entrant)])
        others = [entrant for entrant in drawn if room.table_of[entrant] != room.table_of[mover]]
        costs = {other: room.cost_of_swap(mover, other) for other in others}
        lowest = min(costs.values())
        # Now and then a swap for the worse is the only way out of a dead end.
        if lowest > 0 and chance.random() > STRAY_CHANCE:
            continue
        room.swap(mover, chance.choice([other for other in others if costs[other] == lowest]))
        if (repeats := room.repeats()) < least:
            best, least = room.tables(), repeats
    return best


class _Room:
    """A seating that is being improved."""

    def __init__(self, tables: Tables, history: PastRounds) -> None:
        self._rivals = history.rivals
        self.table_of = {entrant: number for number, table in enumerate(tables) for entrant in table}
        # For each table, how often any entrant has met those who sit at it.
        self._known: list[Counter[int]] = [Counter() for _table in tables]
        for entrant, number in self.table_of.items():
            self._known[number].update(self._rivals[entrant])

    def known_at_own_table(self, entrant: int) -> int:
        return self._known[self.table_of[entrant]].get(entrant, 0)

    def repeats(self) -> int:
        return sum(map(self.known_at_own_table, self.table_of)) // 2

    def cost_of_swap(self, one: int, other: int) -> int:
        here, there = self._known[self.table_of[one]], self._known[self.table_of[other]]
        gained = there.get(one, 0) + here.get(other, 0) - 2 * self._rivals[one].get(other, 0)
        return gained - here.get(one, 0) - there.get(other, 0)

    def swap(self, one: int, other: int) -> None:
        for entrant, number in ((one, self.table_of[other]), (other, self.table_of[one])):
            self._known[self.table_of[entrant]].subtract(self._rivals[entrant])
            self._known[number].update(self._rivals[entrant])
            self.table_of[entrant] = number

    def tables(self) -> Tables:
        tables: list[list[int]] = [[] for _table in self._known]
        for entrant, number in self.table_of.items():
            tables[number].append(entrant)
        return tuple(map(tuple, tables))
