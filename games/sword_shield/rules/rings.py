"""The four values around a domain, and the orb that they allow."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from games.core.game import Seat
from games.sword_shield.rules.cards import VALUES

# The values, clockwise from the top left, as the digits of a number in base 5.
Ring = int
PLACES = (125, 25, 5, 1)


class Claim(NamedTuple):
    seat: Seat
    clockwise: bool


class Runs(NamedTuple):
    clockwise: bool
    anticlockwise: bool


def ring_of(values: Sequence[int]) -> Ring:
    return sum(value * place for value, place in zip(values, PLACES, strict=True))


def _never_goes_down(values: tuple[int, ...]) -> bool:
    return any([*values[corner:], *values[:corner]] == sorted(values) for corner in range(len(values)))


RUNS = tuple(
    Runs(_never_goes_down(values), _never_goes_down(values[::-1])) for values in product(VALUES, repeat=4)
)


@cache
def judged(orb: Claim | None, ring: Ring, seat: Seat) -> Claim | None:
    """What becomes of a domain's orb when `seat` makes its ring."""
    clockwise, anticlockwise = RUNS[ring]
    if orb and (clockwise if orb.clockwise else anticlockwise):
        return orb
    return Claim(seat, clockwise) if clockwise or anticlockwise else None
