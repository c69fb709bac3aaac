"""A smooth drawing surface that ends as a sprite."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from PIL import Image, ImageDraw

from bot.art import lettering, palette
from bot.art.palette import RGB
from bot.art.symbols import SHAPES
from games.core.picture import Symbol

Point = tuple[float, float]
Frame = tuple[float, float, float, float]

# Pillow does not smooth shapes, so they are drawn this much larger and then reduced.
SCALE = 3


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """`middle` is the height at which it lines up with its neighbours."""

    image: Image.Image
    mask: Image.Image | None
    middle: int

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height

    def stamp(self, onto: Image.Image, x: int, y: int) -> None:
        onto.paste(self.image, (x, y), self.mask)


def stacked(parts: Sequence[Sprite]) -> Sprite:
    """Centres parts under the first. They are cached apart, as each recurs more often than the whole."""
    if len(parts) == 1:
        return parts[0]
    size = max(part.width for part in parts), sum(part.height for part in parts)
    image, top = palette.canvas(size, palette.PANEL), 0
    for part in parts:
        part.stamp(image, (image.width - part.width) // 2, top)
        top += part.height
    return Sprite(image, None, parts[0].middle)


def text_width(text: str, size: int) -> int:
    return ceil(lettering.length(text, size * SCALE) / SCALE) + size // 10


def size_to_fit(text: str, size: int, width: float) -> int:
    natural = text_width(text, size)
    return size if natural <= width else max(8, int(size * width / natural))


class Sketch:
    def __init__(self, width: int, height: int, ground: RGB = palette.PANEL) -> None:
        self._ground = ground
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, frame: Frame, radius: float, fill: RGB | None, edge: RGB | None = None, width: float = 0
    ) -> None:
        self._draw.rounded_rectangle(_scaled(frame), radius * SCALE, fill, edge, round(width * SCALE))

    def disc(self, centre: Point, radius: float, fill: RGB) -> None:
        self._draw.ellipse(_scaled(_around(centre, radius)), fill)

    def arc(self, centre: Point, radius: float, start: float, end: float, colour: RGB, width: float) -> None:
        self._draw.arc(_scaled(_around(centre, radius)), start, end, colour, round(width * SCALE))

    def line(self, start: Point, end: Point, colour: RGB, width: float) -> None:
        self._draw.line(_scaled((*start, *end)), colour, round(width * SCALE))

    def polygon(self, points: Iterable[Point], fill: RGB) -> None:
        self._draw.polygon([(x * SCALE, y * SCALE) for x, y in points], fill)

    def symbol(self, symbol: Symbol, centre: Point, radius: float, fill: RGB) -> None:
        for shape in SHAPES[symbol]:
            self.polygon(((centre[0] + x * radius, centre[1] + y * radius) for x, y in shape), fill)

    def text(self, text: str, centre: Point, size: int, colour: RGB, room: float | None = None) -> None:
        """Bold and centred, and made smaller if it is wider than `room`."""
        size = size if room is None else size_to_fit(text, size, room)
        baseline = centre[1] + size * 0.35
        lettering.write(self._image, text, centre[0] * SCALE, baseline * SCALE, size * SCALE, colour)

    def mirror(self) -> None:
        self._image.paste(self._image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def sprite(self, *, cut_out: bool = False) -> Sprite:
        """A cut-out sprite leaves what lies under its corners showing, and costs more to stamp."""
        image = palette.indexed(self._image.reduce(SCALE))
        ground = palette.index(self._ground)
        mask = None
        if cut_out:
            indices = Image.frombytes("L", image.size, image.tobytes())
            mask = indices.point([0 if value == ground else 255 for value in range(256)], "1")
        return Sprite(image, mask, image.height // 2)


def _around(centre: Point, radius: float) -> Frame:
    return centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius


def _scaled(frame: Frame) -> Frame:
    return frame[0] * SCALE, frame[1] * SCALE, frame[2] * SCALE, frame[3] * SCALE
