"""Many games, large tables, and a game that is taken away."""

from dataclasses import replace

import pytest

from bot.sessions.events.timetable import BREAK
from bot.sessions.tables.grouping.groups import table_sizes
from bot.table import Status
from games import registry
from tests import tally
from tests.e2e.club import menu, moves, parts, text
from tests.e2e.test_events import create, join, overview, play_a_round


@pytest.fixture
def add_game(monkeypatch, interpreter):
    interpreter.listening = False

    def add(**changes):
        box = replace(tally.BOX, **changes)
        monkeypatch.setattr(registry, "BOXES", (*registry.BOXES, box))
        monkeypatch.setitem(registry.GAMES, box.id, box)

    return add


def offered(message):
    return [item["value"] for part in parts(message, 3) for item in part["options"]]


async def test_each_of_25_games_is_offered_everywhere(club, add_game):
    for number in range(20):
        add_game(id=f"game-{number}".ljust(24, "x"), name=f"Game {number}")
    last = list(registry.GAMES)[-1]
    assert "20 more games" in text((await club.slash(club.ann, "help")).response)
    games = (await club.slash(club.ann, "rules")).response
    assert "Game 19" in text((await club.ann.select(games, [last], custom_id=menu(games, "rules"))).response)
    assert offered(await club.lobby(club.ann)) == list(registry.GAMES)
    board = (await club.slash(club.ann, "leaderboard")).response
    assert all(any(game in value for value in offered(board)) for game in registry.GAMES)
    alerts = (await club.slash(club.bob, "tables")).response
    await club.bob.click(alerts, label="Tell me when someone wants a game")
    await club.bob.select(alerts, [f"{last}:on"], custom_id=menu(alerts, "alerts"))
    assert f"{last}:off" in offered(alerts)
    add_game(id="one-too-many", name="One too many")
    assert len(await club.ann.autocomplete(club.channel, "play", "game", "")) == 25
    assert "One too many" in text(await club.lobby(club.cy, game="one-too-many"))


async def test_a_table_of_twelve_is_played_to_its_result_and_replayed(club, add_game):
    add_game(players=range(2, 13))
    result = await club.start(club.ann, game="tally", computers=11)
    await club.finish()
    assert (await club.stored()).status is Status.FINISHED
    assert "12th" in text(club.hands[club.ann])
    assert (await club.ann.click(result, label="Replay")).response.ephemeral


@pytest.mark.parametrize(
    ("entrants", "fewest", "most", "sizes"),
    [(5, 2, 4, [2, 3]), (4, 2, 3, [2, 2]), (13, 5, 12, [6, 7]), (7, 4, 4, [4, 3]), (9, 2, 6, [4, 5])],
)
def test_tables_keep_to_the_seats_that_a_game_has(entrants, fewest, most, sizes):
    assert table_sizes(entrants, range(fewest, most + 1)) == sizes


async def test_computers_fill_up_the_tables_of_a_game_for_exactly_three(club, add_game):
    add_game(players=range(3, 4))
    event = await create(club, game="tally", rounds=1)
    await join(club, event, club.ann, club.bob, club.cy, club.dee)
    await club.ann.click(event, label="Start now")
    await play_a_round(club)
    await club.env.advance_time(BREAK)
    # Everyone names 0 and the computer 1, so each pair shares the 6 points of second place.
    assert [score.points for score in (await overview(club)).scores] == [3] * 4
    lobby = await club.lobby(club.ann, club.bob, club.cy, club.dee, game="tally")
    await club.ann.click(lobby, label="Start")
    assert [len((await club.stored(number)).players) for number in (3, 4)] == [3, 3]


async def test_removing_a_game_loses_no_record_and_no_table(club, add_game, monkeypatch, errors_logged):
    async def records():
        return [
            text((await club.slash(club.ann, name)).response) for name in ("leaderboard", "history", "stats")
        ]

    add_game()
    await club.start(club.ann, club.bob, game="tally")
    await club.finish(lambda ids: ids[-1] if club.on_turn is club.ann else ids[0])
    hand = (await club.slash(club.ann, "play", game="tally", computer="easy")).followups[0]
    before = await records()
    with monkeypatch.context() as removed:
        removed.delitem(registry.GAMES, "tally")
        await club.restart()
        board, history, card = await records()
        assert board == before[0] and "🏆 Won" in history and "**+1**" in card
        assert "Unknown game" in text((await club.slash(club.ann, "tables")).response)
        await club.env.advance_time(86400)
    assert all("cannot be loaded" in record.getMessage() for record in errors_logged)
    errors_logged.clear()
    await club.restart()
    assert await records() == before
    assert (await club.stored(2)).playthrough and moves(hand)
