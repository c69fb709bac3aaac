"""Figures by seat and symbol, set out as on a score pad."""

from functools import lru_cache

from bot.art import cards, markers, palette
from bot.art.markers import Badges
from bot.art.palette import BRIGHT, INK, INKS, PALE, PANEL, PAPER, TONES
from bot.art.panel import PADDING, Panel, Placed
from bot.art.sketch import Sketch, Sprite
from games.core.picture import Colour, Label, Ledger, Symbol, Tone

HEADING = 40
SEATS_WIDTH = 138
TOTALS_WIDTH = 88
RECENT_WIDTH = 120
# Many seats get lower lines, so that the picture keeps to one screen.
MOST_HEIGHT, HIGHEST_LINE = 210, 44


def ledger_panel(ledger: Ledger, width: int, badges: Badges) -> Panel:
    line = min(HIGHEST_LINE, MOST_HEIGHT // len(ledger.accounts))
    left, right = PADDING + SEATS_WIDTH + (RECENT_WIDTH if ledger.recent else 0), width - PADDING
    column = (right - TOTALS_WIDTH - left) // len(ledger.columns)
    placed: Placed = []

    def put(sprite: Sprite, x: int, middle: int) -> None:
        placed.append((sprite, x, middle - sprite.middle))

    middle = PADDING // 2 + HEADING // 2
    unit = markers.heading(ledger.unit, 25, PALE, TOTALS_WIDTH)
    put(markers.heading(ledger.title, 25, PALE, SEATS_WIDTH), PADDING, middle)
    put(markers.heading(ledger.recent, 25, PALE, RECENT_WIDTH), PADDING + SEATS_WIDTH, middle)
    put(unit, right - unit.width, middle)
    for place, (symbol, colour) in enumerate(ledger.columns):
        put(_emblem(symbol, colour, column), left + place * column, middle)
    for number, account in enumerate(ledger.accounts):
        middle = PADDING // 2 + HEADING + number * line + line // 2
        badge = badges.of(account.seat, account.you, line - 2)
        put(badge, PADDING + 4, middle)
        if account.active:
            put(_pointer(line), PADDING + 8 + badge.width, middle)
        if card := account.played:
            put(cards.tab(card.rank, card.symbol, card.colour), PADDING + SEATS_WIDTH, middle)
        change = markers.heading(account.change, 25, BRIGHT, RECENT_WIDTH - cards.TAB_SIZE[0])
        put(change, PADDING + SEATS_WIDTH + cards.TAB_SIZE[0], middle)
        for place, figure in enumerate(account.figures):
            sprite = _figure(figure, column, line, place in account.ringed, place in account.struck)
            put(sprite, left + place * column, middle)
        total = markers.heading(account.total, line * 4 // 5, BRIGHT if account.you else PAPER, TOTALS_WIDTH)
        put(total, right - total.width, middle)
    return Panel(width, HEADING + line * len(ledger.accounts) + PADDING + 2, False, placed)


@lru_cache(maxsize=64)
def _emblem(symbol: Symbol, colour: Colour, width: int) -> Sprite:
    sketch = Sketch(width, HEADING)
    sketch.box((width / 2 - 24, 3, width / 2 + 24, HEADING - 3), 8, PAPER)
    sketch.symbol(symbol, (width / 2, HEADING / 2), 13, INKS[colour])
    return sketch.sprite()


@lru_cache(maxsize=1024)
def _figure(figure: Label, width: int, height: int, ringed: bool, struck: bool) -> Sprite:
    """A bright one has a crown, so that it does not depend on colour."""
    sketch = Sketch(width, height)
    size = min(28, height * 3 // 4)
    if figure.bright:
        sketch.box((3, 2, width - 3, height - 2), 9, BRIGHT)
        sketch.symbol(Symbol.CROWN, (17, height / 2), 9.5, INK)
        sketch.text(figure.text, ((width + 24) / 2, height / 2), size, INK, width - 34)
    elif struck:
        sketch.symbol(Symbol.CROWN, (17, height / 2), 9.5, PALE)
        sketch.line((7, height / 2 + 10), (27, height / 2 - 10), TONES[Tone.BAD], 3)
        sketch.text(figure.text, ((width + 24) / 2, height / 2), size, PAPER, width - 34)
    elif figure.text:
        sketch.text(figure.text, (width / 2, height / 2), size, PAPER, width)
    else:
        sketch.disc((width / 2, height / 2), 2.5, palette.mix(PANEL, PALE, 2 / 5))
    if ringed or struck:
        sketch.box((1, 0, width - 1, height), 10, None, PAPER, 2.5)
    return sketch.sprite()


@lru_cache
def _pointer(height: int) -> Sprite:
    sketch = Sketch(24, height)
    sketch.polygon([(4, height / 2), (21, height / 2 - 10), (21, height / 2 + 10)], BRIGHT)
    return sketch.sprite()
