import asyncio

import pytest

from bot.sessions.reviews import refusals
from bot.table import Person
from tests.bot.hall import SERVER


async def test_however_many_workers_there_are_the_25th_review_waits_for_one_to_end(hall, monkeypatch):
    """Nine workers would have room for 27."""
    pool, working, begun = hall.sessions.computers.pool, asyncio.Event(), asyncio.Queue()
    seats = []
    for first in range(200, 225, 5):
        people = [Person(SERVER, first + number, f"Player {first + number}") for number in range(5)]
        table = await hall.played(dict.fromkeys(people, 0))
        seats += [(table.id, person) for person in people]
    *admitted, last = seats

    async def search_when_allowed(search, priority, user_id):
        await working.wait()
        return search()

    async def not_to_begin(steps):
        raise AssertionError("a 25th review has begun")

    monkeypatch.setattr(pool, "workers", 9)
    monkeypatch.setattr(pool, "run", search_when_allowed)
    async with asyncio.timeout(60), asyncio.TaskGroup() as under_way:
        for seat in admitted:
            under_way.create_task(hall.sessions.reviews.of(*seat, begun.put))
            await begun.get()
        with pytest.raises(refusals.ReviewsBusy):
            await hall.sessions.reviews.of(*last, not_to_begin)
        working.set()
    assert (await hall.sessions.reviews.of(*last, begun.put)).review.chances
