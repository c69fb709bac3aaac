"""Works reviews out in the search pool, a short piece at a time, and keeps them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.runtime.allowance import Allowance
from bot.runtime.searching import search_chances
from bot.sessions.feature import Core, Feature
from bot.sessions.playing.search_pool import Priority
from bot.sessions.records import Records
from bot.sessions.reviews import refusals
from bot.storage import reviews
from bot.table import Person, Table
from games.computer.review import Decision, Review, Search, most_work, review, steps_to_judge
from games.core.game import Seat

REVIEWS_IN_A_ROW = 6
SECONDS_TO_EARN_ONE = 5 * 60
REVIEWS_A_WORKER = 3
# Each holds one of the desk's places until it is ready.
MOST_UNDER_WAY = 24
PROGRESS_STEPS = 5

# Hears how many of the steps are done, each at most once, beginning with 0.
Progress = Callable[[int], Awaitable[None]]


class Reviewed(NamedTuple):
    table: Table
    seat: Seat
    review: Review


class Reviews(Feature):
    def __init__(self, core: Core, records: Records) -> None:
        super().__init__(core)
        self._records = records
        self._allowance = Allowance(core.clock.now, REVIEWS_IN_A_ROW, SECONDS_TO_EARN_ONE)
        self._under_way: set[int] = set()
        self._closed = False

    async def stop(self) -> None:
        self.close()

    async def of(self, table_id: int, person: Person, progress: Progress) -> Reviewed:
        """`progress` hears nothing of a review that was ready."""
        table = await self._records.finished_table(table_id, person.server_id, person.user_id)
        seat = table.seat_of(person.user_id)
        if seat is None:
            raise refusals.NotYourGame
        if stored := await reviews.read(self._reader, table_id, person):
            return Reviewed(table, seat, stored)
        self._check_room(person)
        self._under_way.add(person.user_id)
        try:
            found = await self._work_out(table, seat, progress)
            self._allowance.spend(person.user_id)
            async with self._database.transaction(person.server_id) as connection:
                await reviews.write(connection, table_id, person, found)
        finally:
            self._under_way.remove(person.user_id)
        return Reviewed(table, seat, found)

    def close(self) -> None:
        """Reviews that are under way stop at the end of their piece."""
        self._closed = True

    def _check_room(self, person: Person) -> None:
        if not self._core.pool.workers:
            raise refusals.NoReviewsHere
        if person.user_id in self._under_way:
            raise refusals.ReviewUnderWay
        if next_free := self._allowance.next_free(person.user_id):
            raise refusals.TooManyReviews(next_free - self._clock.now())
        if len(self._under_way) >= min(REVIEWS_A_WORKER * self._core.pool.workers, MOST_UNDER_WAY):
            raise refusals.ReviewsBusy

    async def _work_out(self, table: Table, seat: Seat, progress: Progress) -> Review:
        decisions = await self._decisions(table, seat)
        if all(len(decision.legal) == 1 for decision in decisions):
            raise refusals.NothingToReview
        box, total, done, told = table.box, most_work(decisions), 0, -1

        async def in_the_pool(search: Search) -> dict[str, float]:
            nonlocal done, told
            if (steps := PROGRESS_STEPS * done // total) > told:
                told = steps
                await progress(steps)
            done += search.work
            piece = partial(search_chances, box.id, box.version, search)
            found = None if self._closed else await self._core.pool.run(piece, Priority.REVIEW, None)
            if found is None or self._closed:
                raise refusals.NoReviewNow
            return found

        return await review(box, decisions, in_the_pool)

    async def _decisions(self, table: Table, seat: Seat) -> list[Decision]:
        moves, had_stand_in = table.play.moves, table.had_stand_in(seat)
        position, decisions = await self._tables.replays.position(table, 0), []
        for step in steps_to_judge(moves, seat):
            position = await self._tables.replays.play_on(position, moves[len(position.moves) : step])
            decisions.append(Decision.at(position, moves[step], had_stand_in=had_stand_in))
        return decisions
