"""The lists of tables fit a phone, however crowded the server."""

import time
from dataclasses import replace
from itertools import cycle, islice

import pytest

from bot.sessions.answers import Listing
from bot.sessions.finding import OwnTable
from bot.table import Player, Status, Table, TurnClock
from bot.ui.screens.finding import Found, Section, alerts_screen, overview_screen, section_screen
from games.registry import GAMES
from tests.phone import PHONE
from tests.screenshots import easel

pytestmark = pytest.mark.browser


def server(own, lobbies, games, names):
    """The asker is the first of the names."""

    def tables(count):
        for number, box in enumerate(islice(cycle(GAMES.values()), count)):
            seated = enumerate(names[: box.players[-1]])
            players = tuple(Player(seat + 1, name, host=seat == 1) for seat, name in seated)
            yield Table(number + 1, 1, 1, box, box.options(), TurnClock.RELAXED, players)

    def listing(table):
        return Listing(table.id, 1, table.box.id, Status.PLAYING, tuple(each.name for each in table.players))

    return Found(
        1,
        float,
        lambda table_id: "https://discord.com/channels/1/1/1",
        [OwnTable(listing(each), each, each.id < 3, time.time() + each.id * 40_000) for each in tables(own)],
        [replace(each, players=each.players[1:]) for each in tables(lobbies)],
        [listing(each) for each in tables(games)],
    )


def test_every_list_fits_one_phone_screen():
    names = [f"{letter}aximilian Wolfgang von Hammerst" for letter in "MWHDNB"]
    screens = [alerts_screen(dict.fromkeys(GAMES, time.time()))]
    for counts in [(30, 40, 100), (30, 0, 0), (0, 40, 0), (30, 40, 0), (30, 1, 1), (1, 40, 1)]:
        found = server(*counts, names)
        screens += [
            overview_screen(found),
            *(section_screen(found, each, 0, "A notice.") for each in Section),
        ]
    with easel() as stand:
        heights = [stand.show(screen) for screen in screens]
    assert max(heights) <= PHONE["height"], heights
