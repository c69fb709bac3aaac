from importlib.resources import files

import pytest

from games.core.rulebook import short_page
from games.jh_duel import BOX
from games.jh_duel.options import DuelOptions

RULES_PAGE = files(BOX.package).joinpath("rules.md").read_text("utf-8")


def test_each_replacement_has_exactly_one_point_to_replace():
    instead = BOX.variant(DuelOptions(series=2, deck="ward", counter=False, haus="alternate")).instead
    points = [line.removeprefix("- ") for line in RULES_PAGE.partition("\n## ")[0].splitlines()]
    assert [sum(point.startswith(opening) for point in points) for opening in instead] == [1] * 5


@pytest.mark.parametrize(
    ("options", "words", "taught"),
    [
        ({"series": 3}, "over 3 series", True),
        ({"deck": "lethal"}, "Black cards add 0.8 and red 0.4", True),
        ({"deck": "ward"}, "any two cards", False),
        ({"counter": False}, "counter", False),
        ({"haus": "alternate"}, "for 20 more", True),
        ({"haus": "alternate"}, "150–0", False),
        ({"doubles": True}, "Equal ranks double", True),
        ({"eid": "game"}, "the target", True),
    ],
)
def test_an_option_changes_what_the_short_page_teaches(options, words, taught):
    assert (words in short_page(RULES_PAGE, BOX.variant(DuelOptions(**options)))) == taught
    assert (words in short_page(RULES_PAGE, BOX.variant(DuelOptions()))) != taught


def test_the_example_counts_in_tenths_under_lethal():
    # 10.8 + 5.4, and 9.8 + 8.4
    rows = BOX.variant(DuelOptions(deck="lethal")).example.picture
    assert [row.pieces[2].text for row in rows] == ["16.2", "18.2"]
