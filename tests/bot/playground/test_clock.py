import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.playground.clock import RealTime
from bot.runtime.clock import DAY, Uptime
from bot.runtime.jobs import Jobs

HOUR = 3600


async def test_a_skip_rings_each_timer_at_its_own_time_and_those_that_its_work_sets():
    clock, days = RealTime(), []
    start = clock.now()

    async def weekly(key):
        await asyncio.sleep(0.01)
        days.append(round((clock.now() - start) / DAY))
        jobs.request_later(key, 7 * DAY)

    jobs = Jobs(weekly, clock)
    jobs.request_later(None, 2 * DAY)
    clock.call_later(DAY, lambda: days.append("cancelled")).cancel()
    await clock.skip(20 * DAY, AsyncMock())
    assert days == [2, 9, 16]


async def test_uptime_and_discords_time_move_as_far_as_the_clock():
    clock, move_discord = RealTime(), AsyncMock()
    uptime = Uptime(clock, 0)
    clock.call_later(HOUR, lambda: None)
    await clock.skip(DAY, move_discord)
    assert round(uptime.now() / HOUR) == 24
    assert sum(call.args[0] for call in move_discord.call_args_list) == pytest.approx(DAY)


async def test_a_timer_beyond_the_skip_waits_only_for_what_is_left():
    clock, rung = RealTime(), asyncio.Event()
    clock.call_later(DAY + 0.2, rung.set)
    await clock.skip(DAY, AsyncMock())
    assert await asyncio.wait_for(rung.wait(), 30)
