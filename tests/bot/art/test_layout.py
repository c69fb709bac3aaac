import io
from itertools import combinations

import pytest
from PIL import Image

from bot.art.chart import render_chart
from bot.art.layout import draw, render
from games.core.picture import Card, Colour, Die, Mark, Row, Symbol


def pixels(*pieces):
    return draw((Row("", pieces),)).tobytes()


@pytest.mark.parametrize(
    "pieces",
    [
        [Card("7", symbol, Colour.BLACK) for symbol in Symbol],
        [Card("7", Symbol.STAR, Colour.BLACK, mark) for mark in Mark],
        [Die(pips) for pips in range(1, 7)],
    ],
    ids=["symbols in one colour", "marks", "dice"],
)
def test_no_two_look_alike(pieces):
    assert all(pixels(one) != pixels(other) for one, other in combinations(pieces, 2))


def test_a_row_wraps_after_seven_medium_cards():
    seven, eight = (draw((Row("Line", (Card("1", Symbol.STAR, Colour.RED),) * n),)).size for n in (7, 8))
    assert eight == (720, seven[1] + 120)


def test_pictures_and_charts_are_pngs_twice_as_wide_as_a_phone():
    for png in (
        render((Row("Empty", ()),)),
        render_chart("Flat", [1000, 1000]),
        render_chart("Long", range(5000)),
    ):
        image = Image.open(io.BytesIO(png))
        assert (image.format, image.width) == ("PNG", 720)


def test_pillow_reads_back_every_pixel_of_our_png():
    picture = (Row("Line", tuple(Card("12", symbol, Colour.BLUE, note="note") for symbol in Symbol)),)
    Image.open(io.BytesIO(render(picture))).verify()
    assert Image.open(io.BytesIO(render(picture))).convert("RGB") == draw(picture).convert("RGB")
