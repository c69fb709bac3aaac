"""What release 5084870 stored and showed, after the upgrade and, with --postgres, after `transfer`."""

import asyncio

import pytest

from benchmarks.crowd.process import DATABASE, until
from benchmarks.databases import query
from benchmarks.loopback.world import Message
from tests import released
from tests.released.evening import MOVE, answer, play, readings

EVENING = released.what_it_showed()
LOBBY = 12


@pytest.fixture
async def moved_in(hall):
    released.restore(hall.folder / DATABASE)
    if hall.database_url:
        code, stdout, stderr = await hall.command("transfer")
        assert (code, stderr) == (0, "")
        assert "1 server, 12 tables" in stdout
    return hall


def show_the_old_messages(discord):
    server_id = EVENING["server"]
    for message_id, channel_id, viewer, flags, buttons in EVENING["messages"]:
        discord.server_of[channel_id] = server_id
        components = [{"type": 2, "style": 2, "label": "Old", "custom_id": each} for each in buttons]
        row = [{"type": 1, "components": components}] if components else []
        discord.show(Message(message_id, channel_id, viewer, flags, row))
    discord.channels_in[server_id] = list(discord.server_of)
    while discord.snowflake() < max(discord.messages):
        pass


async def test_it_reads_as_it_did_to_the_release(moved_in):
    async with moved_in.stored() as sessions:
        assert await readings(sessions, EVENING["server"], EVENING["tables"]) == EVENING["readings"]


async def test_its_tables_play_to_their_ends_from_their_old_buttons(moved_in):
    hall, discord = moved_in, moved_in.discord
    discord.conditions.requests_a_second = 10_000
    show_the_old_messages(discord)
    old = list(discord.messages.values())
    hands = [[hand for hand in old if hand.viewer and hand.channel_id == each] for each in discord.server_of]
    (lobby,) = (message for message in old if message.buttons("ch:join:"))

    async def play_out(table):
        hand = next(hand for hand in table if hand.buttons(MOVE))
        shown = await answer(discord.press(hand.viewer, hand, hand.buttons(MOVE)[0]))
        assert shown.id == hand.id and "❗" not in shown.text
        return await play(discord, table)

    unhurried = {"CARDHALL_PRESSES_PER_SECOND": "1000", "CARDHALL_REQUESTS_PER_SECOND": "1000"}
    async with hall.running(CARDHALL_COMPUTER_PAUSE="0", **unhurried):
        assert await asyncio.gather(*map(play_out, filter(None, hands))) == [True] * 6
        discord.press(7, lobby, lobby.buttons("ch:join:")[0])
        await until(
            lambda: query(hall.database, f"SELECT count(*) FROM seats WHERE table_id = {LOBBY}") == [(2,)]
        )
    results = "SELECT table_id, count(*) FROM results GROUP BY table_id ORDER BY table_id"
    assert query(hall.database, results) == [(table_id, 2) for table_id in range(1, LOBBY)]
