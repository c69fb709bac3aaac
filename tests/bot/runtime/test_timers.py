"""Crowds of timers, and damaged ones. A single timer's life is in `sessions/test_seams.py`."""

import asyncio
import math

import pytest

from benchmarks.crowd.process import until
from bot.runtime.timers import AT_ONCE_OF_A_KIND, Timers
from bot.storage import timers
from bot.storage.timers import Timer


class Belfry:
    """A handler of the kind `slow` returns only once it is let go."""

    def __init__(self, hall):
        self.hall, self.rung, self.let_go = hall, [], asyncio.Event()
        self.timers = Timers(hall.sessions.database, hall.clock, {"slow": self.ring, "quick": self.ring})

    async def ring(self, timer):
        self.rung.append(timer)
        if timer.kind == "slow":
            await self.let_go.wait()

    async def store(self, *stored, due=0.0):
        async with self.hall.sessions.database.transaction() as connection:
            for timer in stored:
                await connection.execute(
                    f"INSERT INTO servers (id) VALUES ({timer[0]}) ON CONFLICT DO NOTHING"
                )
                await timers.write(connection, timer, due)


@pytest.fixture
async def belfry(hall):
    yield (belfry := Belfry(hall))
    await belfry.timers.stop()


async def test_a_crowd_of_timers_rings_a_few_at_a_time_and_holds_up_no_other_kind(belfry):
    crowd, event = [Timer(server_id, "slow") for server_id in range(1, 41)], Timer(40, "quick")
    await belfry.store(*crowd)
    await belfry.timers.start()
    await until(lambda: len(belfry.rung) >= AT_ONCE_OF_A_KIND)
    await belfry.store(event)
    belfry.timers.watch(event)
    await until(lambda: event in belfry.rung)
    assert len(belfry.rung) == AT_ONCE_OF_A_KIND + 1
    belfry.let_go.set()
    await belfry.timers.ringing.finish()
    assert sorted(belfry.rung) == sorted([*crowd, event])


async def test_one_servers_timers_leave_room_for_anothers(belfry):
    await belfry.store(*(Timer(1, "slow", subject) for subject in range(20)), Timer(2, "slow"))
    await belfry.timers.start()
    await until(lambda: len(belfry.rung) >= 2)
    assert sorted(timer.server_id for timer in belfry.rung) == [1, 2]


@pytest.mark.parametrize(
    ("kind", "due", "part"),
    [
        ("unheard of", 0.0, "kind"),
        ("quick", math.inf, "due time"),
        ("quick", -math.inf, "due time"),
        pytest.param("quick", math.nan, "due time", marks=pytest.mark.postgres),
    ],
)
async def test_a_damaged_timer_is_logged_once_and_kept_and_troubles_no_other(
    hall, belfry, errors_logged, kind, due, part
):
    await belfry.store(Timer(1, kind, 1), due=due)
    await belfry.store(Timer(1, "quick", 2))
    for _ in range(2):
        await belfry.timers.start()
        await belfry.timers.ringing.finish()
    assert belfry.rung == [Timer(1, "quick", 2)]
    assert not belfry.timers.ringing.is_put_off(Timer(1, kind, 1))
    assert await hall.query("SELECT subject FROM timers") == [(1,)]
    (record,) = errors_logged
    assert f"because of its {part}" in record.getMessage()
    assert record.exc_info is None
    errors_logged.clear()
