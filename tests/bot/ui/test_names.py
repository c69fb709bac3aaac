import pytest

from bot.table import Player, Table, TurnClock
from bot.ui.names import Names, badge, literal
from games.registry import GAMES


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 李 👨‍👩‍👧", "Zoë 李 👨‍👩‍👧"),
        ("||a||\n# b", r"\|\|a\|\| \# b"),
        ("https://x.example", r"https\:/\/x\.example"),
        ("/play", r"\/play"),
        ("<seat 0> :smile:", r"\<seat 0\> \:smile\:"),
        ("tail\\", "tail\\\\"),
        ("\u202eright to left", "right to left"),
    ],
)
def test_a_name_reads_as_it_was_written_and_does_nothing(name, shown):
    assert literal(name) == shown


def names_of(*names):
    box, players = GAMES["havoc"], tuple(Player(n + 1, name) for n, name in enumerate(names))
    return Names(Table(1, 1, 1, box, box.options(), TurnClock.NORMAL, players))


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200b\u200d", "\u034f\ufe0f", " "])
def test_an_invisible_name_is_shown_as_a_word(name):
    assert names_of(name).bare(0) == "Player"


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ann", "\u0410nn"), ("Ann", "A\u200bnn"), ("Ann", "\uff21nn"), ("Bill", "BiII"), ("\u3164", "\u2800")],
)
def test_names_that_look_alike_carry_their_seats_number_everywhere(one, other):
    names = names_of(one, other, "Cy")
    for show in (names, names.distinct, names.in_a_menu):
        assert [show(seat).startswith(badge(seat)) for seat in range(3)] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "pictured"),
    [
        ("Bob", "Bob"),
        ("✨ Zoë the Great", "Zoë"),
        ("Bartholomew", "Bartho…"),
        ("\U0001d4d0nn", "Ann"),
        ("Борис", "Борис"),
        ("小明", ""),
        ("مريم", ""),
        ("42", ""),
        ("you", ""),
    ],
)
def test_a_seat_has_a_name_in_the_picture_or_else_its_number_in_the_words_too(name, pictured):
    names = names_of("Cy", name)
    assert names.pictured == ("Cy", pictured)
    assert names(1).startswith(badge(1)) == (not pictured)


def test_people_whose_first_names_are_alike_are_told_apart_by_number():
    names = names_of("Ann Lee", "Ann Ray", "Cy")
    assert (names.pictured, names(1)) == (("", "", "Cy"), f"{badge(1)} **Ann Ray**")
