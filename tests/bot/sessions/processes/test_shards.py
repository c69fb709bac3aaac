"""Each shard has its own uptime, and a change in their number costs no table a second."""

from dataclasses import replace

import pytest

from bot.sessions.tables.turns import IDLE_LOBBY
from bot.table import Status
from tests.bot.hall import ANN, BOB

# Of two shards, these are on the first and the second. Of three, both are on the first.
EVEN, ODD = 6 << 22, 3 << 22


def pair_in(server_id):
    return replace(ANN, server_id=server_id), replace(BOB, server_id=server_id)


async def reshard(hall, count, ids=None, downtime=0):
    hall.settings = hall.settings.model_copy(update={"shard_count": count, "shard_ids": ids})
    await hall.restart(downtime)


async def seconds_left(hall, *table_ids):
    left = []
    for table_id in table_ids:
        table = await hall.get(table_id)
        uptime = hall.sessions.uptime.of(table.server_id)
        left.append(uptime.wall_time(table.players[table.awaited[0]].deadline) - hall.clock.now())
    return left


async def outage(hall, shard, seconds):
    uptime = hall.sessions.uptime.by_shard[shard]
    uptime.stop("outage")
    await hall.wait(seconds)
    uptime.resume("outage")


@pytest.fixture
async def tables(hall):
    """One on each of two shards, with 240 seconds for the first turn."""
    await reshard(hall, 2)
    return await hall.start(*pair_in(EVEN)), await hall.start(*pair_in(ODD))


async def test_an_outage_of_one_shard_stops_only_its_own_clocks(hall, tables):
    await outage(hall, 1, 100)
    assert await seconds_left(hall, *tables) == [140, 240]
    await hall.wait(140)
    assert [(await hall.get(table_id)).awaited for table_id in tables] == [(1,), (0,)]
    await hall.wait(100)
    assert (await hall.get(tables[1])).awaited == (1,)


async def test_each_shard_goes_on_from_its_own_uptime_after_a_restart(hall, tables):
    await outage(hall, 1, 100)
    await hall.restart(downtime=1000)
    assert await seconds_left(hall, *tables) == [140, 240]


async def test_after_a_crash_a_shard_goes_on_from_its_own_last_write(hall, tables):
    await outage(hall, 1, 100)
    await hall.lobby(pair_in(EVEN)[0])
    await hall.wait(30)
    await hall.crash(downtime=1000)
    assert await seconds_left(hall, *tables) == [140, 240]


async def test_a_shard_that_no_process_runs_loses_no_time(hall, tables):
    await reshard(hall, 2, [0])
    await hall.wait(200)
    await reshard(hall, 2)
    assert await seconds_left(hall, *tables) == [40, 240]


@pytest.mark.parametrize("count", [1, 3, 4])
async def test_a_new_shard_count_keeps_every_deadline(hall, tables, count):
    lobby = await hall.lobby(pair_in(ODD)[0])
    await outage(hall, 1, 100)
    await reshard(hall, count, downtime=1000)
    await hall.restart()
    assert await seconds_left(hall, *tables) == [140, 240]
    await hall.wait(239)
    assert (await hall.get(tables[1])).awaited == (0,)
    await hall.wait(1)
    assert (await hall.get(tables[1])).awaited == (1,)
    await hall.wait(IDLE_LOBBY - 241)
    assert (await hall.get(lobby)).status is Status.LOBBY
    await hall.wait(1)
    assert (await hall.get(lobby)).status is Status.CLOSED


async def test_every_shard_adopts_the_uptime_of_a_database_that_had_only_one(hall):
    tables = await hall.start(*pair_in(EVEN)), await hall.start(*pair_in(ODD))
    await hall.wait(100)
    await reshard(hall, 2)
    assert await seconds_left(hall, *tables) == [140, 140]
