"""Several tables from one lobby, a change of game, and lengths that suit the table."""

import pytest

from bot.sessions import refusals
from bot.storage.tables import tables
from bot.table import Person, Status
from games.core.playthrough import Playthrough
from games.havoc.rules import turns_left
from games.registry import GAMES
from tests.bot.hall import ANN, BOB, CHANNEL, CY, SERVER

CROWD = [Person(SERVER, 300 + n, f"P{n}") for n in range(25)]


async def live(hall):
    return [await hall.get(each.id) for each in await hall.sessions.servers.live_tables(SERVER)]


def seated(found):
    return sorted(user_id for table in found for user_id in table.present)


@pytest.mark.parametrize(
    ("game", "people", "sizes", "computers"),
    [("havoc", 6, [6], 0), ("havoc", 9, [4, 5], 0), ("havoc", 24, [4] * 6, 0), ("conquest", 5, [2] * 3, 1)],
)
async def test_everyone_is_dealt_in_once(hall, game, people, sizes, computers):
    first = await hall.start(*CROWD[:people], game=game)
    await hall.restart()
    found = await live(hall)
    assert {table.status for table in found} == {Status.PLAYING}
    assert sorted(len(table.players) for table in found) == sizes
    assert sum(len(table.players) - len(table.people) for table in found) == computers
    assert seated(found) == [person.user_id for person in CROWD[:people]]
    assert (await hall.get(first)).host.user_id == CROWD[0].user_id
    for person in CROWD[:people]:
        assert person.user_id in (await hall.lobbies.own_table_beside(found[-1], person.user_id)).present


async def test_a_lobby_holds_twenty_four(hall):
    with pytest.raises(refusals.TableFull):
        await hall.lobby(*CROWD)


async def test_a_split_that_is_cut_short_deals_nobody_and_can_be_started_again(hall, monkeypatch):
    lobby, insert, inserted = await hall.lobby(*CROWD[:5], game="conquest"), tables.insert, []

    async def killed_at_the_last(*arguments):
        inserted.append(await insert(*arguments))
        if len(inserted) == 2:
            raise KeyboardInterrupt
        return inserted[-1]

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tables, "insert", killed_at_the_last)
        await hall.lobbies.start(lobby, CROWD[0])
    await hall.crash()
    assert [(table.status, len(table.players)) for table in await live(hall)] == [(Status.LOBBY, 5)]
    await hall.lobbies.start(lobby, CROWD[0])
    await hall.crash()
    assert seated(await live(hall)) == [person.user_id for person in CROWD[:5]]
    assert len(await hall.sessions.posts.unsettled()) == 3


async def test_a_limit_on_tables_refuses_before_anyone_is_dealt_in(hall):
    hall.settings.tables_per_channel = 2
    lobby = await hall.lobby(*CROWD[:5], game="conquest")
    with pytest.raises(refusals.TooManyTables, match="needs 3 tables"):
        await hall.lobbies.start(lobby, CROWD[0])
    assert [table.status for table in await live(hall)] == [Status.LOBBY]
    await hall.lobbies.leave(lobby, CROWD[4])
    await hall.lobbies.start(lobby, CROWD[0])
    assert len(await live(hall)) == 2


async def test_a_computer_gives_its_seat_to_a_person(hall):
    lobby = await hall.lobby(ANN, game="conquest")
    await hall.lobbies.add_computer(lobby, ANN)
    assert [player.name for player in (await hall.lobbies.join(lobby, BOB)).players] == ["Ann", "Bob"]


async def test_a_change_of_game_is_stored_and_waits_for_the_guests(hall):
    lobby = await hall.lobby(ANN, BOB, game="havoc", options={"protection": "none"})
    await hall.lobbies.add_computer(lobby, ANN)
    with pytest.raises(refusals.NotHost):
        await hall.lobbies.set_game(lobby, BOB, GAMES["conquest"])
    await hall.lobbies.set_game(lobby, ANN, GAMES["conquest"])
    await hall.restart()
    assert [player.name for player in (await hall.lobbies.start(lobby, ANN)).asked] == ["Bob"]
    table = await hall.lobbies.join(lobby, BOB)
    assert (table.status, table.box.id, len(table.players)) == (Status.PLAYING, "conquest", 2)


@pytest.mark.parametrize(
    ("people", "typed", "cards"),
    [
        (4, {}, 60),
        (5, {}, 77),
        (6, {"protection": "none"}, 77),
        (6, {"Length": "standard"}, 60),
        (6, {"cards": "42"}, 42),
    ],
)
async def test_five_or_six_play_the_long_game_unless_the_host_chose(hall, people, typed, cards):
    table_id = await hall.start(*CROWD[:people], game="havoc", options=typed)
    await hall.restart()
    assert (await hall.get(table_id)).options.cards == cards


async def test_a_rematch_of_fewer_goes_back_to_the_standard_length(hall):
    table = await hall.finish(await hall.start(*CROWD[:5], game="havoc"))
    lobby, _ = await hall.lobbies.rematch(table.id, CROWD[0], CHANNEL)
    await hall.lobbies.join(lobby.id, CROWD[1], lobby.fingerprint)
    assert (await hall.lobbies.start(lobby.id, CROWD[0])).options.cards == 60


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_an_events_havoc_gives_everyone_seven_decisions(seats):
    box = GAMES["havoc"]
    play = Playthrough.deal(box, box.options().changed(box.event_options), seats, bytes(32))
    assert turns_left(play.view(0), 0) >= 7


@pytest.mark.parametrize("going", ["leaves", "is removed", "is forgotten"])
async def test_a_lobby_starts_when_the_last_who_is_not_ready_has_gone(hall, going):
    lobby = await hall.lobby(ANN, BOB, CY)
    await hall.lobbies.set_friendly(lobby, ANN, True)
    await hall.lobbies.start(lobby, ANN)
    await hall.lobbies.join(lobby, BOB)
    if going == "leaves":
        await hall.lobbies.leave(lobby, CY)
    elif going == "is removed":
        await hall.lobbies.remove_person(lobby, ANN, CY.user_id)
    else:
        await hall.sessions.privacy.forget(CY.user_id)
    table = await hall.get(lobby)
    assert (table.status, table.present) == (Status.PLAYING, {ANN.user_id, BOB.user_id})
