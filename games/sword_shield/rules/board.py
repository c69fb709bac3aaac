"""The 36 cells and the 25 domains between them, both numbered row by row."""

from collections.abc import Iterable
from typing import NamedTuple

from games.core.game import Seat
from games.sword_shield.rules.cards import Card, value
from games.sword_shield.rules.rings import PLACES, Claim, Ring, judged, ring_of

Cell = int
Domain = int

SIDE = 6
CELLS = range(SIDE * SIDE)
CLOCKWISE_STEPS = (0, 1, SIDE + 1, SIDE)
TOP_LEFTS = tuple(row * SIDE + column for row in range(SIDE - 1) for column in range(SIDE - 1))
CORNERS = tuple(tuple(top_left + step for step in CLOCKWISE_STEPS) for top_left in TOP_LEFTS)
# The domains at each cell, and the place that the cell has in each one's ring.
DOMAINS_AT = tuple(
    tuple((domain, PLACES[corners.index(cell)]) for domain, corners in enumerate(CORNERS) if cell in corners)
    for cell in CELLS
)


class Board(NamedTuple):
    """`rings` follows from `cells`, and is kept because every move reads it."""

    cells: bytes
    rings: tuple[Ring, ...]
    orbs: tuple[Claim | None, ...]

    def cards_around(self, domain: Domain) -> tuple[Card, ...]:
        return tuple([self.cells[cell] for cell in CORNERS[domain]])

    def domains(self, seat: Seat) -> list[Domain]:
        return [domain for domain, orb in enumerate(self.orbs) if orb and orb.seat == seat]

    def tally(self) -> tuple[int, int]:
        """How many domains each seat holds."""
        count = self.orbs.count
        return count((0, True)) + count((0, False)), count((1, True)) + count((1, False))

    def cells_held(self, seat: Seat) -> set[Cell]:
        return {cell for domain in self.domains(seat) for cell in CORNERS[domain]}

    def with_card(self, card: Card, cell: Cell, seat: Seat, *, claiming: bool) -> "Board":
        """Held domains at the cell are always judged, and free ones only when `claiming`."""
        rise = value(card) - value(self.cells[cell])
        cells, rings, orbs = bytearray(self.cells), list(self.rings), list(self.orbs)
        cells[cell] = card
        for domain, place in DOMAINS_AT[cell]:
            rings[domain] += rise * place
            if claiming or orbs[domain]:
                orbs[domain] = judged(orbs[domain], rings[domain], seat)
        return Board(bytes(cells), tuple(rings), tuple(orbs))


def laid_out(cards: Iterable[Card]) -> Board:
    cells = bytes(cards)
    rings = tuple(ring_of([value(cells[cell]) for cell in corners]) for corners in CORNERS)
    return Board(cells, rings, (None,) * len(CORNERS))


def cell_name(cell: Cell) -> str:
    row, column = divmod(cell, SIDE)
    return f"{'ABCDEF'[column]}{row + 1}"
