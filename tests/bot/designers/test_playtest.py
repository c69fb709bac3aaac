"""A playtest of tests/high_roll.py, whose odds are known."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from pytest import approx

from bot.cli import main
from bot.designers.playtest.findings import Findings, differences
from bot.designers.playtest.measures import Measure, Sample, Setup
from games import registry
from games.core.chance import FastChance
from tests import high_roll, tally


@pytest.fixture
def playtest(monkeypatch, capsys):
    monkeypatch.setitem(registry.GAMES, "high-roll", high_roll.BOX)
    monkeypatch.setattr("bot.cli.playtest.worker_pool", ThreadPoolExecutor)

    def run(*arguments, status=0):
        assert main(["playtest", *arguments]) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


def test_it_finds_a_known_bias_and_none_in_a_fair_game(playtest):
    report = json.loads(
        playtest("high-roll", "--compare", "Ties = Drawn, first", "--games", "4000", "--json")
    )
    fair, biased = report["variants"]
    assert (fair["options"], fair["unfair_seats"]) == ({"ties": "draw"}, [])
    assert (biased["options"], biased["unfair_seats"]) == ({"ties": "first"}, [0, 1])
    assert fair["seat_shares"] == approx([1 / 2, 1 / 2], abs=0.025)
    assert biased["seat_shares"] == approx([7 / 12, 5 / 12], abs=0.025)
    assert (fair["draws"], biased["draws"]) == (approx(1 / 6, abs=0.02), 0)
    assert (fair["moves"], fair["decisions_a_player"], fair["only_one_move"]) == (2, 1, 0)
    # Half the time a random rival takes 1, against which a roll wins 5 in 6 and shares the sixth.
    assert fair["normal_among_random"] == approx((1 / 2 + 11 / 12) / 2, abs=0.04)
    # Only the second seat's choice can be idle: after a 6, which then wins whatever it does.
    assert biased["choice_hardly_matters"] == approx(1 / 12, abs=0.03)
    # Before the last roll it is settled only after a 6, which is half way. Otherwise it is at the end.
    assert biased["settled_at"] == approx(1 - 1 / 12, abs=0.06)
    found = {(each["figure"], each.get("seat"), each["higher"]) for each in report["differences"]}
    # Where a tie is shared, rolling against a 6 is worth 8 points, so no choice is idle.
    assert found == {("seat", 0, 1), ("seat", 1, 0), ("draws", None, 0), ("choice_hardly_matters", None, 1)}


def test_it_says_so_plainly_and_the_same_each_time(playtest):
    said = playtest("high-roll", "--compare", "ties=draw,first")
    assert "ties=draw: No seat's share of wins is further from 50% than chance explains." in said
    assert "ties=first: The seats are uneven, beyond chance: seat 1 wins" in said
    assert "Draws: higher with ties=draw than ties=first." in said
    assert playtest("high-roll", "--compare", "ties=draw,first") == said
    assert "Too few games" in playtest("high-roll", "--games", "1")


def test_a_game_with_no_luck_is_not_settled_before_anyone_could_slip(playtest, monkeypatch):
    # Both name 1 six times and the first seat wins ties, so a single slip by the other may well win.
    class FirstWinsTies(tally.Tally):
        def outcome(self, state):
            end = super().outcome(state)
            return end and replace(end, places=(1, 2) if 1 in end.places[:1] else (2, 1))

    monkeypatch.setitem(registry.GAMES, "tally", replace(tally.BOX, rules=FirstWinsTies()))
    assert "every game was the same" in playtest("tally", "--games", "40")
    (variant,) = json.loads(playtest("tally", "--games", "200", "--json"))["variants"]
    assert variant["winners_chance"][0] < 0.9 and variant["settled_at"] > 0.3


def test_chance_alone_is_seldom_called_a_difference():
    def fair(chance):
        findings = Findings(Setup("", None, 3, ""), "")
        for winner in (chance.below(3) for _game in range(100)):
            findings.add(Sample(Measure.SEAT, seat == winner, seat) for seat in range(3))
        return findings

    pairs = [(fair(chance), fair(chance)) for chance in map(FastChance, range(300))]
    # At a risk of 1%, 3 are expected, and more than 8 would come once in 270 tries.
    assert sum(bool(one.unfair_seats()) for one, _other in pairs) <= 8
    assert sum(bool(differences(pair)) for pair in pairs) <= 8


def test_the_page_has_its_charts_inside_it_and_keeps_a_name_as_text(playtest):
    playtest("high-roll", "--games", "40", "--compare", "ties=draw,first", "--html", "page.html")
    page = Path("page.html").read_text("utf-8")
    assert page.count("<svg") == 3 and "High &lt;Roll&gt;" in page
    assert not re.search(r'src=|href="[^#]|<script|<link', page)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("snap", "There is no game"),
        ("high-roll --players 3", "takes 2 players"),
        ("high-roll --compare ties", "name=a,b"),
        ("high-roll --compare ties=draw", "two different values"),
        ("high-roll --compare ties=draw,Drawn", "two different values"),
        ("high-roll --compare ties=draw,last", "Choose draw or first"),
        ("high-roll --compare luck=a,b", "There is no option"),
        ("havoc --compare cards=42,50 --compare protection=full,none", "one option"),
        ("high-roll --html nowhere/page.html", "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(playtest, arguments, cause):
    (line,) = playtest(*arguments.split(), status=1).splitlines()
    assert cause in line


def test_a_game_that_never_ends_gets_one_line(playtest, monkeypatch):
    class Endless(high_roll.HighRoll):
        def play(self, state, seat, move, chance):
            return state

    monkeypatch.setitem(registry.GAMES, "high-roll", replace(high_roll.BOX, rules=Endless()))
    (line,) = playtest("high-roll", "--games", "1", status=1).splitlines()
    assert "cardhall check high-roll" in line and "had not ended" in line
