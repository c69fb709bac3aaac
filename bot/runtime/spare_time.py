"""Makes work that can wait give way to all the rest."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

# A turn of the event loop that takes longer than this has had others waiting.
SECONDS_OF_A_BUSY_TURN = 0.015
LONGEST_REST = 0.25


class SpareTime:
    """Lets one waiter through in each turn of the event loop, and fewer the busier it is. Servers take turns."""

    def __init__(
        self, is_busy: Callable[[], bool], stopwatch: Callable[[], float] = time.perf_counter
    ) -> None:
        self._is_busy = is_busy
        self._stopwatch = stopwatch
        self._turnstile = asyncio.Lock()
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def wait(self, server_id: int) -> None:
        async with self._queues.setdefault(server_id, asyncio.Lock()), self._turnstile:
            began = self._stopwatch()
            await asyncio.sleep(0)
            turn = self._stopwatch() - began
            if self._is_busy():
                await asyncio.sleep(LONGEST_REST)
            elif turn > SECONDS_OF_A_BUSY_TURN:
                await asyncio.sleep(min(turn, LONGEST_REST))
