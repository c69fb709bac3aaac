"""What finding a game reads and stores, on either database."""

from dataclasses import replace

from bot.runtime.clock import DAY
from bot.sessions.lobbies import Place
from bot.sessions.tables.specification import Specification
from bot.table import Player, TurnClock
from games.registry import find_game
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER


def in_the_channel(channel_id):
    return channel_id == CHANNEL.channel_id


async def test_only_open_lobbies_and_public_games_in_sight_are_found(hall):
    finder, box = hall.sessions.finder, find_game("tally")
    lobby, game = await hall.lobby(ANN), await hall.start(ANN, BOB)
    await hall.lobby(BOB, place=Place(11))
    await hall.lobby(BOB, opponent=ANN)
    await hall.lobbies.remove_person(await hall.lobby(DEE, CY), DEE, CY.user_id)
    players = (Player(DEE.user_id, DEE.name, host=True), Player(ANN.user_id, ANN.name))
    table = Specification(
        SERVER, CHANNEL.channel_id, box, box.options(), TurnClock.NORMAL, players, bytes(32)
    )
    private = await hall.sessions.tables.deal(replace(table, private=True))
    assert [each.id for each in await finder.lobbies(CY, in_the_channel)] == [lobby]
    assert [each.id for each in await finder.to_watch(CY, in_the_channel)] == [game]
    mine = await finder.own(DEE)
    assert (mine[0].listing.id, [each.their_turn for each in mine]) == (private.id, [True, False])


async def test_two_lobbies_cannot_both_tell_one_person_within_an_hour(hall):
    alerts = hall.sessions.alerts
    await alerts.choose(CY, "tally", wanted=True)
    await alerts.choose(CY, "havoc", wanted=True)
    first, second = await hall.get(await hall.lobby(ANN)), await hall.get(await hall.lobby(BOB, game="havoc"))
    assert await alerts.audience(first) == await alerts.audience(second) == {CY.user_id}
    assert await alerts.claim(first, [CY.user_id]) == [CY.user_id]
    assert await alerts.claim(second, [CY.user_id]) == []
    await hall.restart(downtime=3599)
    assert await hall.sessions.alerts.audience(second) == set()
    await hall.wait(2)
    assert await hall.sessions.alerts.audience(second) == {CY.user_id}


async def test_each_alert_is_erased_when_it_expires_or_with_its_owner_or_server(hall):
    alerts = hall.sessions.alerts
    await alerts.choose(ANN, "tally", wanted=True)
    await hall.wait(DAY)
    for person in (BOB, CY, replace(DEE, server_id=2)):
        await alerts.choose(person, "tally", wanted=True)
    assert await alerts.of(BOB) == {"tally": hall.clock.time + 7 * DAY}
    await hall.sessions.privacy.forget(CY.user_id)
    await hall.sessions.privacy.erase_server(2)
    await hall.wait(6 * DAY + 1)
    assert await hall.query("SELECT user_id FROM alerts") == [(BOB.user_id,)]
    await hall.wait(DAY)
    assert await hall.query("SELECT user_id FROM alerts") == []
