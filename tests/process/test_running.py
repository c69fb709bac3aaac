"""Starting, stopping and looking after a live bot."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from benchmarks.crowd.party import MOVE
from benchmarks.crowd.process import until
from benchmarks.crowd.witness import steps_of
from benchmarks.databases import query
from benchmarks.loopback.world import BOT_ID, BOT_TOKEN
from tests.process.hall import answer, make_a_move, mover
from tests.process.test_refusals import assert_one_line


@pytest.mark.sqlite
async def test_sigterm_finishes_a_press_in_flight(hall):
    (party,) = await hall.seat(1)
    ((seat, code),) = party.seeded.ending
    async with hall.running() as bot:
        await party.open_hands()
        with closing(sqlite3.connect(hall.database, timeout=60)) as obstacle:
            obstacle.execute("BEGIN IMMEDIATE")
            moving = asyncio.create_task(party.move(party.people[seat], code))
            await until(lambda: any(step.path == code for step in party.witness.pressed))
            # Events come in order, so once a later one is answered, the press is waiting for the database.
            await answer(hall.discord.slash(1, party.seeded.table.channel_id, "help"))
            bot.child.terminate()
            await until(lambda: "Finishing" in bot.stderr)
            assert not moving.done()
        assert await bot.exit_code() == 0
        assert await moving
    async with hall.stored() as sessions:
        table = await sessions.tables.get(party.seeded.table.id)
    assert not table.live
    assert party.witness.confirmed == steps_of(table)[-1:]


async def test_run_prints_the_invite_link_and_registers_commands_only_when_they_changed(hall):
    async def registrations_at_a_start():
        before = len(hall.calls)
        async with hall.running() as bot:
            assert re.search(rf"https://discord\.com/oauth2/authorize\?client_id={BOT_ID}&", bot.stdout)
        return sum(call.method == "PUT" for call in hall.calls[before:])

    assert await registrations_at_a_start() == 1
    assert await registrations_at_a_start() == 0
    query(hall.database, """UPDATE facts SET value = '"those of another release"' WHERE name = 'commands'""")
    assert await registrations_at_a_start() == 1


@pytest.mark.sqlite
async def test_the_operators_commands_work_beside_a_live_bot_and_a_second_bot_is_refused(hall):
    (party,) = await hall.seat(0)
    async with hall.running() as bot:
        await make_a_move(party)
        second, doctor, backup = await asyncio.gather(
            hall.command("run"), hall.command("doctor"), hall.command("backup", "saved.db")
        )
        assert_one_line(second, "Another Cardhall process")
        assert doctor[0] == 0
        assert [line.split()[0] for line in doctor[1].splitlines()] == ["ok"] * 4
        assert backup[0] == 0
        assert query(hall.folder / "saved.db", "SELECT code FROM moves") == [
            (party.witness.confirmed[0].path,)
        ]
        await until(lambda: list(hall.folder.glob("*.alive")))
        assert await hall.command("health") == (0, "The bot is serving.\n", "")
        await make_a_move(party)
        bot.child.terminate()
        assert await bot.exit_code() == 0
    assert_one_line(await hall.command("health"), "not running")


@pytest.mark.sqlite
async def test_the_doctor_names_a_refused_token_and_creates_nothing(hall):
    code, stdout, _ = await hall.command("doctor", DISCORD_TOKEN="a.wrong.token")
    assert code != 0
    assert "FIX  token" in stdout
    assert not hall.database.exists()


@pytest.mark.sqlite
async def test_a_name_that_the_output_cannot_encode_stops_no_command(hall):
    code, stdout, _ = await hall.command("doctor", CARDHALL_DATABASE="карты.db", PYTHONIOENCODING="cp1252")
    assert code == 0
    assert "?????.db will be created" in stdout


async def test_a_process_serves_its_own_shard_and_leaves_the_tables_of_another_alone(hall):
    parties = [*await hall.seat(0, 0, 0), *await hall.seat(0)]
    shard_of = {party: (party.seeded.table.server_id >> 22) % 2 for party in parties}
    ours = parties[0]
    assert len(set(shard_of.values())) > 1
    async with hall.running(CARDHALL_SHARD_COUNT="2", CARDHALL_SHARD_IDS=str(shard_of[ours])):
        await until(lambda: list(hall.folder.glob("*.alive")))
        await make_a_move(ours)
        assert list(hall.discord.gateway.sessions) == [(shard_of[ours], 2)]
    assert query(hall.database, "SELECT DISTINCT status FROM tables") == [("playing",)]
    assert query(hall.database, "SELECT DISTINCT removed_at FROM servers") == [(None,)]


async def test_a_lost_gateway_is_resumed_with_the_press_that_was_missed(hall):
    (party,) = await hall.seat(0)
    async with hall.running():
        user_id = await mover(party)
        (session,) = hall.discord.gateway.sessions.values()
        hall.discord.gateway.cut()
        assert await party.move(user_id)
        await make_a_move(party)
        assert list(hall.discord.gateway.sessions.values()) == [session]
        assert session.resumes == 1


async def test_the_debug_log_holds_no_token_and_no_hand(hall):
    (party,) = await hall.seat(0)
    hands = []
    hall.discord.on_shown.append(lambda message: message.viewer and hands.append(message))
    async with hall.running(CARDHALL_LOG_LEVEL="DEBUG") as bot:
        await make_a_move(party)
        await mover(party)
        # Failures are what gets logged: a refresh through a token that has died, and an answer too late.
        for interaction in hall.discord.interactions.values():
            interaction.expires_at = float("inf") if interaction.acknowledged_at is None else 0
        tokens = list(hall.discord.interactions)
        late = hall.discord.slash(party.people[0], party.seeded.table.channel_id, "hand")
        late.sent_at = float("-inf")
        await until(lambda: "Could not" in bot.stderr)
        await make_a_move(party)
        bot.child.terminate()
        assert await bot.exit_code() == 0
    log = bot.stdout + bot.stderr
    held = {button for hand in hands for button in hand.buttons("ch:queue:")}
    offers = {button for hand in hands for button in hand.buttons(MOVE)}
    assert held and offers
    secrets = [BOT_TOKEN, *(token[:30] for token in (*tokens, late.token)), *held, *offers]
    assert [secret for secret in secrets if secret in log] == []
