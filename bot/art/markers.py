"""Sprites of dice, chips, badges, orbs and words."""

from functools import lru_cache
from typing import NamedTuple

from bot.art import palette
from bot.art.palette import BRIGHT, INK, INKS, PALE, PAPER, RGB, SEATS, SHADOW, TARGET, TONES
from bot.art.sketch import Sketch, Sprite, size_to_fit, stacked, text_width
from games.core.game import Seat
from games.core.picture import Chip, Die, Label, Mark, Size

BADGE = 42
WIDEST_BADGE = 106
ORB = 56
NOTE_SIZE = 24

_DIE_SIDES = {Size.LARGE: 84, Size.MEDIUM: 68, Size.SMALL: 56, Size.TINY: 46}
_LABEL_SIZES = {Size.LARGE: 44, Size.MEDIUM: 36, Size.SMALL: 28, Size.TINY: 25}
_CHIP_HEIGHTS = {Size.LARGE: 60, Size.MEDIUM: 50, Size.SMALL: 46, Size.TINY: 40}
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))


class Badges(NamedTuple):
    """What the seats' badges say. A seat with no name has its number."""

    you: str = "You"
    names: tuple[str, ...] = ()

    def of(self, seat: Seat, is_reader: bool, height: int = BADGE) -> Sprite:
        name = self.names[seat] if self.names else ""
        return badge(seat, self.you if is_reader else name, height)


def die(piece: Die, size: Size) -> Sprite:
    side = _DIE_SIDES[size]
    sketch = Sketch(side, side)
    sketch.box((4, 6, side - 1, side - 1), side / 5, SHADOW)
    sketch.box((3, 3, side - 3, side - 3), side / 5, PAPER)
    for x, y in (*_CORNERS[: piece.pips // 2 * 2], *[(0, 0)] * (piece.pips % 2)):
        sketch.disc((side * (0.5 + 0.23 * x), side * (0.5 + 0.23 * y)), side * 0.085, INK)
    return sketch.sprite()


def chip(piece: Chip, size: Size) -> Sprite:
    height = _CHIP_HEIGHTS[size]
    text_size = int(height * 0.62)
    lettering = text_width(piece.text, text_size) + 4 if piece.text else 0
    width = height + lettering + (4 if piece.text else 0)
    sketch = Sketch(width, height)
    sketch.box((3, 3, width - 3, height - 3), height / 2 - 3, BRIGHT if piece.bright else PAPER)
    if piece.bright:
        sketch.disc((height / 2, height / 2), height / 2 - 6, PAPER)
    sketch.symbol(piece.symbol, (height / 2, height / 2), height * 0.27, INKS[piece.colour])
    sketch.text(piece.text, (height - 5 + lettering / 2, height / 2), text_size, INK)
    return sketch.sprite()


def label(piece: Label, size: Size, room: int) -> Sprite:
    text = words(piece.text, _LABEL_SIZES[size], BRIGHT if piece.bright else TONES[piece.tone], room)
    block = stacked([text, *(words(line, NOTE_SIZE, PALE, room) for line in piece.note.splitlines())])
    return Sprite(block.image, None, block.height // 2)


def words(text: str, size: int, colour: RGB, room: int) -> Sprite:
    """Set word by word, because headings seldom repeat whole but their words do."""
    parts = [_word(word, size, colour) for word in text.split()]
    space = size // 6
    width = sum(part.width + space for part in parts) + space
    if width > room and size > 8:
        return words(text, min(size - 1, size_to_fit(text, size, room)), colour, room)
    image = palette.canvas((width, _line_height(size)), palette.PANEL)
    x = space
    for part in parts:
        part.stamp(image, x, 0)
        x += part.width + space
    return Sprite(image, None, image.height // 2)


heading = lru_cache(maxsize=1024)(words)


@lru_cache(maxsize=2048)
def _word(word: str, size: int, colour: RGB) -> Sprite:
    width, height = text_width(word, size), _line_height(size)
    sketch = Sketch(width, height)
    sketch.text(word, (width / 2, height / 2), size, colour)
    return sketch.sprite()


def _colour(seat: Seat) -> RGB:
    return SEATS[seat % len(SEATS)]


def _line_height(size: int) -> int:
    return int(size * 1.25)


@lru_cache(maxsize=4096)
def badge(seat: Seat, word: str = "", height: int = BADGE) -> Sprite:
    """Holds the seat's number, or a word in its place."""
    size = size_to_fit(word, int(height * 0.72), WIDEST_BADGE - 12)
    width = text_width(word, size) + 12 if word else height
    sketch = Sketch(width, height)
    sketch.box((1, 1, width - 1, height - 1), height / 4, _colour(seat))
    sketch.text(word or str(seat + 1), (width / 2, height / 2), size, INK)
    return sketch.sprite()


@lru_cache
def orb(seat: Seat, clockwise: bool, mark: Mark, lit: bool = False) -> Sprite:
    """Round for the first seat and square for the other, so that no colour is needed to tell them."""
    side = ORB + 6 if lit else ORB
    sketch = Sketch(side, side)
    middle = side / 2

    def plate(radius: float, fill: RGB) -> None:
        if seat == 0:
            sketch.disc((middle, middle), radius, fill)
        else:
            near, far = middle - 0.88 * radius, middle + 0.88 * radius
            sketch.box((near, near, far, far), 3, fill)

    if lit:
        plate(middle, INK)
        plate(middle - 2, TARGET)
    if mark is Mark.FALLEN:
        plate(16, INK)
        for slope in (-7, 7):
            sketch.line((middle - 7, middle - slope), (middle + 7, middle + slope), _colour(seat), 4)
        return sketch.sprite(cut_out=True)
    # The mark is dark, because a bright ring is lost among the cards.
    plate(ORB / 2 if mark is Mark.LAST and not lit else 24, INK)
    plate(22.5, _colour(seat))
    sketch.arc((middle, middle + 1), 14, 25, 280, INK, 4.5)
    sketch.polygon(((middle + x, middle + y) for x, y in ((1, -18), (15, -8), (-1, -2))), INK)
    if not clockwise:
        sketch.mirror()
    return sketch.sprite(cut_out=True)


@lru_cache
def dot(radius: int, lit: bool) -> Sprite:
    """Marks a point of a grid that has no orb."""
    sketch = Sketch(2 * radius + 2, 2 * radius + 2)
    centre = (radius + 1, radius + 1)
    sketch.disc(centre, radius, INK)
    sketch.disc(centre, radius - 3, TARGET if lit else PALE)
    return sketch.sprite(cut_out=True)
