from importlib.resources import files

import pytest

from games.conquest import BOX
from games.core.rulebook import messages_in, short_page
from games.core.scene import Variant

RULES = files(BOX.package).joinpath("rules.md").read_text("utf-8")


def page(**options):
    return short_page(RULES, BOX.variant(BOX.options(**options)))


def test_each_changed_point_is_one_point_of_the_short_page():
    points = list(messages_in(RULES.partition("\n## ")[0]))
    (opening,) = BOX.variant(BOX.options(queen=2)).instead
    assert sum(point.startswith(opening) for point in points) == 1


def test_the_usual_options_change_nothing():
    assert page() == short_page(RULES, Variant())


def test_the_page_gives_the_tables_bonuses_and_explains_memory():
    assert "A **Queen** (+2) or **King** (+20)" in page(queen=2, king=20)
    assert page(memory=True).splitlines()[-1].startswith("- **Memory:**")


@pytest.mark.parametrize(("king", "value"), [(1, 10), (10, 19), (20, 29)])
def test_the_example_uses_the_kings_bonus(king, value):
    example = BOX.variant(BOX.options(king=king)).example
    assert f"{value} beats 8" in example.caption
    assert example.picture[0].left.title == f"won with {value}"
    assert [card.note for card in example.picture[0].left.pieces] == ["flip 2", f"+{king}", "+9"]
