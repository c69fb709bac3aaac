"""Shares the search processes: the most urgent search goes first, and people take turns."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from enum import IntEnum
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.runtime.workers import worker_pool

log = logging.getLogger(__name__)

Found = TypeVar("Found")

NICENESS = 10
SECONDS_TO_START_A_WORKER = 10
LATE_SEARCHES_BEFORE_RESTART = 3


class Priority(IntEnum):
    """The lowest number goes first. A search is never interrupted, so long work must come in short pieces."""

    MOVE = 1
    HINT = 2
    PLAY_OUT = 5
    PAR = 9
    REVIEW = 10


SECONDS_IN_THE_QUEUE = {
    Priority.MOVE: 10.0,
    Priority.HINT: 3.0,
    Priority.PLAY_OUT: 30.0,
    Priority.PAR: 120.0,
    Priority.REVIEW: 10.0,
}


class SearchPool:
    """`seconds` is how long one search thinks."""

    def __init__(self, workers: int, seconds: float) -> None:
        self.workers = workers
        self._seconds = seconds
        self._processes: ProcessPoolExecutor | None = None
        self._busy = 0
        self._queue: list[tuple[Priority, asyncio.Event]] = []
        self._places: WeakValueDictionary[tuple[Priority, int], asyncio.Lock] = WeakValueDictionary()
        self._late_in_a_row = 0

    async def run(self, search: Callable[[], Found], priority: Priority, user_id: int | None) -> Found | None:
        """Gives None if no worker came free in time, or the search failed."""
        if not self.workers:
            return None
        with suppress(TimeoutError):
            async with (
                asyncio.timeout(SECONDS_IN_THE_QUEUE[priority]) as waiting,
                self._place_of(user_id, priority),
                self._worker(priority),
            ):
                waiting.reschedule(None)
                return await self._in_a_process(search)
        return None

    def close(self) -> None:
        if processes := self._processes:
            self._processes = None
            # Before Python 3.14 a pool has no public way to end a worker that hangs.
            for worker in list((processes._processes or {}).values()):
                worker.kill()
            processes.shutdown(wait=False, cancel_futures=True)

    def _place_of(self, user_id: int | None, priority: Priority) -> asyncio.Lock:
        """A person has one place in the pool for each priority, and their other searches wait for it."""
        if user_id is None:
            return asyncio.Lock()
        return self._places.setdefault((priority, user_id), asyncio.Lock())

    @asynccontextmanager
    async def _worker(self, priority: Priority) -> AsyncIterator[None]:
        called = asyncio.Event()
        self._queue.append((priority, called))
        self._call_the_next()
        try:
            await called.wait()
            yield
        finally:
            if called.is_set():
                self._busy -= 1
                self._call_the_next()
            else:
                self._queue.remove((priority, called))

    def _call_the_next(self) -> None:
        if self._queue and self._busy < self.workers:
            priority, called = min(self._queue, key=lambda waiter: waiter[0])
            self._queue.remove((priority, called))
            self._busy += 1
            called.set()

    async def _in_a_process(self, search: Callable[[], Found]) -> Found | None:
        processes = self._processes = self._processes or worker_pool(self.workers, niceness=NICENESS)
        try:
            searching = asyncio.get_running_loop().run_in_executor(processes, search)
            await asyncio.wait([searching], timeout=self._seconds + SECONDS_TO_START_A_WORKER)
            if searching.done() and not searching.cancelled():
                self._late_in_a_row = 0
                return searching.result()
            searching.cancel()
            self._late_in_a_row += 1
            if self._late_in_a_row >= LATE_SEARCHES_BEFORE_RESTART:
                self._restart(processes, "are not answering")
        except (BrokenExecutor, OSError):
            self._restart(processes, "broke")
        except Exception:
            log.exception("A search failed")
        return None

    def _restart(self, processes: ProcessPoolExecutor, trouble: str) -> None:
        if processes is self._processes:
            log.warning("The search workers %s, and will be started again", trouble)
            self._late_in_a_row = 0
            self.close()
