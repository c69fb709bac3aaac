"""Lays the bands of a picture out on the felt."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import assert_never

from PIL import Image, ImageDraw

from bot.art import cards, markers, palette, png
from bot.art.grid import grid_panel
from bot.art.ledger import ledger_panel
from bot.art.palette import BRIGHT, FELT, PANEL, PAPER, RAIL
from bot.art.panel import PADDING, Panel, Placed
from bot.art.sketch import Sprite, stamp_all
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

_scratchpad = png.Scratchpad(WIDTH)


def render(picture: Picture, you: str = "You") -> bytes:
    """`you` is the word on the reader's badge."""
    top, bottom = _edges()
    return png.join(
        [top, *[strip for band in picture for strip in _strips(band, you)], bottom], palette.channels()
    )


def draw(picture: Picture, you: str = "You") -> Image.Image:
    return Image.open(io.BytesIO(render(picture, you))).copy()


@lru_cache(maxsize=4096)
def _strips(band: Band, you: str) -> tuple[png.Strip, ...]:
    """A table, its hands and the steps of a move have many bands in common, and so has its next move."""
    panels = _panels(band, you)
    height = max([panel.height for panel in panels])
    bare = _bare_panels(height, *[(panel.width, panel.active) for panel in panels])
    placed, left, top = [], 1 + BORDER, GAP // 2
    for panel in panels:
        placed += [(sprite, left + x, top + y) for sprite, x, y in panel.placed]
        left += panel.width + GAP
    if not panels[0].cuts:
        return (_strip(bare, 0, height + GAP, placed),)
    return tuple(
        _slice(bare, start, end, tuple([each for each in placed if start - each[0].height < each[2] < end]))
        for start, end in pairwise([0, *(top + cut for cut in panels[0].cuts), height + GAP])
    )


def _strip(bare: bytes, start: int, end: int, placed: Iterable[tuple[Sprite, int, int]]) -> png.Strip:
    rows = _scratchpad.start_from(memoryview(bare)[start * (WIDTH + 1) : end * (WIDTH + 1)])
    stamp_all(placed, _scratchpad.image, -start)
    return png.deflate(rows, WIDTH)


_slice = lru_cache(maxsize=2048)(_strip)


@cache
def _edges() -> tuple[png.Strip, png.Strip]:
    top = _felt(BORDER - GAP // 2)
    top.paste(palette.index(RAIL), (0, 0, WIDTH, RAIL_WIDTH))
    return png.strip(top), png.strip(top.transpose(Image.Transpose.FLIP_TOP_BOTTOM))


def _felt(height: int) -> Image.Image:
    image = palette.blank((WIDTH, height), FELT)
    for left in (0, WIDTH - RAIL_WIDTH):
        image.paste(palette.index(RAIL), (left, 0, left + RAIL_WIDTH, height))
    return image


@lru_cache(maxsize=192)
def _bare_panels(height: int, *panels: tuple[int, bool]) -> bytes:
    """The rows of a band with nothing on it yet. Each panel has a width, and may be active."""
    image, left, top = _felt(height + GAP), BORDER, GAP // 2
    for width, active in panels:
        frame = left, top, left + width - 1, top + height - 1
        outline = palette.index(BRIGHT if active else PANEL)
        ImageDraw.Draw(image).rounded_rectangle(frame, 14, palette.index(PANEL), outline, 3)
        left += width + GAP
    return png.rows_of(image)


def _panels(band: Band, you: str) -> list[Panel]:
    match band:
        case Row():
            return [_row(band, INNER, you)]
        case Split():
            left = round((INNER - GAP) * band.share)
            return [_row(band.left, left, you), _row(band.right, INNER - GAP - left, you)]
        case Ledger():
            return [ledger_panel(band, INNER, you)]
        case Grid():
            return [grid_panel(band, INNER, you)]
    assert_never(band)


def _row(row: Row, width: int, you: str) -> Panel:
    left, right = PADDING, width - PADDING
    trim: list[tuple[Sprite, int]] = []
    if row.seat is not None:
        badge = markers.badge(row.seat, you if row.you else "")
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
