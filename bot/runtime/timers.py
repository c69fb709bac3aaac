"""Rings stored timers, which run in wall time and so fall due even while the bot is down."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping

from bot.runtime.alarms import EARLY
from bot.runtime.clock import Clock
from bot.runtime.fair_queue import FairQueue
from bot.runtime.jobs import Jobs
from bot.storage import timers
from bot.storage.engine.database import CannotSave, Database
from bot.storage.tables.damage import BadRows, require
from bot.storage.timers import Timer

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 30
AT_ONCE_OF_A_KIND = 8

Handler = Callable[[Timer], Awaitable[None]]


class Timers:
    """A timer is spent only after its handler has returned, so a handler must bear being run twice.

    Store one with `storage.timers.write`, in the transaction that gives cause for it, and then `watch` it.
    Each kind has its own queue, so a midnight's thousands hold up no event.
    """

    def __init__(self, database: Database, clock: Clock, handlers: Mapping[str, Handler]) -> None:
        self.ringing = Jobs(self._ring, clock)
        self._database = database
        self._clock = clock
        self.handlers = dict(handlers)
        self._is_ours: Callable[[int], bool] | None = None
        self._queues: defaultdict[str, FairQueue] = defaultdict(lambda: FairQueue(AT_ONCE_OF_A_KIND))
        self._damaged: set[Timer] = set()

    async def start(self, is_ours: Callable[[int], bool] = lambda server_id: True) -> None:
        self._is_ours = is_ours
        await self.look_again()

    async def stop(self) -> None:
        await self.ringing.close(0)

    async def look_again(self) -> None:
        """For timers that another process may have stored. Before the start, it does nothing."""
        if self._is_ours:
            for timer in await timers.every_one(self._database.reader):
                self.watch(timer)

    def watch(self, timer: Timer) -> None:
        if self._is_ours is None or self._is_ours(timer.server_id):
            self.ringing.request(timer)

    async def _ring(self, timer: Timer) -> None:
        try:
            async with self._queues[timer.kind].turn(timer.server_id):
                await self._ring_while_due(timer)
        except BadRows as part:
            if timer not in self._damaged:
                log.error("%r cannot be rung because of its %s. Its row is kept", timer, part)
                self._damaged.add(timer)
        except Exception as error:
            if not isinstance(error, CannotSave):
                log.exception("The timer %s of server %d failed", timer.kind, timer.server_id)
            self.ringing.request_later(timer, SECONDS_BETWEEN_TRIES)

    async def _ring_while_due(self, timer: Timer) -> None:
        while (due := await timers.due_time(self._database.reader, timer)) is not None:
            require(timer.kind in self.handlers, "kind")
            if due > self._clock.now() + EARLY:
                self.ringing.request_later(timer, due - self._clock.now())
                return
            await self.handlers[timer.kind](timer)
            await timers.spend(self._database.writer, timer, due)
