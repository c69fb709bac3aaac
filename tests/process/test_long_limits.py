"""Rate limits that last minutes, on new threads and on an interaction's token."""

import asyncio

import discord
import pytest

from benchmarks.crowd.party import HAND
from benchmarks.crowd.process import until
from benchmarks.crowd.witness import table_shown
from benchmarks.loopback.world import BOT_TOKEN, Route
from bot.app import create_bot
from bot.settings import Settings
from bot.ui.delivery.requests import long_limits
from bot.ui.delivery.requests.threads import start_thread
from tests.process.hall import answer


@pytest.fixture
def channel_id(hall):
    return hall.discord.add_channel(hall.discord.add_server())


@pytest.fixture
async def channel(hall, channel_id, tmp_path, monkeypatch):
    """The channel as the bot's own client has it, in this process."""
    monkeypatch.setattr(discord.http.Route, "BASE", hall.discord.api)
    async with create_bot(Settings(database=tmp_path / "cardhall.db")) as bot:
        await bot.login(BOT_TOKEN)
        yield await bot.fetch_channel(channel_id)


def statuses(hall, route):
    return [call.status for call in hall.calls if call.route is route]


def places_of_tables(hall):
    return [message.channel_id for message in hall.discord.messages.values() if table_shown(message)]


async def start_event(hall, channel_id, tables, latency=0.002):
    world, organiser = hall.discord, hall.discord.snowflake()
    event = await answer(world.slash(organiser, channel_id, "event create", game="sword-shield"))
    for _ in range(2 * tables):
        await answer(world.press(world.snowflake(), event, event.buttons("ch:eventjoin:")[0]))
    world.conditions.latency = latency
    world.press(organiser, event, event.buttons("ch:eventstart:")[0])
    await until(lambda: len(places_of_tables(hall)) == tables)


@pytest.mark.parametrize(("room", "threads"), [(50, 4), (4, 4), (2, 2), (0, 0)])
async def test_an_event_of_four_tables_gets_as_many_threads_as_there_is_room_for(
    hall, channel_id, room, threads
):
    hall.discord.conditions.threads = room
    async with hall.running():
        await start_event(hall, channel_id, tables=4)
    assert len(set(places_of_tables(hall)) - {channel_id}) == threads
    assert statuses(hall, Route.THREAD) == ([200] * threads or [429])


@pytest.mark.long
async def test_every_table_gets_its_thread_though_together_they_take_longer_than_one_may(hall, channel_id):
    async with hall.running():
        await start_event(hall, channel_id, tables=10, latency=0.5)
    assert len(set(places_of_tables(hall)) - {channel_id}) == 10


async def test_tables_get_threads_until_the_bucket_is_empty_and_then_open_in_the_channel(hall, channel_id):
    world = hall.discord
    world.conditions.threads = 3
    async with hall.running():
        await answer(world.slash(world.snowflake(), channel_id, "admin threads", enabled=True))
        for _ in range(5):
            await answer(world.slash(world.snowflake(), channel_id, "play", computer="easy"))
        await until(lambda: len(places_of_tables(hall)) == 5)
    assert len(set(places_of_tables(hall)) - {channel_id}) == 3
    assert statuses(hall, Route.THREAD) == [200] * 3


async def test_a_refused_thread_does_not_cost_the_next_one(hall, channel):
    with pytest.raises(discord.HTTPException) as refusal:
        await start_thread(channel, "x" * 101)
    assert refusal.value.code == 50035
    # The fixture would hold the bad name against the bot.
    hall.calls.clear()
    assert await start_thread(channel, "Next") in hall.discord.server_of


async def test_threads_are_started_again_once_the_limit_has_ended(hall, channel, monkeypatch):
    monkeypatch.setattr(long_limits, "SECONDS_WORTH_WAITING", 0)
    hall.discord.conditions.threads, hall.discord.conditions.thread_seconds = 1, 2
    await start_thread(channel, "First")
    with pytest.raises(discord.RateLimited) as limit:
        await start_thread(channel, "Too soon")
    await asyncio.sleep(limit.value.retry_after + 0.01)
    await start_thread(channel, "Second")
    assert statuses(hall, Route.THREAD) == [200, 200]


async def test_a_short_limit_is_waited_out(hall, channel):
    hall.discord.conditions.threads, hall.discord.conditions.thread_seconds = 1, 0.5
    made = {await start_thread(channel, name) for name in ("First", "Second")}
    assert made == hall.discord.server_of.keys() - {channel.id}


@pytest.mark.parametrize(("room", "status"), [(0, 429), (1, 200)])
async def test_a_long_limit_on_a_token_moves_the_table_to_its_channel_and_pings_for_the_hand(
    hall, room, status
):
    (party,) = await hall.seat(0)
    world, table = hall.discord, party.seeded.table
    (first, code), (second, _) = party.seeded.ending[:2]
    assert first != second
    waiting, board = party.people[second], world.messages[party.seeded.message_id]

    def is_pinged():
        return any(
            f"<@{waiting}>" in call.json.get("content", "") for call in hall.calls if call.route is Route.SEND
        )

    async with hall.running():
        await party.open_hands()
        # This press lends one token to both the table and the hand.
        press = world.press(waiting, board, f"{HAND}{table.id}")
        await answer(press)
        world.limits.limit_token(press.token, room, seconds=600)
        hall.calls.clear()
        assert await party.move(party.people[first], code)
        await until(lambda: is_pinged() and world.messages[board.id] != board)
        turn = await answer(world.slash(waiting, table.channel_id, "hand"))
    assert turn.buttons("ch:move:")
    assert [call.status for call in hall.calls if press.token in call.path] == [status]
