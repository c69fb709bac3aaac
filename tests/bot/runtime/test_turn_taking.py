import asyncio
from itertools import pairwise

import pytest

from bot.runtime.turn_taking import IdentifyLimit
from tests.fake_clock import FakeClock


class Claims:
    """As a database grants them to one of its processes."""

    def __init__(self, holders):
        self.holders = holders

    async def claim(self, name):
        return self.holders.setdefault(name, self) is self

    async def release(self, name):
        del self.holders[name]


async def identified(max_concurrency, *processes):
    """When each shard was let through. A process takes its shards in order, as discord.py does."""
    clock, holders, times = FakeClock(), {}, {}
    start = clock.now()

    async def launch(shards):
        limit = IdentifyLimit(Claims(holders), clock)
        limit.max_concurrency = max_concurrency
        for shard in shards:
            await limit.wait(shard)
            times[shard] = clock.now() - start
        return limit

    launching = asyncio.gather(*map(launch, processes))
    while not launching.done():
        for _ in range(20):
            await asyncio.sleep(0)
        clock.ring_next(clock.now() + 10)
    for limit in launching.result():
        await limit.close()
    assert holders == {}
    return times


async def test_shards_identify_five_seconds_apart_and_processes_take_turns():
    times = await identified(1, [0, 1], [2, 3])
    assert list(times) == [0, 2, 1, 3]
    assert all(5 <= later - earlier < 5.5 for earlier, later in pairwise(times.values()))


async def test_shards_in_different_buckets_do_not_wait_for_each_other():
    times = await identified(2, [0, 1], [2], [3])
    assert (times[0], min(times[1], times[3])) == (0, 0)
    assert [times[2], max(times[1], times[3])] == pytest.approx([5.25, 5.25], abs=0.25)
