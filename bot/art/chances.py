"""A player's chance of winning through one game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from bot.art import palette
from bot.art.layout import WIDTH
from bot.art.palette import BRIGHT, INK, PALE, PANEL
from bot.art.png import encode
from bot.art.sketch import Sketch
from games.core.picture import Tone
from games.core.words import percent

HEIGHT = 380
LEFT, TOP, RIGHT, BOTTOM = 116, 76, WIDTH - 36, HEIGHT - 60
MARK_RADIUS = 19
FALL = palette.TONES[Tone.BAD]


def render_chances(line: Sequence[float], falls: Mapping[int, float], caption: str) -> bytes:
    """`falls` has, by place in `line`, the chance that a costly move gave up. They are numbered in order."""
    sketch = Sketch(WIDTH, HEIGHT)

    def point(place: int, chance: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * place / max(1, len(line) - 1), BOTTOM - (BOTTOM - TOP) * chance

    for level in (0, 0.5, 1):
        height = point(0, level)[1]
        sketch.line((LEFT, height), (RIGHT, height), palette.mix(PANEL, PALE, 0.2), 2)
        sketch.text(percent(level), (LEFT / 2 - 4, height), 26, PALE)
    sketch.text(caption, (WIDTH / 2, HEIGHT - 26), 26, PALE, WIDTH - 40)
    for (place, chance), (following, next_chance) in pairwise(enumerate(line)):
        sketch.line(point(place, chance), point(following, falls.get(following, next_chance)), BRIGHT, 4)
        sketch.disc(point(place, chance), 2, BRIGHT)
    sketch.disc(point(len(line) - 1, line[-1]), 7, BRIGHT)
    places = sorted(falls)
    marks = _spread([point(place, 0)[0] for place in places])
    for number, (place, across) in enumerate(zip(places, marks, strict=True), 1):
        top, foot, mark = point(place, falls[place]), point(place, line[place]), (across, TOP - 44)
        sketch.line(mark, top, palette.mix(PANEL, FALL, 0.4), 2)
        sketch.line(top, foot, FALL, 8)
        sketch.disc(foot, 7, FALL)
        sketch.disc(mark, MARK_RADIUS, FALL)
        sketch.text(str(number), mark, 28, INK)
    return encode(sketch.sprite().image)


def _spread(positions: Sequence[float]) -> list[float]:
    """Moves marks to the left until none covers the next."""
    spread: list[float] = []
    for position in reversed(positions):
        spread.insert(0, min(position, spread[0] - 2 * MARK_RADIUS - 2) if spread else position)
    return spread
