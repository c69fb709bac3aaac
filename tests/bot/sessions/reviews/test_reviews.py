import asyncio

import pytest

from bot.sessions import refusals as table_refusals
from bot.sessions.playing.search_pool import Priority
from bot.sessions.reviews import refusals
from bot.sessions.reviews.reviews import REVIEWS_IN_A_ROW, SECONDS_TO_EARN_ONE
from bot.table import Person
from tests.bot.hall import ANN, BOB, CY, DEE


class Workers:
    """Runs the pool's searches in this process, where Tally is known."""

    def __init__(self, pool):
        self.searches, self.working, self.broken = [], asyncio.Event(), False
        self.working.set()
        pool.workers, pool._in_a_process = 1, self.run

    async def run(self, search):
        self.searches.append(search)
        await self.working.wait()
        return None if self.broken else search()


@pytest.fixture
def workers(hall):
    return Workers(hall.sessions.computers.pool)


async def review(hall, table_id, person, heard=None):
    async def progress(steps):
        if heard is not None:
            heard.append(steps)

    return (await hall.sessions.reviews.of(table_id, person, progress)).review


async def held(hall, workers, table_id, person):
    """A review that has begun, and goes no further until the workers do."""
    workers.working.clear()
    heard = []
    task = asyncio.create_task(review(hall, table_id, person, heard))
    while not (heard or task.done()):
        await asyncio.sleep(0.001)
    return task


async def test_a_review_shows_progress_and_is_not_worked_out_twice(hall, workers):
    table, heard = await hall.played({ANN: 0, BOB: 1}), []
    first = await review(hall, table.id, ANN, heard)
    assert [mistake.played for mistake in first.mistakes] == ["0", "0", "0"]
    assert heard[:2] == [0, 1]
    await hall.restart()
    assert await review(hall, table.id, ANN) == first


async def test_only_someone_who_played_has_a_review_and_only_once_it_is_over(hall, workers):
    table_id = await hall.start(ANN, BOB)
    with pytest.raises(table_refusals.NotFinished):
        await review(hall, table_id, ANN)
    await hall.finish(table_id)
    with pytest.raises(refusals.NotYourGame):
        await review(hall, table_id, CY)
    with pytest.raises(table_refusals.NoSuchTable):
        await review(hall, table_id, Person(2, ANN.user_id, "Ann"))


async def test_a_game_with_no_choices_has_no_review(hall, workers):
    table_id = await hall.start(ANN, BOB)
    await hall.play.leave(table_id, ANN)
    with pytest.raises(refusals.NothingToReview):
        await review(hall, table_id, ANN)


async def test_with_no_pool_there_is_no_review(hall):
    with pytest.raises(refusals.NoReviewsHere):
        await review(hall, (await hall.played({ANN: 0, BOB: 1})).id, ANN)


async def test_a_failed_review_costs_nothing_and_can_be_asked_for_again(hall, workers):
    table = await hall.played({ANN: 0, BOB: 1})
    workers.broken = True
    for _ in range(REVIEWS_IN_A_ROW):
        with pytest.raises(refusals.NoReviewNow):
            await review(hall, table.id, ANN)
    workers.broken = False
    assert (await review(hall, table.id, ANN)).mistakes


async def test_new_reviews_are_limited_for_each_person(hall, workers):
    *tables, last = [await hall.played({ANN: 0, BOB: 1}) for _ in range(REVIEWS_IN_A_ROW + 1)]
    for table in tables:
        await review(hall, table.id, ANN)
    with pytest.raises(refusals.TooManyReviews, match="in 5 minutes"):
        await review(hall, last.id, ANN)
    assert await review(hall, tables[0].id, ANN)
    assert await review(hall, last.id, BOB)
    await hall.wait(SECONDS_TO_EARN_ONE)
    assert await review(hall, last.id, ANN)


async def test_a_person_has_one_review_at_a_time_and_a_worker_three(hall, workers):
    table = await hall.played({ANN: 0, BOB: 1, CY: 2, DEE: 3})
    tasks = [await held(hall, workers, table.id, person) for person in (ANN, BOB, CY)]
    with pytest.raises(refusals.ReviewUnderWay):
        await review(hall, table.id, ANN)
    with pytest.raises(refusals.ReviewsBusy):
        await review(hall, table.id, DEE)
    workers.working.set()
    await asyncio.gather(*tasks)
    assert await review(hall, table.id, DEE)


async def test_moves_and_hints_wait_only_for_the_piece_that_has_begun(hall, workers):
    table, pool = await hall.played({ANN: 0, BOB: 1}), hall.sessions.computers.pool
    tasks = [await held(hall, workers, table.id, person) for person in (ANN, BOB)]
    tasks += [
        asyncio.create_task(pool.run(*each, 7)) for each in ((str, Priority.HINT), (int, Priority.MOVE))
    ]
    await asyncio.sleep(0)
    workers.working.set()
    await asyncio.gather(*tasks)
    assert workers.searches[1:3] == [int, str]


async def test_stopping_the_bot_ends_a_review(hall, workers):
    task = await held(hall, workers, (await hall.played({ANN: 0, BOB: 1})).id, ANN)
    await hall.sessions.wind_down()
    workers.working.set()
    with pytest.raises(refusals.NoReviewNow):
        await task
    assert len(workers.searches) == 1


async def test_reviews_are_erased_with_their_person_and_their_server(hall, workers):
    table = await hall.played({ANN: 0, BOB: 1, CY: 2})
    for person in (ANN, BOB):
        await review(hall, table.id, person)
    unfinished = await held(hall, workers, table.id, CY)
    for person in (ANN, CY):
        await hall.sessions.privacy.forget(person.user_id)
    workers.working.set()
    await unfinished
    assert await hall.query("SELECT user_id FROM reviews") == [(BOB.user_id,)]
    await hall.sessions.privacy.erase_server(BOB.server_id)
    assert await hall.query("SELECT user_id FROM reviews") == []


async def test_a_damaged_review_is_worked_out_again(hall, workers):
    table = await hall.played({ANN: 0, BOB: 1})
    first = await review(hall, table.id, ANN)
    await hall.sessions.database.writer.execute("UPDATE reviews SET findings = '{'")
    assert await review(hall, table.id, ANN) == first


async def test_a_real_worker_judges_every_move(hall):
    table = await hall.finish(await hall.start(ANN, BOB, game="conquest"))
    hall.sessions.computers.pool.workers = 1
    found = await review(hall, table.id, ANN)
    assert len(found.chances) == table.play.decision(table.seat_of(ANN.user_id))
