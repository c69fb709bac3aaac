from importlib.resources import files

from games.core.rulebook import messages_in, short_page
from games.sword_shield import BOX

RULES_MD = files(BOX.package).joinpath("rules.md").read_text("utf-8")


def page(**options):
    return short_page(RULES_MD, BOX.variant(BOX.options(**options)))


def test_each_point_that_is_replaced_is_one_point_of_the_short_page():
    points = list(messages_in(RULES_MD.partition("\n## ")[0]))
    openings = BOX.variant(BOX.options(battle=False)).instead
    assert [sum(point.startswith(opening) for point in points) for opening in openings] == [1, 1]


def test_a_table_without_the_battle_is_taught_no_fighting():
    caption = BOX.variant(BOX.options(battle=False)).example.caption
    taught = page(battle=False, skills="original") + caption
    assert not [word for word in ("battle", "fight", "survivors", "Fury") if word in taught]
    assert "The side with more at the end wins." in taught


def test_the_page_gives_the_tables_length_and_its_one_skill():
    assert page(turns=20).endswith("You each get up to 10 turns.")
    assert "The only skill is **Fury**" in page(skills="original")
    assert "Fury" not in page()
