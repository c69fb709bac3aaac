"""What every value would do at every cell, worked out all at once for the computer.

A survey has a byte for each cell and value. A domain's share of it depends only on its orb and ring, so
each share is computed once, as one long integer, and a whole survey is the sum of 25 of them.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress
from operator import lshift

from games.core.game import Seat
from games.sword_shield.rules.board import CELLS, CLOCKWISE_STEPS, TOP_LEFTS, Board, Cell
from games.sword_shield.rules.cards import CARDS, STRIKES, VALUES, Card, value
from games.sword_shield.rules.rings import PLACES, Claim, Ring, judged

Share = Callable[[Claim | None, Ring], int]
Rating = Callable[[Claim | None, Claim | None, Seat], int]

_LENGTH = len(CELLS) * len(VALUES)
_SHIFTS = tuple(8 * len(VALUES) * cell for cell in TOP_LEFTS)
# Every byte starts here, so that a negative sum borrows nothing from the next.
_ZERO = 32
_BLANK = int.from_bytes(bytes([_ZERO]) * _LENGTH, "little")
# Outweighs the three other domains at a cell.
_VETO = -4
_STRUCK_BY = tuple(bytes(lying in STRIKES[card] for lying in range(256)) for card in CARDS)


def _holding(orb: Claim | None, seat: Seat) -> int:
    return 0 if orb is None else 1 if orb.seat == seat else -1


def _swing(before: Claim | None, after: Claim | None, seat: Seat) -> int:
    return _holding(after, seat) - _holding(before, seat)


def _safety(before: Claim | None, after: Claim | None, seat: Seat) -> int:
    return 0 if before is None else 1 if before.seat == seat and after else _VETO


def _share(rating: Rating, seat: Seat) -> Share:
    @cache
    def share(orb: Claim | None, ring: Ring) -> int:
        total = 0
        for step, place in zip(CLOCKWISE_STEPS, PLACES, strict=True):
            without = ring - ring // place % len(VALUES) * place
            for new in VALUES:
                after = judged(orb, without + new * place, seat)
                total += rating(orb, after, seat) << 8 * (step * len(VALUES) + new)
        return total

    return share


_SWINGS = _share(_swing, 0), _share(_swing, 1)
_SAFETIES = _share(_safety, 0), _share(_safety, 1)


def _survey(board: Board, share: Share) -> bytes:
    shares = map(share, board.orbs, board.rings)
    total: int = sum(map(lshift, shares, _SHIFTS), _BLANK)
    return total.to_bytes(_LENGTH, "little")


def gainful_strikes(board: Board, seat: Seat, cards: tuple[Card, ...]) -> Iterator[tuple[Card, Cell, int]]:
    """The strikes that widen the seat's lead in domains, and by how much."""
    survey = _survey(board, _SWINGS[seat])
    for card in cards:
        swings = survey[value(card) :: len(VALUES)]
        for cell in compress(CELLS, board.cells.translate(_STRUCK_BY[card])):
            if swings[cell] > _ZERO:
                yield card, cell, swings[cell] - _ZERO


def best_swing(board: Board, seat: Seat, cards: tuple[Card, ...]) -> int:
    """The most that one strike could widen the seat's lead."""
    survey = _survey(board, _SWINGS[seat])
    best = _ZERO
    for card in cards:
        swings = survey[value(card) :: len(VALUES)]
        best = max((best, *compress(swings, board.cells.translate(_STRUCK_BY[card]))))
    return best - _ZERO


def safe_exchanges(board: Board, seat: Seat, cards: tuple[Card, ...]) -> list[tuple[Card, Cell]]:
    """The exchanges that free no domain."""
    survey = _survey(board, _SAFETIES[seat])
    return [
        (card, cell)
        for card in cards
        for cell, safety in enumerate(survey[value(card) :: len(VALUES)])
        if safety > _ZERO and board.cells[cell] != card
    ]
