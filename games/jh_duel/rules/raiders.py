"""The number cards, and the pairs that they make. Values are in tenths, which keeps Lethal exact."""

from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from games.jh_duel.options import Deck

RANKS = range(10, 1, -1)
TENTHS = 10

# A kind is also the last letter of a card's code.
PLAIN, BLACK, RED, WEAPON, ATTACK = "", "b", "r", "w", "a"
_EXTRA_TENTHS = {BLACK: 8, RED: 4}


class Raider(NamedTuple):
    value: int
    kind: str

    @property
    def rank(self) -> int:
        return self.value // TENTHS

    @property
    def code(self) -> str:
        return f"{self.rank}{self.kind}"


Raiders = tuple[Raider, ...]


class Pair(NamedTuple):
    """`first` is the higher card, or in WARD the Weapon. `top` is the value of the higher card."""

    total: int
    top: int
    first: Raider
    second: Raider

    @property
    def code(self) -> str:
        return f"{self.first.code}.{self.second.code}"

    @property
    def defence(self) -> int:
        rank = self.top // TENTHS
        return 6 if rank <= 4 else 5 if rank <= 7 else 4

    def beats(self, other: "Pair") -> bool:
        """By the sum, and then by the highest card."""
        return self.total > other.total or (self.total == other.total and self.top > other.top)


def raider(rank: int, kind: str) -> Raider:
    return Raider(rank * TENTHS + _EXTRA_TENTHS.get(kind, 0), kind)


def pair_of(first: Raider, second: Raider) -> Pair:
    return Pair(first.value + second.value, max(first.value, second.value), first, second)


# A hand keeps this order: from the highest down, and in WARD the Weapons before the Attack-Moves.
FULL_HANDS: dict[Deck, Raiders] = {
    "classic": tuple(raider(rank, PLAIN) for rank in RANKS for _ in range(2)),
    "lethal": tuple(raider(rank, kind) for rank in RANKS for kind in (BLACK, RED)),
    "ward": tuple(raider(rank, kind) for kind in (WEAPON, ATTACK) for rank in RANKS),
}

_PAIRS = {cards: pair_of(*cards) for hand in FULL_HANDS.values() for cards in combinations(hand, 2)}


@lru_cache(maxsize=4096)
def pairs_in(hand: Raiders) -> tuple[Pair, ...]:
    if not hand:
        return ()
    if hand[0].kind == WEAPON:
        half = len(hand) // 2
        return tuple(map(_PAIRS.__getitem__, product(hand[:half], hand[half:])))
    twos = combinations(hand, 2)
    return tuple(map(_PAIRS.__getitem__, dict.fromkeys(twos) if hand[0].kind == PLAIN else twos))


def answers_to(lead: Pair, hand: Raiders) -> tuple[Pair, ...]:
    """Any pair but the lead's mirror, which only the last two cards may be."""
    pairs = pairs_in(hand)
    if len(hand) == 2 or lead.first not in hand or lead not in pairs:
        return pairs
    mirror = pairs.index(lead)
    return pairs[:mirror] + pairs[mirror + 1 :]


def without(hand: Raiders, pair: Pair) -> Raiders:
    rest = list(hand)
    rest.remove(pair.first)
    rest.remove(pair.second)
    return tuple(rest)


def strongest(hand: Raiders, pairs: int) -> Raiders:
    """The cards of the hand's best so many pairs."""
    if hand and hand[0].kind == WEAPON:
        half = len(hand) // 2
        return hand[:half][:pairs] + hand[half:][:pairs]
    return hand[: 2 * pairs]
