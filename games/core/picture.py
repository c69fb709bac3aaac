"""The pieces that a picture is described in. `bot.art` draws them.

A picture is 720 wide and a phone shows it at 316. Its font has Latin letters and `× − · ≈`, but no suits or
emoji. It never holds a name: the bot writes those on the seats' badges.
"""

from dataclasses import dataclass
from enum import Enum, auto

from games.core.game import Seat


class _Quality(Enum):
    # Pieces are the keys of every cache of drawings, and Enum's own hash is written in Python.
    __hash__ = object.__hash__


class Tone(_Quality):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    BAD = auto()


class Colour(_Quality):
    BLACK = auto()
    RED = auto()
    ORANGE = auto()
    GOLD = auto()
    GREEN = auto()
    BLUE = auto()
    PURPLE = auto()


class Symbol(_Quality):
    SPADE = auto()
    HEART = auto()
    DIAMOND = auto()
    CLUB = auto()
    CIRCLE = auto()
    SQUARE = auto()
    TRIANGLE = auto()
    STAR = auto()
    SWORD = auto()
    SHIELD = auto()
    CROWN = auto()
    BOLT = auto()


class Mark(_Quality):
    NONE = auto()
    LAST = auto()  # just played, or picked: a gold ring
    TARGET = auto()  # may be chosen next: a dashed ring
    FALLEN = auto()  # just lost: struck through
    SPENT = auto()  # of no use for now: dimmed


class Size(_Quality):
    """A row holds 5 large, 7 medium, 9 small or 12 tiny cards before it wraps."""

    LARGE = auto()
    MEDIUM = auto()
    SMALL = auto()
    TINY = auto()


@dataclass(frozen=True, slots=True)
class Card:
    """Under the card stand `gauge`, a bar of (left, full); `note`, in the colour of `tone`; and `affects`.

    A note may have several lines, of 10 characters under a large card, 7 under a medium and 5 under a small.
    `affects` are other cards, drawn as little tabs.
    """

    rank: str
    symbol: Symbol
    colour: Colour
    mark: Mark = Mark.NONE
    note: str = ""
    gauge: tuple[int, int] | None = None
    tone: Tone = Tone.PLAIN
    affects: tuple["Card", ...] = ()


@dataclass(frozen=True, slots=True)
class Back:
    """A face-down card, or a pile that shows its count. A `dark` one has another pattern too."""

    count: int | None = None
    note: str = ""
    dark: bool = False


@dataclass(frozen=True, slots=True)
class Slot:
    """A place where a card could lie."""

    note: str = ""


@dataclass(frozen=True, slots=True)
class Die:
    pips: int


@dataclass(frozen=True, slots=True)
class Label:
    """Words or signs between pieces. A bright label is gold.

    `note` is smaller, and may have several lines. It stands under the text, to give a figure its unit.
    """

    text: str
    bright: bool = False
    tone: Tone = Tone.PLAIN
    note: str = ""


@dataclass(frozen=True, slots=True)
class Chip:
    """A small counter: a symbol and a short text. A bright chip is gold."""

    symbol: Symbol
    colour: Colour
    text: str
    bright: bool = False


@dataclass(frozen=True, slots=True)
class Token:
    """A figure with a short name, one or two figures of merit, and a word at its foot. Six fit in a row."""

    name: str
    stats: tuple[tuple[Symbol, Colour, str], ...]
    footer: str = ""
    mark: Mark = Mark.NONE


Piece = Card | Back | Slot | Die | Label | Chip | Token


@dataclass(frozen=True, slots=True)
class Row:
    """Pieces on a panel, under a heading of `seat`'s badge, `title`, and `aside` at the right.

    With no title, the badge and the aside stand beside the pieces instead. An active row is outlined.
    The reader's own row is `you`, which its badge then says. A row that is `fanned` never wraps: its cards
    overlap instead. Spare room goes around the pieces of one that is `spread`.
    """

    title: str
    pieces: tuple[Piece, ...]
    size: Size = Size.MEDIUM
    seat: Seat | None = None
    aside: str = ""
    active: bool = False
    you: bool = False
    fanned: bool = False
    spread: bool = False


@dataclass(frozen=True, slots=True)
class Split:
    """Two rows side by side. The left one has `share` of the width."""

    left: Row
    right: Row
    share: float = 0.5


@dataclass(frozen=True, slots=True)
class Account:
    """One seat's line of a ledger: a figure for each column, and a total. A bright figure is on gold.

    `played` is the seat's last card, and `change` what the last round did to its total. The columns that the
    round changed are `ringed`, and those where it lost the gold are `struck`.
    """

    seat: Seat
    figures: tuple[Label, ...]
    total: str
    you: bool = False
    active: bool = False
    played: Card | None = None
    change: str = ""
    ringed: frozenset[int] = frozenset()
    struck: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Ledger:
    """Figures by seat and symbol. `title` heads the seats, `unit` the totals, and `recent` the last cards."""

    title: str
    columns: tuple[tuple[Symbol, Colour], ...]
    unit: str
    accounts: tuple[Account, ...]
    recent: str = ""


@dataclass(frozen=True, slots=True)
class Orb:
    """Lies on the corner below and to the right of its cell, in its seat's shape and with an arrow."""

    column: int
    row: int
    seat: Seat
    clockwise: bool
    mark: Mark = Mark.NONE


@dataclass(frozen=True, slots=True)
class Holding:
    """A seat's score and open cards, beside a grid."""

    seat: Seat
    score: Label
    cards: tuple[Card, ...]
    you: bool = False
    active: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows of cards, with columns lettered from A and rows numbered from 1. A note is a tag on its card.

    A point where four cards meet has an orb, or else a dot. Those in `lit`, as (column, row), are ringed.
    """

    cells: tuple[tuple[Card, ...], ...]
    orbs: tuple[Orb, ...] = ()
    lit: tuple[tuple[int, int], ...] = ()
    holdings: tuple[Holding, ...] = ()


Band = Row | Split | Ledger | Grid
Picture = tuple[Band, ...]
