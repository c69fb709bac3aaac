"""Every picture uses one fixed palette, so that drawing is copying bytes and encoding needs no quantizing."""

from functools import cache

from PIL import Image

from games.core.picture import Colour, Tone

RGB = tuple[int, int, int]

RAIL: RGB = (84, 52, 32)
FELT: RGB = (24, 104, 72)
PANEL: RGB = (16, 80, 56)
SHADOW: RGB = (8, 48, 32)
PAPER: RGB = (252, 248, 236)
DIM_PAPER: RGB = (204, 208, 200)
LIT_PAPER: RGB = (252, 236, 180)
TARGET_PAPER: RGB = (188, 240, 252)
PALE: RGB = (188, 224, 204)
BRIGHT: RGB = (252, 208, 72)
TARGET: RGB = (96, 236, 252)
CARD_BACK: RGB = (132, 32, 48)

INKS: dict[Colour, RGB] = {
    Colour.BLACK: (28, 32, 40),
    Colour.RED: (204, 32, 48),
    Colour.ORANGE: (216, 104, 16),
    Colour.GOLD: (180, 140, 0),
    Colour.GREEN: (24, 136, 64),
    Colour.BLUE: (24, 96, 208),
    Colour.PURPLE: (128, 56, 184),
}
INK = INKS[Colour.BLACK]

SEATS: tuple[RGB, ...] = (
    BRIGHT,
    (112, 180, 252),
    (252, 144, 160),
    (152, 228, 128),
    (204, 164, 252),
    (252, 172, 100),
)


# For words on a panel.
TONES: dict[Tone, RGB] = {Tone.PLAIN: PALE, Tone.MAIN: BRIGHT, Tone.GOOD: SEATS[3], Tone.BAD: SEATS[2]}


def mix(first: RGB, second: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@cache
def _colours() -> tuple[RGB, ...]:
    """The flat colours, then the shades that smooth the edges between them."""
    flat = [
        FELT,
        PANEL,
        RAIL,
        SHADOW,
        PAPER,
        DIM_PAPER,
        LIT_PAPER,
        TARGET_PAPER,
        PALE,
        TARGET,
        CARD_BACK,
        *INKS.values(),
        *SEATS,
    ]
    edges = [(ink, ground) for ink in INKS.values() for ground in (PAPER, DIM_PAPER, LIT_PAPER, TARGET_PAPER)]
    edges += [(PANEL, light) for light in (PAPER, PALE, TARGET, CARD_BACK, *SEATS)]
    edges += [(INK, seat) for seat in SEATS] + [(CARD_BACK, PAPER), (SHADOW, PAPER), (SHADOW, BRIGHT)]
    shades = [mix(first, second, step / 5) for first, second in edges for step in (1, 2, 3, 4)]
    return tuple(dict.fromkeys(flat + shades))


@cache
def index(colour: RGB) -> int:
    return _colours().index(colour)


@cache
def channels() -> bytes:
    return bytes(channel for colour in _colours() for channel in colour)


def canvas(size: tuple[int, int], colour: RGB) -> Image.Image:
    image = Image.new("P", size, index(colour))
    image.putpalette(channels())
    return image


@cache
def _swatch() -> Image.Image:
    return canvas((1, 1), FELT)


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_swatch(), dither=Image.Dither.NONE)
