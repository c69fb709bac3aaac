"""Games that come as packages of their own."""

import json
import sys

import pytest

from games.packages import installed
from games.registry import OURS
from tests.installing import TALLY, cardhall, install, python


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in ("faulty", "sound", "twin"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_thing", "ModuleNotFoundError: No module named 'no_such_thing'"),
        ("raise ValueError('two\\nlines')", "ValueError: two lines (line 3 of "),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def (", "SyntaxError"),
        ("", "AttributeError"),
        ("BOX = 3", "faulty:BOX is not a Box."),
        ("BOX = replace(tally.BOX, id='havoc')", "'havoc' is in use by Havoc on Parade."),
        ("BOX = replace(tally.BOX, id='JH_duel')", "is in use by JH Duel."),
        ("BOX = replace(tally.BOX, name='Conquest')", "is in use by Conquest."),
        ("BOX = replace(tally.BOX, id='a:b')", "letters, digits or dashes"),
        ("BOX = replace(tally.BOX, players=range(2, 14))", "within 2 to 12"),
        ("BOX = replace(tally.BOX, package='misspelt')", "misspelt"),
    ],
)
def test_a_faulty_package_is_skipped_with_one_line_and_the_next_is_found(site, source, cause):
    install(site, "faulty", TALLY + source)
    install(site, "sound", TALLY + "BOX = tally.BOX")
    boxes, (skipped,) = installed(OURS)
    assert [box.id for box in boxes] == ["tally"]
    assert skipped.line.startswith("The game faulty, of the package faulty-package, is skipped.")
    assert cause in skipped.line and "\n" not in skipped.line


def test_of_two_with_one_id_the_first_by_name_is_kept(site):
    install(site, "twin", TALLY + "BOX = replace(tally.BOX, name='Twin')")
    install(site, "sound", TALLY + "BOX = tally.BOX")
    boxes, skipped = installed(OURS)
    assert ([box.name for box in boxes], [each.name for each in skipped]) == (["Tally"], ["twin"])


def test_search_workers_find_it_and_a_skipped_one_is_named_once(site):
    install(site, "sound", TALLY + "BOX = tally.BOX")
    install(site, "faulty", "1 / 0")
    run = cardhall(site, "simulate", "tally", "--players", "hard,easy", "--games", "2", "--json")
    assert (json.loads(run.stdout)["games"], run.stderr.count("faulty-package")) == (2, 1)
    (line,) = cardhall(site, "simulate", "faulty").stderr.splitlines()
    assert "ZeroDivisionError" in line
    report = cardhall(site, "doctor").stdout
    assert "ok   game: Tally" in report and "FIX  game: The game faulty" in report


def test_one_that_is_built_on_the_dailys_game_does_not_become_the_daily(site):
    source = "from games.registry import find_game\nBOX = replace(find_game('havoc'), id='riot', name='Riot')"
    install(site, "sound", TALLY + source)
    ask = "from bot.sessions.daily import days as d; print(d.INSTALLED[0].name, *d.on_offer())"
    assert python(site, "-c", ask).stdout == "Riot havoc\n"
