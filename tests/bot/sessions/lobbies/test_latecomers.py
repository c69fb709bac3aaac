import pytest

from bot.sessions import refusals
from bot.table import Status
from tests.bot.hall import ANN, BOB, CHANNEL, CY, DEE


async def invited_to_the_rematch(hall, table_id):
    await hall.finish(table_id)
    lobby, _ = await hall.lobbies.rematch(table_id, ANN, CHANNEL)
    return {player.name for player in lobby.invited}


async def test_asking_twice_and_a_restart_leave_one_invitation(hall):
    table_id = await hall.start(ANN, BOB)
    for _ in range(2):
        await hall.sessions.latecomers.deal_in_next(table_id, CY)
    await hall.restart()
    assert [each.name for each in (await hall.get(table_id)).latecomers] == ["Cy"]
    assert await invited_to_the_rematch(hall, table_id) == {"Bob", "Cy"}


@pytest.mark.parametrize("how", ["withdraws", "is forgotten"])
async def test_whoever_is_off_the_list_is_not_called(hall, how):
    table_id = await hall.start(ANN, BOB)
    await hall.sessions.latecomers.deal_in_next(table_id, CY)
    if how == "withdraws":
        await hall.sessions.latecomers.withdraw(table_id, CY)
    else:
        await hall.sessions.privacy.forget(CY.user_id)
    assert await invited_to_the_rematch(hall, table_id) == {"Bob"}


async def test_it_lapses_half_an_hour_after_the_game(hall):
    table = await hall.finish(await hall.start(ANN, BOB))
    await hall.sessions.latecomers.deal_in_next(table.id, CY)
    await hall.wait(1801)
    assert await invited_to_the_rematch(hall, table.id) == {"Bob"}


async def test_an_old_result_leads_to_the_groups_newest_table(hall):
    first = await hall.start(ANN, BOB)
    await invited_to_the_rematch(hall, first)
    lobby = await hall.sessions.latecomers.deal_in_next(first, CY)
    assert (lobby.status, lobby.present) == (Status.LOBBY, {ANN.user_id, CY.user_id})
    assert len((await hall.lobbies.join(lobby.id, BOB)).play.state.totals) == 3
    assert [each.name for each in (await hall.sessions.latecomers.deal_in_next(first, DEE)).latecomers] == [
        "Dee"
    ]


async def test_an_invitation_stays_one_through_its_rematches(hall):
    table_id = await hall.lobby(ANN, BOB, opponent=BOB)
    for _ in range(2):
        with pytest.raises(refusals.Reserved):
            await hall.sessions.latecomers.deal_in_next(table_id, CY)
        await invited_to_the_rematch(hall, table_id)
        table_id = (await hall.lobbies.rematch(table_id, BOB, CHANNEL))[0].id


async def test_players_and_those_whom_the_host_removed_cannot_ask(hall):
    table_id = await hall.lobby(ANN, BOB, CY)
    await hall.lobbies.remove_person(table_id, ANN, CY.user_id)
    await hall.lobbies.start(table_id, ANN)
    with pytest.raises(refusals.Removed):
        await hall.sessions.latecomers.deal_in_next(table_id, CY)
    with pytest.raises(refusals.InTheGroupAlready):
        await hall.sessions.latecomers.deal_in_next(table_id, BOB)
