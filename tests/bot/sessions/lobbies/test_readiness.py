import pytest

from bot.sessions import refusals
from bot.table import Status, TurnClock
from tests.bot.hall import ANN, BOB, CHANNEL, CY


def asked(table):
    return [player.name for player in table.asked]


@pytest.mark.parametrize(
    ("clock", "silence", "waits_for"),
    [(TurnClock.NORMAL, 600, []), (TurnClock.NORMAL, 601, ["Bob"]), (TurnClock.RELAXED, 20 * 3600, [])],
)
async def test_only_a_long_silence_needs_another_press(hall, clock, silence, waits_for):
    table_id = await hall.lobby(ANN, BOB, clock=clock)
    await hall.wait(silence)
    await hall.lobbies.add_computer(table_id, ANN)
    table = await hall.lobbies.start(table_id, ANN)
    assert (asked(table), table.status) == (waits_for, Status.LOBBY if waits_for else Status.PLAYING)


@pytest.mark.parametrize(
    ("change", "value"),
    [("set_clock", TurnClock.FAST), ("set_stake", "tea"), ("set_options", {"cards": "42"})],
)
async def test_new_terms_wait_for_each_guest_through_restarts(hall, change, value):
    table_id = await hall.lobby(ANN, BOB, CY, game="havoc", clock=TurnClock.RELAXED)
    await getattr(hall.lobbies, change)(table_id, ANN, value)
    await hall.crash()
    await hall.lobbies.start(table_id, ANN)
    assert asked(await hall.lobbies.start(table_id, ANN)) == ["Bob", "Cy"]
    await hall.lobbies.join(table_id, BOB)
    await hall.crash()
    assert asked(await hall.get(table_id)) == ["Cy"]
    assert (await hall.lobbies.join(table_id, CY)).status is Status.PLAYING


async def test_the_host_may_go_on_without_the_silent_but_not_alone(hall):
    table_id = await hall.lobby(ANN, BOB, CY)
    await hall.wait(700)
    await hall.lobbies.start(table_id, ANN)
    with pytest.raises(refusals.NobodyElseReady):
        await hall.lobbies.start(table_id, ANN, without_asked=True)
    await hall.lobbies.join(table_id, BOB)
    assert (await hall.lobbies.start(table_id, ANN, without_asked=True)).present == {ANN.user_id, BOB.user_id}


async def test_a_host_who_has_wandered_off_is_not_dealt_in_by_a_late_yes(hall):
    table_id = await hall.lobby(ANN, opponent=BOB)
    await hall.wait(1500)
    assert asked(await hall.lobbies.join(table_id, BOB)) == ["Ann"]
    assert (await hall.lobbies.join(table_id, ANN)).status is Status.PLAYING


async def test_a_yes_to_old_terms_is_no_yes_to_new_ones(hall):
    old = await hall.played({ANN: 1, BOB: 2})
    lobby, _ = await hall.lobbies.rematch(old.id, ANN, CHANNEL)
    changed = await hall.lobbies.set_stake(lobby.id, ANN, "the washing up")
    assert asked((await hall.lobbies.rematch(old.id, BOB, CHANNEL))[0]) == ["Bob"]
    with pytest.raises(refusals.TermsChanged):
        await hall.lobbies.join(lobby.id, BOB, lobby.fingerprint)
    assert (await hall.lobbies.join(lobby.id, BOB, changed.fingerprint)).status is Status.PLAYING
