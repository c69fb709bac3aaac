"""Sets text from glyphs that are rendered once, since FreeType is slow and figures seldom repeat whole."""

import re
import threading
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from math import floor

from PIL import Image, ImageDraw, ImageFont

from bot.art.palette import RGB

# One of the font's ligatures or any other character, with its accents.
_GLYPH = re.compile(r"(?:ff?[il]|.)[\u0300-\u036f]*")

_fonts_in_use = threading.Lock()


def length(text: str, size: int) -> float:
    return sum(advance for _glyph, advance in _advances(text, size))


@lru_cache(maxsize=4096)
def can_set(character: str) -> bool:
    """The font draws the same box for all that it lacks."""
    return _rendered(character, 24) != _rendered("\N{SNOWMAN}", 24)


def write(onto: Image.Image, text: str, centre: float, baseline: float, size: int, colour: RGB) -> None:
    x = centre - length(text, size) / 2
    for glyph, advance in _advances(text, size):
        mask, left, top = _rendered(glyph, size)
        onto.paste(colour, (floor(x + 0.5) + left, floor(baseline + 0.5) + top), mask)
        x += advance


def _advances(text: str, size: int) -> list[tuple[str, float]]:
    """How far each glyph moves the pen, which kerning makes depend on the next one."""
    return [
        (glyph, _measured(glyph + following, size) - _measured(following, size))
        for glyph, following in pairwise([*_GLYPH.findall(text), ""])
    ]


@lru_cache(maxsize=8192)
def _measured(glyphs: str, size: int) -> float:
    with _fonts_in_use:
        return _font(size).getlength(glyphs)


@lru_cache(maxsize=2048)
def _rendered(glyph: str, size: int) -> tuple[Image.Image, int, int]:
    """Its mask, and where that begins from the pen on the baseline."""
    with _fonts_in_use:
        left, top, right, bottom = map(int, _font(size).getbbox(glyph, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), glyph, 255, _font(size), "ls")
    return mask, left, top


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("font_roboto") / "files" / "Roboto-Bold.ttf"), size)
