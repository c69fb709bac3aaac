import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from bot.sessions.tables import replays
from games.core.playthrough import Played, Playthrough
from tests import tally
from tests.bot.hall import ANN, BOB

MOVES = 2600


@pytest.fixture
async def long_table(hall, monkeypatch):
    """Each seat names 1 and passes, so a position's totals say how far it is."""
    monkeypatch.setattr(tally, "ROUNDS", MOVES)
    table_id = await hall.start(ANN, BOB)
    moves = [Played(number // 2 % 2, "pass" if number % 2 else "1") for number in range(MOVES)]
    async with hall.sessions.tables.locked(table_id) as table:
        return await hall.sessions.tables.save(table, replace(table, playthrough=table.play.after(moves)))


@pytest.fixture
async def moves_by_loop_turn(long_table, monkeypatch):
    counts, turn, play = Counter(), 0, Playthrough.play

    async def count_turns():
        nonlocal turn
        while True:
            turn += 1
            await asyncio.sleep(0)

    monkeypatch.setattr(Playthrough, "play", lambda *arguments: counts.update([turn]) or play(*arguments))
    counting = asyncio.create_task(count_turns())
    yield counts
    counting.cancel()


async def test_a_long_table_loads_in_slices_and_without_the_write_lock(hall, long_table, moves_by_loop_turn):
    hall.sessions.tables.unload()
    loading = asyncio.create_task(hall.get(long_table.id))
    while not moves_by_loop_turn:
        await asyncio.sleep(0)
    async with hall.sessions.database.transaction():
        assert moves_by_loop_turn.total() < MOVES
        assert await loading == long_table
    assert max(moves_by_loop_turn.values()) == replays.MOVES_A_SLICE
    assert (await loading).play.decision(1) == MOVES // 2


async def test_many_spectators_share_one_slice_a_turn(hall, long_table, moves_by_loop_turn):
    steps = range(2000, 2400, 40)
    positions = await asyncio.gather(*(hall.records.position(long_table, step) for step in steps))
    assert [position.state.totals for position in positions] == [(step // 4, step // 4) for step in steps]
    assert max(moves_by_loop_turn.values()) == replays.MOVES_A_SLICE


async def test_a_step_replays_only_from_the_last_checkpoint(hall, long_table, moves_by_loop_turn):
    await hall.records.position(long_table, MOVES - 1)
    for step, replayed in {0: 0, 49: 49, 50: 0, 1234: 34, MOVES - 2: 48, MOVES + 5: 0}.items():
        moves_by_loop_turn.clear()
        assert (await hall.records.position(long_table, step)).moves == long_table.play.moves[:step]
        assert moves_by_loop_turn.total() == replayed
