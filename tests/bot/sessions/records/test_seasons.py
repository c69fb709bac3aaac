"""Monthly seasons. The hall opens on 10 March 2027, and Berlin's clocks go forward on the 28th."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.runtime.clock import DAY
from tests.bot.hall import ANN, BOB, CY, SERVER

APRIL_IN_BERLIN = datetime(2027, 3, 31, 22, tzinfo=UTC).timestamp()


@pytest.fixture
async def podiums(hall):
    """Ann is +2, Cy 0 and Bob −2."""
    posted, open_hall = [], hall.open

    async def post(podium):
        posted.append((podium.channel_id, podium.season, [(e.name, e.figure) for e in podium.entries]))
        return True

    async def open_with_a_poster():
        await open_hall()
        hall.sessions.seasons.posters.append(post)
        await hall.sessions.timers.start()

    hall.open = open_with_a_poster
    await hall.restart()
    await move_to(hall, "Europe/Berlin")
    await hall.sessions.servers.set_monthly(SERVER, 77)
    await hall.played({ANN: 3, CY: 2, BOB: 1})
    return posted


MARCH = (77, 1, [("Ann", 2), ("Cy", 0), ("Bob", -2)])


async def move_to(hall, zone):
    await hall.sessions.servers.change_house_rules(SERVER, lambda rules: replace(rules, timezone=zone))


async def season(hall):
    await hall.wait()
    return (await hall.sessions.servers.house_rules(SERVER)).season


async def test_it_turns_at_the_servers_midnight_after_the_clocks_have_changed(hall, podiums):
    await hall.wait(APRIL_IN_BERLIN - 1 - hall.clock.time)
    assert (await season(hall), podiums) == (1, [])
    await hall.wait(1)
    assert (await season(hall), podiums) == (2, [MARCH])
    titles = [(await hall.records.stats(each, each.user_id)).seasons_won for each in (ANN, BOB, CY)]
    assert titles == [[1], [], []]


@pytest.mark.parametrize("days_down", [22, 90])
async def test_it_turns_once_however_long_the_bot_was_down(hall, podiums, days_down):
    await hall.crash(days_down * DAY)
    await hall.wait()
    await hall.crash()
    assert (await season(hall), podiums) == (2, [MARCH])


async def test_neither_a_zone_where_it_is_still_march_nor_a_clock_put_back_turns_it_again(hall, podiums):
    await hall.wait(APRIL_IN_BERLIN + 60 - hall.clock.time)
    await move_to(hall, "America/Los_Angeles")
    await hall.crash(-2 * DAY)
    await hall.wait(29 * DAY)
    assert (await season(hall), podiums) == (2, [MARCH])
    await hall.wait(5 * DAY)
    assert (await season(hall), podiums) == (3, [MARCH])


async def test_a_zone_further_east_brings_the_end_forward(hall, podiums):
    await move_to(hall, "Asia/Tokyo")
    await hall.wait(APRIL_IN_BERLIN - 7 * 3600 - hall.clock.time)
    assert await season(hall) == 2


async def test_a_game_that_ends_before_the_timer_has_rung_counts_for_the_new_month(hall, podiums):
    await hall.sessions.timers.stop()
    await hall.wait(APRIL_IN_BERLIN + 1 - hall.clock.time)
    await hall.played({ANN: 0, BOB: 9})
    await hall.crash()
    assert (await season(hall), podiums) == (2, [MARCH])


async def test_turned_off_it_lasts(hall, podiums):
    await hall.sessions.servers.set_monthly(SERVER, None)
    await hall.wait(60 * DAY)
    assert (await season(hall), podiums) == (1, [])
