import asyncio
import random

import pytest

from bot.runtime.shards import Shards
from bot.ui.delivery.requests.pacer import Lane, Pacer, share_of, ticket_trace
from tests.fake_clock import FakeClock


async def arrivals(delay_on_the_way, requests_a_second=49):
    clock, arrived = FakeClock(), []
    pacer = Pacer(clock, requests_a_second)

    async def request(number):
        async with pacer.request():
            await clock.sleep(delay_on_the_way())
            arrived.append((clock.now(), number))

    requests = asyncio.gather(*map(request, range(300)))
    while not requests.done():
        for _ in range(5):
            await asyncio.sleep(0)
        clock.ring_next(clock.now() + 10)
    return arrived


@pytest.mark.parametrize("longest_delay", [0, 0.1, 3])
async def test_no_second_at_discords_end_holds_fifty_requests_however_they_are_held_up(longest_delay):
    luck = random.Random(0)
    times = [time for time, _ in await arrivals(lambda: luck.uniform(0, longest_delay))]
    assert all(later - earlier > 0.999 for earlier, later in zip(times, times[49:], strict=False))


async def test_requests_keep_their_order_and_go_at_close_to_the_limit():
    arrived = await arrivals(lambda: 0)
    assert [number for _, number in arrived] == list(range(300))
    assert arrived[-1][0] - arrived[0][0] < 300 / 48


@pytest.mark.parametrize(
    ("allowance", "shards", "a_second"),
    [(50, Shards(2, (1,)), 24), (1201, Shards(16, (0, 1)), 150), (50, Shards(98, (7,)), 0.5)],
)
async def test_a_process_keeps_to_its_shards_share_of_the_allowance(allowance, shards, a_second):
    times = [time for time, _ in await arrivals(lambda: 0, share_of(allowance, shards))]
    assert (times[-1] - times[0]) * a_second == pytest.approx(300, rel=0.02)


async def served(lanes, seconds_asleep=0):
    """When each request reached Discord. After its answer, discord.py sleeps out a channel's limit."""
    clock, times = FakeClock(), [None] * len(lanes)
    pacer, start = Pacer(clock), clock.now()
    (answered,) = ticket_trace().on_request_end

    async def request(number):
        async with pacer.request(lanes[number]):
            times[number] = clock.now() - start
            await answered()
            await clock.sleep(seconds_asleep)

    requests = asyncio.gather(*map(request, range(len(lanes))))
    while not requests.done():
        for _ in range(20):
            await asyncio.sleep(0)
        clock.ring_next(clock.now() + 100)
    return times


async def test_a_quiet_server_goes_before_a_busy_servers_backlog():
    times = await served([*(Lane(1, channel) for channel in range(200)), Lane(2, 999)])
    assert times[-1] <= 3 / 49
    assert times[:-1] == sorted(times[:-1])


async def test_channels_that_sleep_out_their_limits_hold_no_tickets():
    # 98 channels, each in its own server, take two seconds' tickets between them and then sleep for a minute.
    times = await served([Lane(number, number) for number in range(99)], seconds_asleep=60)
    assert times[-1] < 2.1


async def test_a_channels_tables_go_in_turn_and_its_other_kinds_of_request_do_not_wait_for_them():
    times = await served([*[Lane(1, 1, "edit")] * 3, Lane(1, 1, "send")], seconds_asleep=5)
    assert times == pytest.approx([0, 5, 10, 0])


def announcements(count):
    return [Lane(server_id, server_id, "send", background=True) for server_id in range(1000, 1000 + count)]


async def test_a_table_goes_before_a_backlog_in_the_background_even_in_the_same_channel():
    times = await served([*announcements(300), Lane(1299, 1299, "send")])
    assert times[-1] == 0


async def test_the_background_leaves_a_quarter_of_the_allowance_unused():
    times = sorted(await served(announcements(300)))
    assert all(later - earlier > 0.999 for earlier, later in zip(times, times[37:], strict=False))
    assert times[-1] < 300 / 35


async def test_the_background_only_trickles_while_tables_need_the_whole_allowance():
    tables = [Lane(1, channel_id, "edit") for channel_id in range(490)]
    times = await served([*tables, *announcements(100)])
    assert 5 <= sum(time < 10 for time in times[490:]) <= 20
