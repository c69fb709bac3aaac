import asyncio
import multiprocessing

import pytest

from bot.sessions.playing import computers, search_pool
from bot.sessions.playing.computers import Computers
from games.computer.levels import Level
from games.core.playthrough import Playthrough
from games.registry import GAMES
from tests.bot.hall import ANN, BOB, CY
from tests.bot.stuck_search import search_for_ever


@pytest.fixture
def levels_used_here(monkeypatch):
    """Workers have their own copy of `choose`, so this sees only what the bot's process chose."""
    used, choose = [], computers.choose
    monkeypatch.setattr(
        computers, "choose", lambda box, level, *rest: used.append(level) or choose(box, level, *rest)
    )
    return used


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(search_pool, "SECONDS_TO_START_A_WORKER", 60)
    monkeypatch.setitem(search_pool.SECONDS_IN_THE_QUEUE, search_pool.Priority.MOVE, 60)


def deal(game="havoc"):
    return Playthrough.deal(GAMES[game], GAMES[game].options(), 2, bytes(32))


async def test_every_game_can_be_searched_in_the_pool(patient, levels_used_here):
    pool = Computers(1, 0.01)
    for game in GAMES:
        assert await pool.move(deal(game), 0, Level.HARD) in deal(game).legal(0)
    pool.close()
    assert levels_used_here == []


async def test_hard_waits_its_turn_when_the_pool_is_busy(patient, levels_used_here):
    pool = Computers(1, 0.01)
    await asyncio.gather(*(pool.move(deal(), 0, Level.HARD) for _ in range(5)))
    pool.close()
    assert levels_used_here == []


async def test_normal_moves_when_the_pool_is_slow(monkeypatch, levels_used_here):
    monkeypatch.setattr(search_pool, "SECONDS_TO_START_A_WORKER", 0)
    pool = Computers(1, 0.0001)
    assert await pool.move(deal(), 0, Level.HARD) in deal().legal(0)
    pool.close()
    assert levels_used_here == [Level.NORMAL]


async def test_with_twenty_tables_searching_a_press_does_not_wait_and_a_killed_worker_stalls_none(
    hall, patient, monkeypatch
):
    hall.settings.tables_per_person, hall.settings.tables_per_channel = 99, 99
    searching = [await hall.start(ANN, game="havoc", computer=Level.HARD) for _ in range(20)]
    elsewhere = await hall.start(BOB, CY)
    monkeypatch.setattr(computers, "search_move", search_for_ever)
    monkeypatch.setitem(search_pool.SECONDS_IN_THE_QUEUE, search_pool.Priority.MOVE, 0)
    hall.sessions.computers.pool.workers = 1
    others = set(multiprocessing.active_children())
    for table_id in searching:
        table = await hall.get(table_id)
        (seat,) = table.awaited
        await hall.play.step(table_id, ANN, 0, (next(iter(table.play.legal(seat))),))
    hall.clock.ring_next(hall.clock.now())
    while not set(multiprocessing.active_children()) - others:
        await asyncio.sleep(0.01)

    await hall.play.step(elsewhere, await hall.on_turn(elsewhere), 0, ("7",))
    assert not all([(await hall.get(table_id)).awaited for table_id in searching])

    (worker,) = set(multiprocessing.active_children()) - others
    worker.kill()
    await hall.wait()
    assert [await hall.on_turn(table_id) for table_id in searching] == [ANN] * 20


async def test_a_search_that_ends_after_the_position_has_changed_is_dropped(hall, monkeypatch):
    table_id = await hall.start(ANN, computers=1)
    thinking, done = asyncio.Event(), asyncio.Event()

    async def slow_move(play, seat, level):
        thinking.set()
        await done.wait()
        return "9"

    await hall.move(table_id)
    monkeypatch.setattr(hall.sessions.computers, "move", slow_move)
    ending_the_turn = asyncio.create_task(hall.move(table_id))
    await thinking.wait()
    resigned = await hall.play.leave(table_id, ANN)
    done.set()
    await ending_the_turn
    assert await hall.get(table_id) == resigned
