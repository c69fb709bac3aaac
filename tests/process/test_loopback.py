"""The stand-in refuses what Discord refuses, or the figures that are measured on it would flatter."""

import aiohttp
import pytest

from benchmarks.crowd.party import REMATCH
from benchmarks.crowd.process import until
from benchmarks.crowd.witness import Findings, Step, gist, steps_of
from benchmarks.loopback.world import BOT_TOKEN, Message
from bot.sessions.tables import turns
from bot.ui.delivery.requests.painter import assemble
from bot.ui.screens.playing.table import table_screen
from tests.process.hall import make_a_move

HELLO = {"flags": 1 << 15, "components": [{"type": 10, "content": "Hello"}]}


@pytest.fixture
async def post(hall):
    async def post(path, body=HELLO):
        async with client.post(hall.discord.api + path, json=body) as response:
            return response.status, await response.json(content_type=None) or {}, response.headers

    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {BOT_TOKEN}"}) as client:
        yield post


@pytest.fixture
def channel(hall):
    return hall.discord.add_channel(hall.discord.add_server())


async def test_a_channel_takes_five_messages_in_its_window(hall, post, channel):
    hall.discord.conditions.channel_requests, hall.discord.conditions.channel_seconds = 5, 3600
    answers = [await post(f"/channels/{channel}/messages") for _ in range(6)]
    assert [status for status, _, _ in answers] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, _, headers in answers] == list("432100")
    assert answers[-1][1]["global"] is False


async def test_the_global_limit_spares_interactions(hall, post, channel):
    hall.discord.conditions.requests_a_second = 0
    status, body, _ = await post(f"/channels/{channel}/messages")
    assert (status, body["global"]) == (429, True)
    asked = hall.discord.slash(1, channel, "help")
    assert (await post(f"/interactions/{asked.id}/{asked.token}/callback", {"type": 5}))[0] == 204


async def test_an_interaction_is_acknowledged_once_and_in_time_and_its_token_runs_out(hall, post, channel):
    prompt, late = hall.discord.slash(1, channel, "help"), hall.discord.slash(1, channel, "help")
    late.sent_at -= hall.discord.conditions.seconds_to_acknowledge
    answers = [
        await post(f"/interactions/{i.id}/{i.token}/callback", {"type": 5}) for i in (prompt, prompt, late)
    ]
    assert [body.get("code") for _, body, _ in answers] == [None, 40060, 10062]
    prompt.expires_at -= 15 * 60
    assert (await post(f"/webhooks/1/{prompt.token}"))[1]["code"] == 50027


async def test_the_witness_notices_a_move_that_was_shown_and_not_stored(hall):
    (party,) = await hall.seat(0)
    table, (seat, code) = party.seeded.table, party.seeded.ending[0]
    step = Step(table.id, party.people[seat], 0, code)
    party.witness.confirmed.append(step)
    frame = assemble(table_screen(turns.play(table, seat, code, 0), float)).view.to_components()
    hall.discord.show(Message(party.seeded.message_id, table.channel_id, components=frame))
    findings = Findings()
    async with hall.stored() as sessions:
        await party.witness.testify(sessions, findings)
    assert (findings.lost, findings.tables_ahead_of_the_database) == ([step], [table.id])


@pytest.mark.parametrize("picture", [b"picture", None])
async def test_the_witness_knows_the_last_frame_with_its_picture_or_without(hall, picture):
    (party,) = await hall.seat(1)
    before, (seat, code) = party.seeded.table, party.seeded.ending[0]
    findings = Findings()
    async with hall.stored() as sessions:
        table = await sessions.tables.save(before, turns.play(before, seat, code, 0))
        party.witness.pressed[steps_of(table)[-1]] = 1
        frame = assemble(table_screen(table, float), picture).view.to_components()
        hall.discord.show(Message(party.seeded.message_id, table.channel_id, components=frame))
        await party.witness.testify(sessions, findings)
    assert [delivery.shown_at is not None for delivery in findings.deliveries] == [True]


async def test_one_frame_does_not_show_two_moves_whose_positions_read_alike(hall):
    party = (await hall.seat(0, 0, 0, 0))[-1]
    tables = [party.seeded.table]
    for seat, code in party.seeded.ending[:-1]:
        tables.append(turns.play(tables[-1], seat, code, 0))
    frames = [assemble(table_screen(table, float), b"picture").view.to_components() for table in tables]
    shown = [Message(party.seeded.message_id, tables[0].channel_id, components=frame) for frame in frames]
    readings = [gist(message.text + message.alt) for message in shown]
    twin = next(number for number in range(2, len(tables)) if readings[number] == readings[number - 1])
    party.witness.pressed |= dict.fromkeys(steps_of(tables[twin]), 1)
    hall.discord.show(shown[twin - 1])
    findings = Findings()
    async with hall.stored() as sessions:
        await sessions.tables.save(tables[0], tables[twin])
        await party.witness.testify(sessions, findings)
    assert [delivery.shown_at is not None for delivery in findings.deliveries[-2:]] == [True, False]


@pytest.mark.parametrize("seats", [2, 6])
async def test_the_crowd_plays_on_at_a_rematch(hall, seats):
    (party,) = await hall.seat(1, seats=seats)
    seat, code = party.seeded.ending[0]
    async with hall.running():
        await party.open_hands()
        assert await party.move(party.people[seat], code)
        await until(lambda: party.offered(REMATCH))
        await party.take_turn()
        await make_a_move(party)
    assert party.witness.confirmed[-1].table_id == party.seeded.table.id + 1
    assert all(map(party.hand, party.people))
