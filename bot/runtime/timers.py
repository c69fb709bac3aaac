"""Rings stored timers, which run in wall time and so fall due even while the bot is down."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot.runtime.alarms import EARLY
from bot.runtime.clock import Clock
from bot.runtime.jobs import Jobs
from bot.storage import timers
from bot.storage.engine.database import CannotSave, Database
from bot.storage.timers import Timer

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 30

Handler = Callable[[Timer], Awaitable[None]]


class Timers:
    """A timer is spent only after its handler has returned, so a handler must bear being run twice.

    Store one with `storage.timers.write`, in the transaction that gives cause for it, and then `watch` it.
    """

    def __init__(self, database: Database, clock: Clock, handlers: Mapping[str, Handler]) -> None:
        self.ringing = Jobs(self._ring, clock)
        self._database = database
        self._clock = clock
        self.handlers = dict(handlers)
        self._is_ours: Callable[[int], bool] | None = None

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
            while (due := await timers.due_time(self._database.reader, timer)) is not None:
                if due > self._clock.now() + EARLY:
                    self.ringing.request_later(timer, due - self._clock.now())
                    return
                await self.handlers[timer.kind](timer)
                await timers.spend(self._database.writer, timer, due)
        except Exception as error:
            if not isinstance(error, CannotSave):
                log.exception("The timer %s of server %d failed", timer.kind, timer.server_id)
            self.ringing.request_later(timer, SECONDS_BETWEEN_TRIES)
