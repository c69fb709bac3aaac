import asyncio

import pytest

from bot.sessions import refusals
from bot.sessions.playing import search_pool
from bot.sessions.playing.search_pool import Priority, SearchPool
from bot.ui.names import Names
from bot.ui.screens.playing.result import why_unrated
from games.computer.levels import Level
from tests.bot.hall import ANN

MOVE, HINT = Priority.MOVE, Priority.HINT


class HeldPool(SearchPool):
    """Its searches are names, and last until they are let go."""

    def __init__(self, workers):
        super().__init__(workers, 1)
        self.begun, self.let_go, self.asked = [], asyncio.Event(), []

    async def _in_a_process(self, search):
        self.begun.append(search)
        await self.let_go.wait()
        return search

    async def ask(self, *searches):
        self.asked += [asyncio.create_task(self.run(*search)) for search in searches]
        await asyncio.sleep(0)

    async def finish(self):
        self.let_go.set()
        return await asyncio.gather(*self.asked)


async def test_moves_go_before_hints_that_have_waited_longer():
    pool = HeldPool(1)
    await pool.ask(("hint 1", HINT, 1), ("hint 2", HINT, 2), ("move 3", MOVE, 3), ("move 2", MOVE, 2))
    await pool.finish()
    assert pool.begun == ["hint 1", "move 3", "move 2", "hint 2"]


@pytest.mark.parametrize("priority", Priority)
async def test_one_person_leaves_workers_for_the_others(priority):
    pool = HeldPool(2)
    await pool.ask(*[("greedy", priority, 1)] * 9, ("modest", priority, 2))
    assert pool.begun == ["greedy", "modest"]
    assert await pool.finish() == ["greedy"] * 9 + ["modest"]


async def test_a_search_that_gives_up_or_is_cancelled_costs_no_worker(monkeypatch):
    monkeypatch.setitem(search_pool.SECONDS_IN_THE_QUEUE, HINT, 0)
    pool = HeldPool(1)
    await pool.ask(("running", MOVE, 1), ("queued", MOVE, 2))
    assert await pool.run("late", HINT, 3) is None
    while pool.asked:
        pool.asked.pop(0).cancel()
    await pool.ask(("next", MOVE, 1))
    assert await pool.finish() == ["next"]


def searches_fail(hall, monkeypatch, failures):
    answers = iter([None] * failures)

    async def run(search, priority, user_id):
        return next(answers, "1")

    hall.sessions.computers.pool.workers = 1
    monkeypatch.setattr(hall.sessions.computers.pool, "run", run)


async def test_a_hint_that_cannot_be_searched_is_refused_and_costs_nothing(hall, monkeypatch):
    table_id = await hall.start(ANN, computers=1)
    searches_fail(hall, monkeypatch, 1)
    with pytest.raises(refusals.NoHintNow):
        await hall.play.hint(table_id, ANN, 0)
    assert not (await hall.get(table_id)).hinted
    assert await hall.play.hint(table_id, ANN, 0) == "1"
    assert (await hall.get(table_id)).hinted


@pytest.mark.parametrize(("failures", "ladder"), [(0, "hard"), (2, "normal")])
async def test_a_ladder_credits_the_level_that_played(hall, monkeypatch, failures, ladder):
    searches_fail(hall, monkeypatch, failures)
    table_id = await hall.start(ANN, computer=Level.HARD)
    await hall.turns(table_id, 3, {ANN: 9})
    hall.sessions.tables.unload()
    table = await hall.finish(table_id, {ANN: 9})
    assert await hall.query("SELECT DISTINCT ladder, wins FROM standings") == [(ladder, 1)]
    assert await hall.query("SELECT level FROM results WHERE level IS NOT NULL") == [(ladder,)]
    assert ("against normal, which made 2 moves" in why_unrated(table, Names(table))) == bool(failures)
