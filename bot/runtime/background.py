"""The lowest rank on the event loop and the database, for work that nobody is waiting for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.runtime.clock import Clock, Stopwatch
from bot.runtime.fair_queue import FairQueue

LONGEST_REST = 1


class Background:
    """Runs one piece at a time, and rests for as long as it took. So a busy loop or database slows it.

    Keep a piece short. A call to Discord goes outside it, in a `Lane` that is `background`.
    """

    def __init__(self, stopwatch: Clock | None = None) -> None:
        self._stopwatch = stopwatch or Stopwatch()
        self._queue = FairQueue(1)
        self._rested_at = 0.0

    @asynccontextmanager
    async def turn(self, server_id: int) -> AsyncIterator[None]:
        now = self._stopwatch.now
        async with self._queue.turn(server_id):
            if (rest := self._rested_at - now()) > 0:
                await self._stopwatch.sleep(rest)
            began = now()
            yield
            self._rested_at = now() + min(now() - began, LONGEST_REST)
