from bot.runtime.jobs import Jobs
from tests.fake_clock import FakeClock


async def test_a_time_that_is_brought_forward_while_the_old_one_is_being_read_is_kept():
    clock, waits = FakeClock(), [100, 50]

    async def look_at_the_time(key):
        read = waits.pop(0)
        if waits:
            jobs.request(key)
        jobs.request_later(key, read)

    jobs = Jobs(look_at_the_time, clock)
    jobs.request("timer")
    await jobs.finish()
    assert [timer.at - clock.now() for timer in clock.timers] == [50]
