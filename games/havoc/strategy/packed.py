"""Troops as bytes, so that one `bytes.translate` finds a card's casualties or prices them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.havoc.options import Protection
from games.havoc.rules.troops import ARMY, Troop, casualties

REGIMENT_OF = tuple(troop.regiment for troop in ARMY)
RANK_OF = tuple(troop.rank for troop in ARMY)

_byte_of = {troop: byte for byte, troop in enumerate(ARMY)}.__getitem__


class Threat(NamedTuple):
    """What one card does: `line[:exposed]` falls but for `spared`, and the rest but for `shielded`.

    `shielded` is None where the shield holds for everyone.
    """

    exposed: int | None
    spared: bytes
    shielded: bytes | None


def packed(troops: Iterable[Troop]) -> bytes:
    return bytes(map(_byte_of, troops))


@cache
def threats(protection: Protection) -> tuple[Threat, ...]:
    """Each card's threat, by its byte."""
    return tuple(_threat(fresh, protection) for fresh in ARMY)


def _threat(fresh: Troop, protection: Protection) -> Threat:
    doomed = set(casualties(ARMY, fresh, "none"))
    spared = packed(troop for troop in ARMY if troop not in doomed)
    if protection == "none" or not fresh.rank:
        return Threat(None, spared, None)
    if protection == "full":
        return Threat(-fresh.rank, spared, None)
    return Threat(-fresh.rank, spared, packed(troop for troop in ARMY if troop.regiment != fresh.regiment))


def lightest(
    hand: Iterable[int], line: bytes, threats: tuple[Threat, ...], prices: bytes, reluctance: bytes
) -> tuple[int, bytes]:
    """The card for which `reluctance` and the `prices` of its casualties are least, and those casualties."""
    least, choice, losses = 1 << 16, 0, b""
    for card in hand:
        price = reluctance[card]
        if price >= least:
            continue
        exposed, spared, shielded = threats[card]
        fallen = line[:exposed].translate(None, spared)
        if shielded:
            fallen += line[exposed:].translate(None, shielded)
        if fallen:
            price += sum(fallen.translate(prices))
        if price < least:
            least, choice, losses = price, card, fallen
    return choice, losses
