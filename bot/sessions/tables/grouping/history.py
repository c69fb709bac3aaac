"""What the earlier rounds gave each entrant: rivals, byes and seats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from random import Random

from bot.events import Round

Tables = tuple[tuple[int, ...], ...]


def _lateness(seat: int, size: int) -> int:
    """From -6 for the first seat to 6 for the last, so that tables of any size compare."""
    return 12 * seat // (size - 1) - 6


class PastRounds:
    def __init__(self, earlier: Sequence[Round]) -> None:
        self.rivals: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.byes = Counter(past.bye for past in earlier if past.bye is not None)
        self.lateness: Counter[int] = Counter()
        self._seats: Counter[tuple[int, int]] = Counter()
        for past in earlier:
            for table in past.tables:
                for seat, entrant in enumerate(table):
                    self.rivals[entrant].update(rival for rival in table if rival != entrant)
                    self.lateness[entrant] += _lateness(seat, len(table))
                    self._seats[entrant, seat] += 1

    def fairest_order(self, table: Sequence[int], chance: Random) -> tuple[int, ...]:
        """Whoever has sat latest sits first. Among equals, each gets a seat that they have had least."""

        def unfairness(order: tuple[int, ...]) -> tuple[int, int]:
            return (
                sum(self.lateness[entrant] * seat for seat, entrant in enumerate(order)),
                sum(self._seats[entrant, seat] for seat, entrant in enumerate(order)),
            )

        return min(permutations(chance.sample(table, len(table))), key=unfairness)
