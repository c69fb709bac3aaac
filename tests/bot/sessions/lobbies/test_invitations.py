import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.sessions import refusals
from bot.sessions.lobbies import Place
from bot.table import Closure, Person, Status
from tests import released
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER, Hall, player_of


async def test_an_invitation_is_for_those_two_even_after_a_crash(hall):
    table_id = await hall.lobby(ANN, opponent=BOB, stake="tea")
    await hall.crash()
    with pytest.raises(refusals.Reserved):
        await hall.lobbies.join(table_id, CY)
    assert (await hall.lobbies.join(table_id, BOB)).present == {ANN.user_id, BOB.user_id}


async def test_a_lobby_that_the_host_opens_to_all_waits_for_start(hall):
    table_id = await hall.lobby(ANN, opponent=BOB)
    await hall.lobbies.open_to_all(table_id, ANN)
    await hall.lobbies.join(table_id, CY)
    assert (await hall.lobbies.join(table_id, BOB)).status is Status.LOBBY


@pytest.mark.parametrize("way", ["decline", "leave"])
async def test_saying_no_closes_a_lobby_of_two_and_bars_asking_again_for_ten_minutes(hall, way):
    table_id = await hall.lobby(ANN, opponent=BOB)
    await getattr(hall.lobbies, way)(table_id, BOB)
    await hall.crash()
    table = await hall.get(table_id)
    assert (table.closure, [person.name for person in table.declined]) == (Closure.DECLINED, ["Bob"])
    await hall.wait(599)
    with pytest.raises(refusals.InvitedTooOften, match="said no thanks"):
        await hall.lobby(ANN, opponent=BOB)
    await hall.lobby(BOB, opponent=ANN)
    await hall.wait(2)
    await hall.lobby(ANN, opponent=BOB)


async def test_invitations_that_are_withdrawn_stop_at_three_and_accepted_ones_never(hall):
    for _ in range(4):
        table_id = await hall.lobby(ANN, opponent=BOB)
        await hall.lobbies.join(table_id, BOB)
        await hall.play.leave(table_id, ANN)
    for _ in range(3):
        await hall.lobbies.leave(await hall.lobby(ANN, opponent=BOB), ANN)
    with pytest.raises(refusals.InvitedTooOften, match="several times"):
        await hall.lobby(ANN, opponent=BOB)


async def test_of_two_invitations_at_once_one_goes_out(hall):
    answers = await asyncio.gather(*(hall.lobby(ANN, opponent=BOB) for _ in range(2)), return_exceptions=True)
    assert {type(answer) for answer in answers} == {int, refusals.StillInvited}


async def test_a_rematch_goes_on_after_one_says_no_and_they_may_think_again(hall):
    old = await hall.played({ANN: 1, BOB: 2, CY: 3})
    lobby, _ = await hall.lobbies.rematch(old.id, ANN, CHANNEL)
    assert (await hall.lobbies.decline(lobby.id, CY)).live
    with pytest.raises(refusals.Reserved):
        await hall.lobbies.join(lobby.id, DEE)
    await hall.lobbies.join(lobby.id, CY)
    await hall.crash()
    assert (await hall.get(lobby.id)).declined == ()
    assert len((await hall.lobbies.join(lobby.id, BOB)).play.scene(None).standings) == 3


async def test_a_rematch_lives_where_it_was_asked_for(hall):
    old = await hall.played({ANN: 1, BOB: 2})
    assert (await hall.lobbies.rematch(old.id, ANN, Place(11)))[0].channel_id == 11


async def test_rematch_leads_each_presser_to_where_they_belong(hall):
    old = await hall.played({ANN: 1, BOB: 2, CY: 3})
    lobby, _ = await hall.lobbies.rematch(old.id, ANN, CHANNEL)
    await hall.lobbies.join(lobby.id, BOB)
    await hall.lobbies.start(lobby.id, ANN)
    assert (await hall.lobbies.rematch(old.id, BOB, CHANNEL))[0].id == lobby.id
    with pytest.raises(refusals.RematchUnderWay):
        await hall.lobbies.rematch(old.id, CY, CHANNEL)
    await hall.finish(lobby.id)
    assert (await hall.lobbies.rematch(old.id, BOB, CHANNEL))[0].rematch_of == lobby.id


async def test_a_removal_survives_a_crash(hall):
    table_id = await hall.lobby(ANN, BOB)
    await hall.lobbies.remove_person(table_id, ANN, BOB.user_id)
    await hall.crash()
    with pytest.raises(refusals.Removed):
        await hall.lobbies.join(table_id, BOB)


async def test_being_forgotten_erases_invitations_and_refusals(hall):
    table_id = await hall.lobby(ANN, opponent=BOB)
    await hall.lobbies.decline(table_id, BOB)
    await hall.sessions.privacy.forget(BOB.user_id)
    assert await hall.query("SELECT 1 FROM invitations UNION SELECT 1 FROM absentees") == []
    assert (await hall.get(table_id)).declined == ()


async def test_an_admin_who_has_left_a_table_is_not_told_to_leave_it(hall):
    table_id = await hall.start(ANN, BOB, CY)
    await hall.play.leave(table_id, ANN)
    with pytest.raises(refusals.ClosingOwnTable) as refused:
        await hall.sessions.servers.close_table(table_id, ANN)
    assert "/leave" not in str(refused.value)


async def test_a_new_nickname_reaches_live_and_finished_tables_and_stores_no_stranger(hall):
    old, live = await hall.played({ANN: 1, BOB: 2}), await hall.start(ANN, BOB)
    await hall.sessions.nicknames.notice(Person(SERVER, BOB.user_id, "Robert"))
    await hall.sessions.nicknames.notice(CY)
    assert (hall.announced[-1].id, player_of(hall.announced[-1], BOB).name) == (live, "Robert")
    assert player_of(await hall.get(old.id), BOB).name == "Robert"
    assert await hall.query("SELECT name FROM people ORDER BY name") == [("Ann",), ("Robert",)]


@pytest.mark.sqlite
async def test_an_invitation_from_the_first_release_is_reserved_and_still_starts(settings):
    released.empty_database(settings.database)
    with closing(sqlite3.connect(settings.database)) as connection:
        connection.executescript(
            """INSERT INTO servers (id) VALUES (1);
               INSERT INTO people VALUES (1, 101, 'Ann'), (1, 102, 'Bob');
               INSERT INTO tables (server_id, channel_id, game, version, options, clock, stake, status,
                                   hinted, revision, touched, due)
               VALUES (1, 10, 'havoc', 1, '{}', 'normal', '', 'lobby', 0, 0, 5000, 6800);
               INSERT INTO seats VALUES (1, 0, 101, NULL, 1, 0, 0, 0, 0, 0, 0, 0, NULL, NULL),
                                        (1, 1, 102, NULL, 0, 1, 0, 0, 0, 0, 0, 0, NULL, NULL);"""
        )
    hall = Hall(settings)
    await hall.open()
    try:
        assert (await hall.get(1)).reserved
        assert (await hall.lobbies.join(1, BOB)).status is Status.PLAYING
    finally:
        await hall.sessions.close()
