"""Sprites of everything that is shaped like a card."""

from functools import lru_cache

from bot.art import palette
from bot.art.palette import BRIGHT, CARD_BACK, DIM_PAPER, INK, INKS, PALE, PANEL, PAPER, RGB, SHADOW, TARGET
from bot.art.sketch import Frame, Sketch, Sprite, stacked
from games.core.picture import Back, Card, Colour, Mark, Size, Slot, Symbol, Token, Tone

# Each size includes a margin all round, where a mark's ring goes.
MARGIN = 5
CARD_SIZES = {Size.LARGE: (130, 152), Size.MEDIUM: (94, 120), Size.SMALL: (72, 92), Size.TINY: (54, 76)}
NOTE_HEIGHT = 28
TAB_SIZE = (62, 32)
MOST_TABS = 4
GAUGE_HEIGHT = 16
TOKEN_SIZE = (112, 102)
RADIUS = 9
PAPERS = {
    Mark.SPENT: DIM_PAPER,
    Mark.FALLEN: DIM_PAPER,
    Mark.LAST: palette.LIT_PAPER,
    Mark.TARGET: palette.TARGET_PAPER,
}


def card(piece: Card, size: Size) -> Sprite:
    width, _ = CARD_SIZES[size]
    parts = [_card_face(piece.rank, piece.symbol, piece.colour, piece.mark, size)]
    if piece.gauge:
        left, full = piece.gauge
        parts.append(_gauge(width, _bar_length(width, left, full), left * 2 > full))
    parts += _notes(piece.note, width, piece.tone)
    if piece.affects:
        parts.append(_tabs(piece.affects, width))
    return stacked(parts)


@lru_cache(maxsize=4096)
def _card_face(rank: str, symbol: Symbol, colour: Colour, mark: Mark, size: Size) -> Sprite:
    width, height = CARD_SIZES[size]
    sketch = Sketch(width, height)
    paper, ink = _blank(sketch, width, height, mark), INKS[colour]
    inset = MARGIN + 4
    if size in (Size.LARGE, Size.MEDIUM):
        sketch.box((inset, inset, width - inset, height - inset), 6, None, palette.mix(ink, paper, 0.6), 1.4)
    sketch.text(rank, (width / 2, height * 0.33), int(height * 0.42), ink, width - 2 * MARGIN - 4)
    sketch.symbol(symbol, (width / 2, height * 0.69), height * 0.165, ink)
    _strike_if_fallen(sketch, width, height, mark)
    return sketch.sprite()


@lru_cache(maxsize=1024)
def covered(piece: Card, size: Size, width: int) -> Sprite:
    """What shows of a card in a fan: a strip of this width, with its rank and symbol moved into it."""
    full_width, height = CARD_SIZES[size]
    sketch = Sketch(width, height)
    _blank(sketch, full_width, height, piece.mark)
    sketch.box((width - 2, MARGIN, width + 2, height - MARGIN), 0, palette.mix(INK, PAPER, 3 / 5))
    ink, room = INKS[piece.colour], width - MARGIN - 3
    middle = MARGIN + room / 2
    sketch.text(piece.rank, (middle, height * 0.33), int(height * 0.42), ink, room)
    sketch.symbol(piece.symbol, (middle, height * 0.69), min(height * 0.165, room * 0.42), ink)
    return stacked([sketch.sprite(), *_notes(piece.note, width, piece.tone)])


def cell(piece: Card, side: int) -> Sprite:
    """A square card for a grid, with its corners left clear for orbs, and its note as a tag at its foot."""
    sketch = Sketch(side, side)
    _blank(sketch, side, side, piece.mark)
    ink, middle = INKS[piece.colour], side * (0.41 if piece.note else 0.5)
    sketch.text(piece.rank, (side * 0.32, middle), int(side * 0.5), ink, side * 0.4)
    sketch.symbol(piece.symbol, (side * 0.68, middle), side * 0.18, ink)
    if piece.note:
        sketch.box((side / 2 - 24, side - 33, side / 2 + 24, side), 9, INK)
        sketch.text(piece.note, (side / 2, side - 17), 30, palette.TONES[piece.tone], 46)
    _strike_if_fallen(sketch, side, side, piece.mark)
    return sketch.sprite()


def back(piece: Back, size: Size) -> Sprite:
    width, height = CARD_SIZES[size]
    sketch = Sketch(width, height)
    _blank(sketch, width, height, Mark.NONE)
    inset = MARGIN + 4
    ground = INK if piece.dark else CARD_BACK
    sketch.box((inset, inset, width - inset, height - inset), 6, ground)
    pattern = palette.mix(ground, PAPER, 1 / 5)
    for row in range(4):
        middle = height * (0.215 + 0.19 * row)
        if piece.dark:
            sketch.line((inset + 3, middle), (width - inset - 3, middle), pattern, height * 0.095)
        else:
            for column in range(3):
                sketch.symbol(
                    Symbol.DIAMOND, (width * (0.28 + 0.22 * column), middle), height * 0.085, pattern
                )
    if piece.count is not None:
        sketch.text(str(piece.count), (width / 2, height / 2), int(height * 0.38), PAPER, width - 2 * inset)
    return _with_note(piece.note, sketch.sprite())


def slot(piece: Slot, size: Size) -> Sprite:
    width, height = CARD_SIZES[size]
    sketch = Sketch(width, height)
    sketch.box(_face(width, height), RADIUS, None, palette.mix(PANEL, PALE, 2 / 5), 2)
    return _with_note(piece.note, sketch.sprite())


def token(piece: Token) -> Sprite:
    """Tokens seldom repeat whole, so one is put together from parts that do."""
    width, _ = TOKEN_SIZE
    top, paper = (20 if piece.footer else 31), _paper(piece.mark)
    room = (width - 2 * MARGIN - 4) // len(piece.stats)
    bare, name = _bare_token(piece.mark, piece.footer), _token_name(piece.name, paper)
    image = bare.image.copy()
    name.stamp(image, (width - name.width) // 2, top - name.middle)
    for place, stat in enumerate(piece.stats):
        sprite = _stat(*stat, room, paper)
        sprite.stamp(image, MARGIN + 2 + room * place, top + (31 if piece.footer else 37) - sprite.middle)
    if piece.mark is Mark.FALLEN:
        _stroke(*TOKEN_SIZE).stamp(image, 0, 0)
    return Sprite(image, None, bare.middle)


@lru_cache(maxsize=128)
def _bare_token(mark: Mark, footer: str) -> Sprite:
    width, height = TOKEN_SIZE
    sketch = Sketch(width, height)
    _blank(sketch, width, height, mark)
    if footer:
        sketch.box((MARGIN + 2, height - 34, width - MARGIN - 2, height - MARGIN - 2), 7, INKS[Colour.PURPLE])
        sketch.text(footer, (width / 2, height - 22), 24, PAPER, width - 18)
    return sketch.sprite()


@lru_cache(maxsize=1024)
def _token_name(name: str, paper: RGB) -> Sprite:
    width, height = TOKEN_SIZE[0] - 2 * MARGIN - 4, 30
    sketch = Sketch(width, height, paper)
    sketch.text(name, (width / 2, height / 2), 25, INK, width - 6)
    return sketch.sprite(cut_out=True)


@lru_cache(maxsize=256)
def _stat(symbol: Symbol, colour: Colour, figure: str, width: int, paper: RGB) -> Sprite:
    sketch = Sketch(width, 30, paper)
    sketch.symbol(symbol, (width / 2 - 14, 15), 10, INKS[colour])
    sketch.text(figure, (width / 2 + 10, 15), 32, INKS[colour], 29)
    return sketch.sprite()


@lru_cache
def _stroke(width: int, height: int) -> Sprite:
    sketch = Sketch(width, height, DIM_PAPER)
    _strike_if_fallen(sketch, width, height, Mark.FALLEN)
    return sketch.sprite(cut_out=True)


def _with_note(note: str, face: Sprite) -> Sprite:
    return stacked([face, *_notes(note, face.width, Tone.PLAIN)])


def _notes(note: str, width: int, tone: Tone) -> list[Sprite]:
    return [_note(line, width, tone) for line in note.splitlines()]


@lru_cache(maxsize=1024)
def _note(note: str, width: int, tone: Tone) -> Sprite:
    sketch = Sketch(width, NOTE_HEIGHT)
    sketch.text(note, (width / 2, NOTE_HEIGHT / 2 - 1), 25, palette.TONES[tone], width - 2)
    return sketch.sprite()


def _tabs(pieces: tuple[Card, ...], width: int) -> Sprite:
    tabs = [tab(piece.rank, piece.symbol, piece.colour) for piece in pieces]
    if len(tabs) > MOST_TABS:
        tabs[MOST_TABS - 1 :] = [_note("…", TAB_SIZE[0], Tone.PLAIN)]
    tab_width, tab_height = TAB_SIZE
    across = min(len(tabs), max(1, width // tab_width))
    image = palette.canvas((width, -(-len(tabs) // across) * tab_height), PANEL)
    for place, sprite in enumerate(tabs):
        row, column = divmod(place, across)
        sprite.stamp(image, (width - across * tab_width) // 2 + column * tab_width, row * tab_height)
    return Sprite(image, None, 0)


@lru_cache(maxsize=256)
def tab(rank: str, symbol: Symbol, colour: Colour) -> Sprite:
    width, height = TAB_SIZE
    sketch = Sketch(width, height)
    sketch.box((2, 2, width - 2, height - 2), 6, PAPER)
    sketch.symbol(symbol, (16, height / 2), 9.5, INKS[colour])
    sketch.text(rank, (42, height / 2), 25, INKS[colour], 32)
    return sketch.sprite()


def _face(width: int, height: int) -> Frame:
    return MARGIN, MARGIN, width - MARGIN, height - MARGIN


def _blank(sketch: Sketch, width: int, height: int, mark: Mark) -> RGB:
    """Draws the bare card with its ring, and returns the colour of its paper."""
    if mark is Mark.LAST:
        sketch.box((0, 0, width, height), RADIUS + MARGIN, BRIGHT)
    elif mark is Mark.TARGET:
        sketch.box((0, 0, width, height), RADIUS + MARGIN, TARGET)
        for share in (1 / 3, 2 / 3):
            sketch.line((width * share, 0), (width * share, height), PANEL, 8)
            sketch.line((0, height * share), (width, height * share), PANEL, 8)
    else:
        sketch.box((MARGIN + 1, MARGIN + 3, width - MARGIN + 2, height - MARGIN + 3), RADIUS, SHADOW)
    sketch.box(_face(width, height), RADIUS, _paper(mark))
    return _paper(mark)


def _paper(mark: Mark) -> RGB:
    return PAPERS.get(mark, PAPER)


def _strike_if_fallen(sketch: Sketch, width: int, height: int, mark: Mark) -> None:
    if mark is Mark.FALLEN:
        sketch.line((MARGIN + 3, height - MARGIN - 3), (width - MARGIN - 3, MARGIN + 3), INK, 3)


def _bar_length(width: int, left: int, full: int) -> int:
    return max(12, round((width - 2 * MARGIN) * min(1, left / full))) if left > 0 else 0


@lru_cache(maxsize=512)
def _gauge(width: int, length: int, healthy: bool) -> Sprite:
    sketch = Sketch(width, GAUGE_HEIGHT)
    sketch.box((MARGIN, 2, width - MARGIN, GAUGE_HEIGHT - 2), 6, SHADOW)
    if length:
        colour = palette.SEATS[3] if healthy else palette.mix(INKS[Colour.RED], PAPER, 1 / 5)
        sketch.box((MARGIN, 2, MARGIN + length, GAUGE_HEIGHT - 2), 6, colour)
    return sketch.sprite()
