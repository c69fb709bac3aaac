"""Real processes that share one PostgreSQL database and one loopback Discord."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import pairwise

import pytest

from benchmarks.crowd.party import MOVE, REMATCH, Party, Tally, Unanswered
from benchmarks.crowd.process import PATIENCE, launched, until
from benchmarks.crowd.seeding import dealt, opened, seed_table
from benchmarks.crowd.witness import Findings
from benchmarks.databases import environment_for, query
from bot.sessions.tables import turns
from bot.table import Status
from games.computer.levels import Level
from games.registry import find_game

pytestmark = pytest.mark.postgres

SERVERS = 6
MOVES_LEFT = 16
SECONDS_BEFORE_PRESSING_AGAIN = 2


def shard_of(party, count):
    return (party.seeded.table.server_id >> 22) % count


def shard_settings(count, *ids):
    return {"CARDHALL_SHARD_COUNT": str(count), "CARDHALL_SHARD_IDS": ",".join(map(str, ids))}


@asynccontextmanager
async def process(hall, count, *ids):
    settings = environment_for(hall.database_url) | shard_settings(count, *ids)
    settings |= {"CARDHALL_COMPUTER_PAUSE": "0.05", "CARDHALL_SEARCH_WORKERS": "0"}
    async with launched(hall.discord, hall.folder, "bot", "run", **settings) as bot:
        yield bot
    assert " ERROR " not in bot.stderr and "Traceback" not in bot.stderr, bot.stderr


def near_the_end(number, rival):
    """A game of Havoc as it was dealt, and a few moves before its end."""
    chance, box = random.Random(number), find_game("havoc")
    positions = [dealt(box, box.options(), chance, rival)]
    while (table := positions[-1]).live:
        seat = table.to_move[0]
        positions.append(turns.play(table, seat, chance.choice(list(table.play.legal(seat))), 0))
    return positions[0], positions[-1 - MOVES_LEFT]


async def seat_everyone(hall):
    """Six servers in a row fall on every pair of a shard of two and a shard of three."""
    servers = [hall.discord.add_server() for _ in range(SERVERS)]
    async with opened(hall.database) as sessions:
        for number, server_id in enumerate(servers):
            for rival in (None, Level.NORMAL):
                channel_id = hall.discord.add_channel(server_id)
                seeded = await seed_table(hall.discord, sessions, channel_id, *near_the_end(number, rival))
                hall.parties[channel_id] = Party(hall.discord, seeded, Tally(), SECONDS_BEFORE_PRESSING_AGAIN)
    return list(hall.parties.values())


async def play(party, moves=None):
    """Until so many more moves have been confirmed, or to the end. Whoever gets no answer tries again."""
    enough = moves and len(party.witness.confirmed) + moves
    while not party.offered(REMATCH) and not (enough and len(party.witness.confirmed) >= enough):
        with suppress(Unanswered):
            if movers := party.offered(MOVE):
                await party.move(movers[0][0])
            else:
                await party.refresh()
        await asyncio.sleep(0.1)


async def all_play(parties, moves=None):
    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*(play(party, moves) for party in parties))


@asynccontextmanager
async def in_the_midst_of_play(parties):
    """Enters as soon as one of them has made a move, while the others' are on their way."""
    playing = [asyncio.create_task(play(party, 1)) for party in parties]
    await asyncio.wait(playing, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
    yield
    await asyncio.wait_for(asyncio.gather(*playing), PATIENCE)


async def connected(hall, *shards):
    sessions = hall.discord.gateway.sessions
    await until(lambda: all(shard in sessions and sessions[shard].outbox for shard in shards))


async def check_the_record(hall, parties, moves_seen):
    findings = Findings()
    async with hall.stored() as sessions:
        for party in parties:
            await party.witness.testify(sessions, findings)
            # Loading plays every stored move by the rules, so one out of turn would be damage.
            table = await sessions.tables.get(party.seeded.table.id)
            assert table.status is Status.FINISHED and not table.play.to_move
            # The seeding wrote once, and each move since has been one write.
            assert table.revision == 1 + len(table.play.moves) - len(party.seeded.table.play.moves)
    assert (findings.lost, findings.tables_ahead_of_the_database) == ([], [])
    assert moves_seen <= stored_moves(hall)
    results = Counter(query(hall.database, "SELECT table_id, seat FROM results"))
    assert results == {(party.seeded.table.id, seat): 1 for party in parties for seat in (0, 1)}
    games = query(hall.database, "SELECT user_id, max(games), min(games) FROM standings GROUP BY user_id")
    assert set(games) == {(user_id, 1, 1) for party in parties for user_id in party.people}


def stored_moves(hall):
    return set(query(hall.database, "SELECT table_id, number, seat, code FROM moves"))


@pytest.mark.long
async def test_play_survives_a_kill_a_restart_of_postgres_and_a_third_shard(hall, postgres):
    parties = await seat_everyone(hall)
    on_shard_0 = [party for party in parties if shard_of(party, 2) == 0]
    async with AsyncExitStack() as running:
        first, second = [await running.enter_async_context(process(hall, 2, shard)) for shard in (0, 1)]
        await connected(hall, (0, 2), (1, 2))
        await all_play(parties, 1)

        async with in_the_midst_of_play([party for party in parties if party not in on_shard_0]):
            await second.kill()
            await all_play(on_shard_0, 1)
            moves_seen = stored_moves(hall)
            # A killed process holds its turn to identify no longer, so this is not measured across a kill.
            identified = hall.discord.gateway.identified_at.copy()
            second = await running.enter_async_context(process(hall, 2, 1))

        async with in_the_midst_of_play(parties):
            await asyncio.to_thread(postgres.stop, crash=True)
            await asyncio.sleep(1)
            await asyncio.to_thread(postgres.start)

        for bot in (first, second):
            bot.child.terminate()
        assert [await first.exit_code(), await second.exit_code()] == [0, 0]
        moves_seen |= stored_moves(hall)
        assert query(hall.database, "SELECT DISTINCT status FROM tables") == [("playing",)]

        for ids in ((0, 2), (1,)):
            await running.enter_async_context(process(hall, 3, *ids))
        await connected(hall, (0, 3), (1, 3), (2, 3))
        await all_play(parties)
    await check_the_record(hall, parties, moves_seen)
    assert [call.method for call in hall.calls if call.path.endswith("/commands")] == ["PUT"]
    for together in (identified, hall.discord.gateway.identified_at[-3:]):
        assert min(later - earlier for earlier, later in pairwise(together)) >= 5


async def test_a_second_claim_on_a_shard_and_another_count_are_refused_in_one_line(hall):
    async with process(hall, 2, 1):
        await connected(hall, (1, 2))
        taken, other_count = await asyncio.gather(
            hall.command("run", **shard_settings(2, 0, 1)), hall.command("run", **shard_settings(3, 2))
        )
    assert taken == (
        1,
        "",
        "cardhall: Another process is running shard 1 on this database. "
        "Give each process its own CARDHALL_SHARD_IDS.\n",
    )
    assert other_count == (
        1,
        "",
        "cardhall: The shard count is 2 for another process on this database, and 3 for this one. "
        "Stop every process before changing CARDHALL_SHARD_COUNT.\n",
    )
    assert len(hall.discord.gateway.identified_at) == 1


async def test_a_process_whose_shard_was_taken_while_it_was_cut_off_stops(hall, postgres):
    async with process(hall, 1, 0) as bot:
        await connected(hall, (0, 1))
        bot.child.send_signal(signal.SIGSTOP)
        await asyncio.to_thread(postgres.stop)
        await asyncio.to_thread(postgres.start)
        async with opened(hall.database):
            bot.child.send_signal(signal.SIGCONT)
            assert await bot.exit_code() == 1
    assert bot.stderr.splitlines()[-1].startswith("cardhall: Another process is running shard 0")


async def test_a_process_that_gets_ready_while_postgres_is_away_takes_up_its_tables_afterwards(
    hall, postgres
):
    (party,) = await hall.seat(0)
    query(hall.database, "UPDATE seats SET user_id = NULL, level = 'easy' WHERE seat = 0")
    query(hall.database, "UPDATE tables SET due = 0")
    assert party.seeded.table.to_move == (0,)
    async with process(hall, 1, 0):
        # discord.py waits two seconds for more servers before it says that it is ready.
        await connected(hall, (0, 1))
        await asyncio.to_thread(postgres.stop)
        await asyncio.sleep(3)
        await asyncio.to_thread(postgres.start)
        await until(lambda: stored_moves(hall))
