import re

import pytest

from tests.e2e.club import text


def deadlines(club):
    """On the table, and in the hand of the person on turn."""
    return [int(re.search(r"<t:(\d+):R>", text(each))[1]) for each in (club.table, club.hands[club.on_turn])]


async def outage(club, seconds):
    """simcord waits only for what its own events begin, so each job is awaited here."""
    bot = club.env.bot
    with club.env.time_context():
        await bot.get_cog("Events").on_shard_disconnect(0)
    await club.env.advance_time(seconds)
    with club.env.time_context():
        await bot.get_cog("Events").on_shard_connect(0)
    for jobs in bot.stage.jobs:
        await jobs.finish()
        await club.env.advance_time(0.01)


async def test_the_deadline_on_screen_moves_by_the_length_of_an_outage(club):
    await club.start(club.ann, club.bob)
    before = deadlines(club)
    await outage(club, 600)
    assert deadlines(club) == pytest.approx([deadline + 600 for deadline in before], abs=2, rel=0)


async def test_brief_outages_cost_no_edit_until_they_add_up(club):
    await club.start(club.ann, club.bob)
    before, calls = deadlines(club), len(club.env.http_requests)
    await outage(club, 3)
    assert club.calls_since(calls) == []
    await outage(club, 3)
    assert deadlines(club) == pytest.approx([deadline + 6 for deadline in before], abs=2, rel=0)


async def test_the_open_hand_of_someone_forgotten_is_let_go(club):
    await club.start(club.ann, club.bob, club.cy)
    await club.ann.click((await club.slash(club.ann, "forget-me")).response, label="Forget me")
    with club.env.time_context():
        hands = club.env.bot.stage.hands
        assert [hands.seconds_idle(1, person.id) is None for person in (club.ann, club.bob)] == [True, False]
