"""A grid of cards, with its coordinates, its orbs, and what each seat holds."""

from functools import lru_cache
from itertools import product

from bot.art import cards, markers
from bot.art.markers import Badges
from bot.art.palette import BRIGHT, PALE, PANEL, PAPER, canvas
from bot.art.panel import PADDING, Panel, Placed
from bot.art.sketch import Sprite
from games.core.picture import Grid, Holding, Mark

LEGEND = 34
STRIP = 114
HELD_SIDE = 78
DOT, LIT_DOT = 10, 16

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
        lit = point in grid.lit
        if orb := orbs.get(point):
            points.append((markers.orb(orb.seat, orb.clockwise, orb.mark, lit), *point))
        else:
            points.append((markers.dot(LIT_DOT if lit else DOT, lit), *point))
    return points


def _holding(holding: Holding, badges: Badges) -> list[Sprite]:
    room = STRIP - PADDING
    return [
        badges.of(holding.seat, holding.you),
        _tally(holding, room),
        markers.heading(holding.score.note, 24, PALE, room),
        *(_cell(card, HELD_SIDE) for card in holding.cards),
    ]


def _tally(holding: Holding, room: int) -> Sprite:
    """The seat's orb beside its score, which is the key to the orbs on the grid."""
    orb = markers.orb(holding.seat, True, Mark.NONE)
    score = markers.heading(holding.score.text, 40, BRIGHT if holding.active else PAPER, room - orb.width)
    image = canvas((orb.width + score.width, orb.height), PANEL)
    orb.stamp(image, 0, 0)
    score.stamp(image, orb.width, orb.middle - score.middle)
    return Sprite(image, None, orb.middle)
