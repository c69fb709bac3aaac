"""The daily: one deal a day for each server, and one attempt at it for each person."""

import hmac
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.runtime.timers import Handler
from bot.sessions.daily import challenge, days, scoring, secrecy
from bot.sessions.daily.announcing import Announcing
from bot.sessions.daily.boards import Boards, DailyResult
from bot.sessions.daily.par import Par
from bot.sessions.daily.refusals import AlreadyAttempted, AlreadyShared, DamagedDay, NoResult
from bot.sessions.feature import Core, Feature
from bot.sessions.lobbies import Place, house_rules_allowing
from bot.sessions.tables.specification import Specification
from bot.storage import daily, timers
from bot.storage.daily import Attempt, Day
from bot.storage.engine.database import Connection
from bot.storage.records import results
from bot.storage.timers import Timer
from bot.table import Closure, Person, Player, Status, Table, TurnClock
from games.registry import find_game

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 120


class Daily(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.par = Par(core)
        self.boards = Boards(core, self.par)
        self.announcing = Announcing(core)
        self._damaged: set[tuple[int, int]] = set()

    def timer_handlers(self) -> Mapping[str, Handler]:
        return {days.DAY_END: self.end_day}

    async def table_finished(self, connection: Connection, table: Table, now: float) -> Table:
        return await scoring.record(connection, table, now)

    async def check_may_reveal(self, table: Table, user_id: int | None, *, seed: bool) -> None:
        await secrecy.check_may_see(self._reader, table, user_id, seed=seed)

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        await daily.forget(connection, user_id)

    async def stop(self) -> None:
        await self.par.working.close(0)

    async def table_for(self, person: Person, place: Place) -> Table:
        """Their table of today, in whatever state. The attempt is stored before a card is dealt."""
        await house_rules_allowing(self._database, person, place)
        async with self._database.transaction(person.server_id) as connection:
            day = await days.begin_today(connection, person.server_id, self._clock.now())
            self._check_is_sound(day)
            await self._erasures.check(connection, [person.user_id])
            attempt = await self._attempt(connection, day, person.user_id)
        self._timers.watch(days.end_of(day))
        self.par.want(day)
        box = find_game(day.game)
        player = Player(person.user_id, person.name, host=True, newcomer=await self._is_new(person, day))
        return await self._tables.deal(
            Specification(
                person.server_id,
                place.channel_id,
                box,
                challenge.options_of(box),
                TurnClock.RELAXED,
                challenge.players_with(player, box),
                day.seed,
                origin=attempt.origin,
                rated=False,
                private=True,
            )
        )

    async def result_to_share(self, table_id: int, person: Person, place: Place) -> DailyResult:
        await house_rules_allowing(self._database, person, place)
        table = await self._tables.get(table_id, person.server_id)
        if table.daily and table.status is Status.FINISHED and table.seat_of(person.user_id) is not None:
            result = await self.boards.result(table)
            if result.lead is not None:
                return result
        raise NoResult

    @asynccontextmanager
    async def sharing(self, result: DailyResult, person: Person) -> AsyncIterator[None]:
        """Goes around the post, which is made only once. One that fails does not count."""
        await self._set_shared(result.day, person, True)
        try:
            yield
        except Exception:
            await self._set_shared(result.day, person, False)
            raise

    async def _set_shared(self, day: Day, person: Person, shared: bool) -> None:
        async with self._database.transaction(day.server_id) as connection:
            if attempt := await daily.attempt(connection, day.server_id, day.day, person.user_id):
                if shared and attempt.shared:
                    raise AlreadyShared
                await daily.save_attempt(connection, attempt._replace(shared=shared))

    async def end_day(self, timer: Timer) -> None:
        server_id, day = timer.server_id, timer.subject
        if self._uptime.of(server_id).stopped:
            await self._try_later(timer)
            return
        async with self._database.transaction(server_id) as connection:
            today = await days.today(connection, server_id, self._clock.now())
            if today.day > day + 1:
                # Once this day is closed, nothing else would show that those between were downtime.
                today = await days.begin_today(connection, server_id, self._clock.now())
            await daily.close_day(connection, server_id, day)
        self._timers.watch(days.end_of(today))
        for table_id in await daily.unfinished_tables(self._reader, server_id, day):
            await self._tables.close(table_id, Closure.DAY_OVER)
        if not await self.announcing.announce(server_id):
            await self._try_later(timer)

    async def _try_later(self, timer: Timer) -> None:
        await timers.write(self._database.writer, timer, self._clock.now() + SECONDS_BETWEEN_TRIES)

    def _check_is_sound(self, day: Day) -> None:
        if not day.damage:
            return
        if (which := (day.server_id, day.day)) not in self._damaged:
            log.error("Server %d's daily %d has a damaged %s. Its rows are kept", *which, day.damage)
            self._damaged.add(which)
        raise DamagedDay

    async def _attempt(self, connection: Connection, day: Day, user_id: int) -> Attempt:
        mark = hmac.digest(day.seed, str(user_id).encode(), "sha256")[:8]
        attempt = await daily.marked_attempt(connection, day, mark)
        if attempt is None:
            self._core.capacity.check_room()
            number = await daily.count_attempts(connection, day) + 1
            attempt = Attempt(day.server_id, day.day, number, user_id, mark)
            await daily.save_attempt(connection, attempt)
        if attempt.user_id is None:
            raise AlreadyAttempted
        return attempt

    async def _is_new(self, person: Person, day: Day) -> bool:
        reader, who = self._reader, (person.server_id, person.user_id)
        return not (await daily.best_streak(reader, *who) or await results.has_played(reader, *who, day.game))
