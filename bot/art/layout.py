"""Lays the bands of a picture out on the felt."""

from functools import lru_cache
from typing import assert_never

from PIL import Image, ImageDraw

from bot.art import cards, markers, palette, png
from bot.art.grid import grid_panel
from bot.art.ledger import ledger_panel
from bot.art.markers import Badges
from bot.art.palette import BRIGHT, FELT, PANEL, PAPER, RAIL
from bot.art.panel import PADDING, Panel, Placed
from bot.art.sketch import Sprite
from games.core.picture import (
    Back,
    Band,
    Card,
    Chip,
    Die,
    Grid,
    Label,
    Ledger,
    Picture,
    Row,
    Size,
    Slot,
    Split,
    Token,
)

# A little over twice the width that a phone gives it, so that 25 pixels here read as 11 there.
WIDTH = 720
RAIL_WIDTH = 5
BORDER = 12
GAP = 6
HEADING = 42
# Less would not show a rank of two digits, so a very long fan does wrap.
NARROWEST_STRIP = 34
INNER = WIDTH - 2 * BORDER


def render(picture: Picture, you: str = "You", names: tuple[str, ...] = ()) -> bytes:
    """`you` is the word on the reader's badge, and `names` are those on each seat's."""
    return png.encode(draw(picture, you, names))


def draw(picture: Picture, you: str = "You", names: tuple[str, ...] = ()) -> Image.Image:
    bands = [_panels(band, Badges(you, names)) for band in picture]
    heights = [max(panel.height for panel in panels) for panels in bands]
    image = palette.canvas((WIDTH, sum(heights) + GAP * (len(bands) - 1) + 2 * BORDER), FELT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH - 1, image.height - 1), outline=palette.index(RAIL), width=RAIL_WIDTH)
    top = BORDER
    for panels, height in zip(bands, heights, strict=True):
        left = BORDER
        for panel in panels:
            frame = left, top, left + panel.width - 1, top + height - 1
            outline = palette.index(BRIGHT if panel.active else PANEL)
            pen.rounded_rectangle(frame, 14, palette.index(PANEL), outline, 3)
            for sprite, x, y in panel.placed:
                sprite.stamp(image, left + x, top + y)
            left += panel.width + GAP
        top += height + GAP
    return image


def _panels(band: Band, badges: Badges) -> list[Panel]:
    match band:
        case Row():
            return [_row(band, INNER, badges)]
        case Split():
            left = round((INNER - GAP) * band.share)
            return [_row(band.left, left, badges), _row(band.right, INNER - GAP - left, badges)]
        case Ledger():
            return [ledger_panel(band, INNER, badges)]
        case Grid():
            return [grid_panel(band, INNER, badges)]
    assert_never(band)


def _row(row: Row, width: int, badges: Badges) -> Panel:
    left, right = PADDING, width - PADDING
    trim: list[tuple[Sprite, int]] = []
    if row.seat is not None:
        badge = badges.of(row.seat, row.you)
        trim.append((badge, left + 2))
        left += badge.width + 6
    if row.aside:
        aside = markers.heading(row.aside, 28, BRIGHT, width * 2 // 3)
        right -= aside.width
        trim.append((aside, right))
    top = PADDING
    if row.title:
        trim.append((markers.heading(row.title, 27, PAPER, right - left), left))
        left, right, top = PADDING, width - PADDING, top + HEADING
    placed, bottom = _flow(_sprites(row, right - left), left, right, top, row.spread)
    height = max(bottom, PADDING + markers.BADGE) + PADDING
    middle = PADDING + markers.BADGE // 2 - 1 if row.title else height // 2
    placed += [(sprite, x, middle - sprite.middle) for sprite, x in trim]
    return Panel(width, height, row.active, placed)


def _sprites(row: Row, room: int) -> list[Sprite]:
    sprites = [
        _label(piece, row.size, room) if isinstance(piece, Label) else _sprite(piece, row.size)
        for piece in row.pieces
    ]
    if not row.fanned or sum(sprite.width for sprite in sprites) <= room:
        return sprites
    under = {place: piece for place, piece in enumerate(row.pieces[:-1]) if isinstance(piece, Card)}
    room -= sum(sprite.width for place, sprite in enumerate(sprites) if place not in under)
    for place, card in under.items():
        sprites[place] = cards.covered(card, row.size, max(NARROWEST_STRIP, room // len(under)))
    return sprites


def _flow(sprites: list[Sprite], left: int, right: int, top: int, spread: bool) -> tuple[Placed, int]:
    """Sets sprites like words on a page, and returns where they went and where the last line ends."""
    lines: list[list[Sprite]] = []
    room = 0
    for sprite in sprites:
        if sprite.width > room or not lines:
            lines.append([])
            room = right - left
        lines[-1].append(sprite)
        room -= sprite.width
    placed = []
    for line in lines:
        middle = top + max(sprite.middle for sprite in line)
        gap = (right - left - sum(sprite.width for sprite in line)) // (len(line) + 1) if spread else 0
        x = left + gap
        for sprite in line:
            placed.append((sprite, x, middle - sprite.middle))
            x += sprite.width + gap
        top = middle + max(sprite.height - sprite.middle for sprite in line)
    return placed, top


_label = lru_cache(maxsize=512)(markers.label)


@lru_cache(maxsize=2560)
def _sprite(piece: Card | Back | Slot | Token | Die | Chip, size: Size) -> Sprite:
    match piece:
        case Card():
            return cards.card(piece, size)
        case Back():
            return cards.back(piece, size)
        case Slot():
            return cards.slot(piece, size)
        case Token():
            return cards.token(piece)
        case Die():
            return markers.die(piece, size)
        case Chip():
            return markers.chip(piece, size)
    assert_never(piece)
