"""A rating over time."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, pairwise

from bot.art import palette
from bot.art.layout import WIDTH
from bot.art.palette import BRIGHT, PALE, PANEL, PAPER
from bot.art.png import encode
from bot.art.sketch import Sketch, text_width
from games.core.language import _, in_this_language, ngettext

HEIGHT = 380
LEFT, TOP, RIGHT, BOTTOM = 100, 104, WIDTH - 36, HEIGHT - 60
MOST_POINTS = 150
MOST_DOTS = 30
ROUND_TO = 50


def chart_of(title: str, ratings: Sequence[int], seasons: Sequence[int]) -> Callable[[], bytes]:
    """Draws later, on any thread, in the language that is being spoken now."""
    return in_this_language(partial(render_chart, title, ratings, seasons))


def season_lines(ratings: Sequence[int], seasons: Sequence[int]) -> dict[int, list[tuple[int, int]]]:
    """Each season's (games played, rating), from the first rating, at which every season starts."""
    by_season = {}
    for season, numbered in groupby(enumerate(seasons, 1), key=lambda pair: pair[1]):
        games = [game for game, _season in numbered]
        by_season[season] = [(games[0] - 1, ratings[0]), *((game, ratings[game]) for game in games)]
    return by_season


def render_chart(title: str, ratings: Sequence[int], seasons: Sequence[int] = ()) -> bytes:
    """`ratings` begins with the one before the first game. `seasons` has each game's season."""
    sketch = Sketch(WIDTH, HEIGHT)
    low = min(ratings) // ROUND_TO * ROUND_TO
    high = (max(ratings) // ROUND_TO + 1) * ROUND_TO
    games = len(ratings) - 1

    def height_of(rating: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low)

    def across(game: int) -> float:
        return LEFT + (RIGHT - LEFT) * game / games

    sketch.text(f"{title}: {ratings[-1]}", (WIDTH / 2, 36), 32, PAPER, WIDTH - 40)
    for level in (low, (low + high) // 2, high):
        sketch.line((LEFT, height_of(level)), (RIGHT, height_of(level)), palette.mix(PANEL, PALE, 0.2), 2)
        sketch.text(str(level), (LEFT / 2, height_of(level)), 26, PALE)
    caption = ngettext("{n} rated game", "{n} rated games", games)
    sketch.text(caption, ((LEFT + RIGHT) / 2, HEIGHT - 28), 26, PALE)
    for season, line in season_lines(ratings, seasons or [1] * games).items():
        shown = [*line[: -1 : 1 + games // MOST_POINTS], line[-1]]
        points = [(across(game), height_of(rating)) for game, rating in shown]
        if seasons:
            _mark_season(sketch, season, points[0][0], points[-1][0])
        for start, end in pairwise(points):
            sketch.line(start, end, BRIGHT, 4)
        for point in points:
            sketch.disc(point, 6 if games <= MOST_DOTS else 2, BRIGHT)
    sketch.disc((RIGHT, height_of(ratings[-1])), 9, PAPER)
    return encode(sketch.sprite().image)


def _mark_season(sketch: Sketch, season: int, left: float, right: float) -> None:
    if left > LEFT:
        sketch.line((left, TOP - 36), (left, BOTTOM), palette.mix(PANEL, PALE, 0.6), 2)
    for label in (_("Season {number}", number=season), str(season)):
        if text_width(label, 26) < right - left - 8:
            sketch.text(label, ((left + right) / 2, TOP - 22), 26, PALE)
            return
