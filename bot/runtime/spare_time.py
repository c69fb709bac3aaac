"""Makes work that can wait give way to all the rest."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.runtime.clock import Stopwatch

# A turn of the event loop that takes longer than this has had others waiting.
SECONDS_OF_A_BUSY_TURN = 0.015
LONGEST_REST = 0.25


class SpareTime:
    """Lets one waiter through a turn of the event loop, and fewer when it is busy. Servers take turns."""

    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._stopwatch = Stopwatch()
        self._turnstile = asyncio.Lock()
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def wait(self, server_id: int) -> None:
        async with self._queues.setdefault(server_id, asyncio.Lock()), self._turnstile:
            began = self._stopwatch.now()
            await asyncio.sleep(0)
            turn = self._stopwatch.now() - began
            if self._is_busy():
                await self._stopwatch.sleep(LONGEST_REST)
            elif turn > SECONDS_OF_A_BUSY_TURN:
                await self._stopwatch.sleep(min(turn, LONGEST_REST))
