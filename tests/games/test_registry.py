import re
from pathlib import Path

import pytest

from games.core.errors import BadOption, UnknownGame
from games.registry import GAMES, OURS, find_game

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("typed", ["JH Duel", "jh_duel", " Jh-DUEL ", "jhduel"])
def test_case_spaces_and_underscores_make_no_difference(typed):
    assert find_game(typed).id == "jh-duel"


def test_options_are_as_forgiving():
    options = find_game("Sword & Shield").options().changed({" Battle": "OFF", "SKILLS": " Original "})
    assert (options.battle, options.skills) == (False, "original")


@pytest.mark.parametrize("typed", ["1-0", "1 0", "-5", "5-"])
def test_a_number_is_not_folded_into_one_that_is_offered(typed):
    with pytest.raises(BadOption, match="from 1 to 20"):
        find_game("conquest").options().changed({"queen": typed})


def test_an_unknown_game_lists_the_known():
    with pytest.raises(UnknownGame, match="Choose havoc, jh-duel, ") as raised:
        find_game("no such game")
    assert all(game in str(raised.value) for game in GAMES)


def test_nothing_in_the_bot_names_a_game_and_each_game_has_its_seed_page():
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "bot").rglob("*.py"))
    for box in OURS:
        assert not re.search(f"{box.id}|{box.name}|{box.package}", source, re.IGNORECASE)
        assert (ROOT / "seeds" / f"{box.id}.md").is_file()
