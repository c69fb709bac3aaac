"""A grid of cards, with its coordinates, its orbs, and what each seat holds."""

from functools import lru_cache
from itertools import product

from bot.art import cards, markers
from bot.art.markers import Badges
from bot.art.palette import BRIGHT, PALE, PAPER
from bot.art.panel import PADDING, Panel, Placed
from bot.art.sketch import Sprite
from games.core.picture import Grid, Holding

LEGEND = 34
STRIP = 114
HELD_SIDE = 78
DOT, LIT_DOT, LIT_ORB = 10, 16, 31

_cell = lru_cache(maxsize=512)(cards.cell)


def grid_panel(grid: Grid, width: int, badges: Badges) -> Panel:
    columns = len(grid.cells[0])
    side = (width - LEGEND - (STRIP if grid.holdings else PADDING)) // columns
    height = side * len(grid.cells)
    placed: Placed = []
    for column in range(columns):
        letter = markers.heading(chr(ord("A") + column), 26, PAPER, side)
        placed.append((letter, LEGEND + column * side + (side - letter.width) // 2, 2))
    for row, cells in enumerate(grid.cells):
        digit = markers.heading(str(row + 1), 26, PAPER, LEGEND)
        y = LEGEND + row * side
        placed.append((digit, LEGEND - digit.width, y + side // 2 - digit.middle))
        placed += [(_cell(card, side), LEGEND + column * side, y) for column, card in enumerate(cells)]
    for sprite, column, row in _points(grid):
        x, y = (LEGEND + (place + 1) * side - sprite.width // 2 for place in (column, row))
        placed.append((sprite, x, y))
    for place, holding in enumerate(grid.holdings):
        top = PADDING + place * (LEGEND + height) // len(grid.holdings)
        for sprite in _holding(holding, badges):
            placed.append((sprite, width - (STRIP + sprite.width) // 2 - 2, top))
            top += sprite.height
    return Panel(width, LEGEND + height + PADDING, False, placed)


def _points(grid: Grid) -> Placed:
    """What lies where four cards meet, by column and row."""
    orbs = {(orb.column, orb.row): orb for orb in grid.orbs}
    points: Placed = []
    for point in product(range(len(grid.cells[0]) - 1), range(len(grid.cells) - 1)):
        orb = orbs.get(point)
        if point in grid.lit:
            points.append((markers.dot(LIT_ORB if orb else LIT_DOT, lit=True), *point))
        elif not orb:
            points.append((markers.dot(DOT, lit=False), *point))
        if orb:
            points.append((markers.orb(orb.seat, orb.clockwise, orb.mark), *point))
    return points


def _holding(holding: Holding, badges: Badges) -> list[Sprite]:
    room = STRIP - PADDING
    return [
        badges.of(holding.seat, holding.you),
        markers.heading(holding.score.text, 40, BRIGHT if holding.active else PAPER, room),
        markers.heading(holding.score.note, 24, PALE, room),
        *(_cell(card, HELD_SIDE) for card in holding.cards),
    ]
