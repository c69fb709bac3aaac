import asyncio
from dataclasses import replace

import pytest

from bot.sessions import refusals
from bot.sessions.lobbies import Place
from bot.table import Closure, Person, Status, TurnClock
from games.computer.levels import Level
from games.core.errors import BadOption
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE, SERVER, player_of


def names(table):
    return [player.name or player.level for player in table.players]


async def test_a_lobby_survives_a_restart_whole(hall):
    table_id = await hall.lobby(
        ANN, BOB, game="havoc", options={"cards": "42"}, stake="tea", clock=TurnClock.FAST
    )
    before = await hall.lobbies.add_computer(table_id, ANN)
    await hall.crash()
    assert await hall.get(table_id) == before


async def test_the_next_person_becomes_host_and_the_last_closes_the_lobby(hall):
    table_id = await hall.lobby(ANN, BOB)
    await hall.lobbies.add_computer(table_id, ANN)
    assert player_of(await hall.lobbies.leave(table_id, ANN), BOB).host
    assert (await hall.lobbies.leave(table_id, BOB)).closure is Closure.EMPTY


async def test_an_idle_lobby_expires_half_an_hour_after_its_last_change(hall):
    table_id = await hall.lobby(ANN)
    await hall.wait(1000)
    await hall.lobbies.join(table_id, BOB)
    await hall.wait(1799)
    assert (await hall.get(table_id)).live
    await hall.wait(1)
    assert hall.announced[-1].closure is Closure.IDLE


async def test_each_mistake_in_a_lobby_has_its_own_refusal_and_changes_nothing(hall):
    table_id = await hall.lobby(ANN, BOB, game="havoc")
    before, lobbies = await hall.get(table_id), hall.lobbies
    for attempt, refusal in [
        (lobbies.join(table_id, BOB), refusals.AlreadySeated),
        (lobbies.start(table_id, BOB), refusals.NotHost),
        (lobbies.start(table_id, CY), refusals.NotJoined),
        (lobbies.leave(table_id, CY), refusals.NothingToLeave),
        (lobbies.decline(table_id, CY), refusals.NotInvited),
        (lobbies.decline(table_id, BOB), refusals.AlreadyAccepted),
        (lobbies.remove_person(table_id, BOB, ANN.user_id), refusals.NotHost),
        (lobbies.set_computer(table_id, ANN, 1, Level.HARD), refusals.SeatChanged),
        (lobbies.set_options(table_id, ANN, {"cards": "78"}), BadOption),
        (lobbies.set_stake(table_id, ANN, "x" * 81), refusals.StakeTooLong),
        (lobbies.join(table_id, replace(CY, server_id=2)), refusals.NoSuchTable),
        (lobbies.join(999, CY), refusals.NoSuchTable),
        (lobbies.rematch(table_id, ANN, CHANNEL), refusals.NotFinished),
        (hall.play.step(table_id, ANN, 0, ("A1",)), refusals.NotStarted),
    ]:
        with pytest.raises(refusal):
            await attempt
    await hall.crash()
    assert await hall.get(table_id) == before


async def test_one_person_cannot_start_alone(hall):
    table_id = await hall.lobby(ANN)
    with pytest.raises(refusals.TooFewPlayers):
        await hall.lobbies.start(table_id, ANN)


async def test_the_host_removes_a_person_and_chooses_each_computers_level(hall):
    table_id = await hall.lobby(ANN, BOB)
    for _ in range(3):
        await hall.lobbies.add_computer(table_id, ANN)
    await hall.lobbies.set_computer(table_id, ANN, 3, Level.HARD)
    await hall.lobbies.set_computer(table_id, ANN, 4, None)
    await hall.lobbies.remove_person(table_id, ANN, BOB.user_id)
    with pytest.raises(refusals.Removed):
        await hall.lobbies.join(table_id, BOB)
    await hall.crash()
    assert names(await hall.get(table_id)) == ["Ann", "normal", "hard"]


async def test_an_invitation_starts_the_table_when_it_is_accepted(hall):
    table_id = await hall.lobby(ANN, opponent=BOB)
    assert await hall.sessions.servers.live_tables(SERVER, user_id=BOB.user_id) == []
    assert (await hall.lobbies.join(table_id, BOB)).status is Status.PLAYING


async def test_nobody_is_dealt_in_who_did_not_accept(hall):
    table_id = await hall.lobby(ANN, opponent=BOB)
    await hall.lobbies.open_to_all(table_id, ANN)
    await hall.lobbies.join(table_id, CY)
    assert sorted(names(await hall.lobbies.start(table_id, ANN))) == ["Ann", "Cy"]


async def test_seats_are_shuffled(hall):
    hall.settings.tables_per_person = hall.settings.tables_per_channel = 99
    first = {(await hall.on_turn(await hall.start(ANN, BOB))).name for _ in range(30)}
    assert first == {"Ann", "Bob"}


async def test_a_rematch_waits_for_everyone_and_moves_the_seats_on(hall):
    old = await hall.played({ANN: 1, BOB: 2, CY: 3}, stake="tea")
    lobby, _ = await hall.lobbies.rematch(old.id, BOB, CHANNEL)
    assert (await hall.lobbies.rematch(old.id, ANN, CHANNEL))[0].status is Status.LOBBY
    table = await hall.lobbies.join(lobby.id, CY)
    assert (table.status, table.stake) == (Status.PLAYING, "tea")
    assert names(table) == names(old)[1:] + names(old)[:1]
    assert table.play.seed != old.play.seed


async def test_the_same_join_start_or_rematch_twice_at_once_takes_effect_once(hall):
    async def twice(request):
        answers = await asyncio.gather(request(), request(), return_exceptions=True)
        return [type(answer) for answer in answers if isinstance(answer, Exception)]

    table_id = await hall.lobby(ANN)
    assert await twice(lambda: hall.lobbies.join(table_id, BOB)) == [refusals.AlreadySeated]
    assert await twice(lambda: hall.lobbies.start(table_id, ANN)) == [refusals.AlreadyPlaying]
    await hall.finish(table_id)
    assert await twice(lambda: hall.lobbies.rematch(table_id, ANN, CHANNEL)) == [refusals.AlreadyInRematch]
    assert await hall.query("SELECT count(*) FROM tables") == [(2,)]


async def test_limits_on_tables_hold_even_for_requests_that_come_at_once(hall):
    hall.settings.tables_per_person, hall.settings.tables_per_channel, hall.settings.tables_per_server = (
        2,
        3,
        4,
    )
    opened = await asyncio.gather(*(hall.lobby(ANN) for _ in range(3)), return_exceptions=True)
    assert sum("You are at 2 tables" in str(each) for each in opened) == 1
    with pytest.raises(refusals.TooManyTables, match="You are at 2 tables"):
        await hall.lobby(BOB, ANN)
    with pytest.raises(refusals.TooManyTables, match="This channel has 3"):
        await hall.lobby(CY)
    await hall.lobby(CY, place=Place(11))
    with pytest.raises(refusals.TooManyTables, match="This server has 4"):
        await hall.lobby(DEE, place=Place(12))
    await hall.lobby(Person(2, ANN.user_id, "Ann"))


async def test_house_rules_confine_play_set_the_clock_and_forbid_stakes(hall):
    await hall.sessions.servers.change_house_rules(
        SERVER, lambda rules: replace(rules, channels=(20,), clock=TurnClock.FAST, stakes=False)
    )
    with pytest.raises(refusals.WrongChannel):
        await hall.lobby(ANN)
    with pytest.raises(refusals.StakesOff):
        await hall.lobby(ANN, place=Place(20), stake="tea")
    in_a_thread = await hall.lobby(ANN, place=Place(21, parent_id=20))
    assert (await hall.get(in_a_thread)).clock is TurnClock.FAST


async def test_someone_is_a_newcomer_to_each_game_until_they_have_finished_it(hall):
    assert player_of(await hall.played({ANN: 1, BOB: 2}), ANN).newcomer
    table = await hall.get(await hall.lobby(ANN, CY))
    assert [player.newcomer for player in table.players] == [False, True]
    assert player_of(await hall.get(await hall.lobby(ANN, game="havoc")), ANN).newcomer
