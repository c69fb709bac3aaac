"""A message as plain values, before it becomes Discord components."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from bot.art.layout import render
from games.core.language import in_this_language, pgettext
from games.core.picture import Picture
from games.core.scene import Tone

MOST_TEXT = 4000
BUTTONS_IN_A_ROW = 5
MOST_MENU_ITEMS = 25


class Accent(IntEnum):
    FELT = 0x1F8B5C
    GOLD = 0xFCD048
    QUIET = 0x80848E


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    tone: Tone = Tone.PLAIN
    emoji: str = ""
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    value: str
    help: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    items: tuple[Item, ...]
    placeholder: str = ""


@dataclass(frozen=True, slots=True)
class Image:
    """A `quick` one takes about a millisecond to draw."""

    draw: Callable[[], bytes]
    alt: str
    quick: bool = False

    @classmethod
    def of(cls, picture: Picture, alt: str, names: tuple[str, ...] = ()) -> "Image":
        return cls(partial(render, picture, pgettext("badge", "You"), names), alt, quick=True)


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """Text with a button beside it."""

    text: str
    button: Button


Block = str | Image | list[Button] | Menu | Entry | Download


class Screen:
    """Empty blocks are left out, so that a caller can pass what it may not have.

    `in_words` gives the screen to send when this one's picture cannot be.
    """

    def __init__(
        self,
        *blocks: Block | None,
        accent: Accent = Accent.FELT,
        in_words: "Callable[[], Screen] | None" = None,
    ) -> None:
        self.in_words = in_this_language(in_words) if in_words else None
        self.blocks = [block for block in blocks if block]
        self.accent = accent

    @property
    def text(self) -> str:
        texts = (block.text if isinstance(block, Entry) else block for block in self.blocks)
        return "\n".join(text for text in texts if isinstance(text, str))

    @property
    def look(self) -> int:
        """The same for screens that show the same."""
        drawn = (getattr(b.draw, "args", b.draw) if isinstance(b, Image) else b for b in self.blocks)
        return hash((self.accent, *(tuple(each) if isinstance(each, list) else each for each in drawn)))

    @property
    def fits(self) -> bool:
        # Counted in UTF-16 units, the stricter of the ways in which Discord might count.
        return len(self.text.encode("utf-16-le")) // 2 <= MOST_TEXT


def lines(*parts: str | Iterable[str] | None) -> str:
    flat = (line for part in parts if part for line in ([part] if isinstance(part, str) else part))
    return "\n".join(line for line in flat if line)


def small(*parts: str | Iterable[str] | None) -> str:
    return lines(f"-# {line}" for line in lines(*parts).splitlines())


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def timestamp(moment: float, style: str = "R") -> str:
    """Discord shows it in each reader's own time, and counts it down without an edit."""
    return f"<t:{round(moment)}:{style}>"
