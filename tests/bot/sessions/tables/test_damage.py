"""Tables whose stored rows cannot be read."""

from dataclasses import replace

import pytest

from bot.sessions import refusals
from bot.table import Person
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER

DAMAGE = [
    "moves SET code = 'zz' WHERE number = 2",
    "moves SET seat = 7 WHERE number = 2",
    "moves SET number = 9 WHERE number = 2",
    "tables SET game = 'zz'",
    "tables SET version = 99",
    "tables SET options = '{'",
    "tables SET seed = NULL",
    "tables SET seed = substr(seed, 1, 1)",
    "tables SET clock = 'zz'",
    "tables SET status = 'zz'",
    "tables SET status = 'lobby'",
    "seats SET level = 'zz' WHERE seat = 1",
]


async def spoil(hall, damage):
    async with hall.sessions.database.transaction() as connection:
        await connection.execute(f"UPDATE {damage}")
    await hall.crash()


@pytest.fixture(params=DAMAGE)
async def damaged(hall, request, errors_logged):
    table_id = await hall.start(ANN, BOB, stake="tea")
    await hall.turns(table_id)
    await spoil(hall, request.param)
    yield table_id
    assert await hall.query(f"SELECT count(*) FROM moves WHERE table_id = {table_id}") == [(2,)]
    (record,) = errors_logged
    assert record.getMessage().startswith("Table 1 cannot be loaded")
    errors_logged.clear()


async def live_ids(hall):
    return [listing.id for listing in await hall.sessions.servers.live_tables(SERVER)]


async def test_it_is_reported_and_waits_until_an_admin_closes_it(hall, damaged):
    await hall.wait(3600)
    with pytest.raises(refusals.DamagedTable, match="cannot read my record of table 1"):
        await hall.play.step(damaged, ANN, 0, ("7",))
    with pytest.raises(refusals.NoSuchTable):
        await hall.sessions.tables.get(damaged, SERVER + 1)
    await hall.sessions.nicknames.notice(replace(ANN, name="Annie"))
    assert (await hall.played({CY: 2, DEE: 1})).results
    assert await live_ids(hall) == [damaged]
    await hall.sessions.servers.close_table(damaged, ANN)
    assert await live_ids(hall) == []
    with pytest.raises(refusals.NothingToClose):
        await hall.sessions.servers.close_table(damaged, ANN)


async def test_only_its_players_can_leave_it_and_nobody_loses(hall, damaged):
    for stranger in (CY, Person(SERVER + 1, ANN.user_id, "Ann")):
        with pytest.raises(refusals.NotSeated):
            await hall.sessions.servers.leave_damaged_table(damaged, stranger)
    with pytest.raises(refusals.DamagedTable):
        await hall.get(damaged)
    await hall.sessions.servers.leave_damaged_table(damaged, ANN)
    assert await hall.query("SELECT status, closure FROM tables") == [("closed", "fault")]
    assert await hall.query("SELECT * FROM results") == []


async def test_its_players_can_be_forgotten(hall, damaged):
    await hall.sessions.privacy.forget(ANN.user_id)
    assert await hall.query("SELECT name FROM people") == [("Bob",)]
    assert await hall.query("SELECT status, stake FROM tables") == [("closed", "")]


async def test_the_clean_up_at_the_start_goes_past_it(hall, damaged):
    with pytest.raises(refusals.DamagedTable):
        await hall.get(damaged)
    await hall.start(CY, DEE)
    await hall.sessions.privacy.reconcile(lambda server_id: False)
    assert await live_ids(hall) == []


async def test_a_repaired_table_plays_on_after_a_restart(hall, errors_logged):
    table_id = await hall.start(ANN, BOB)
    await spoil(hall, "tables SET version = 99")
    await hall.wait(3600)
    await spoil(hall, "tables SET version = 1")
    assert (await hall.finish(table_id)).results
    assert len(errors_logged) == 1
    errors_logged.clear()
