import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.runtime.alarms import Alarms
from bot.runtime.clock import Clock
from bot.storage.engine.database import CannotSave

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)

_TASK_NAME = "job"


class AlreadyReported(Exception):
    """A fault that was logged when it was found, so that a job which meets it again ends quietly."""


class Jobs(Generic[Key]):
    """Runs a job in the background, never twice at once for one key.

    Any number of requests that come while it runs are met by one more run.
    """

    def __init__(self, job: Callable[[Key], Awaitable[None]], clock: Clock) -> None:
        self._put_off = Alarms(clock, self.request)
        self._job = job
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._wanted: set[Key] = set()
        self._closed = False

    def request(self, key: Key) -> None:
        if self._closed:
            return
        self._put_off.cancel(key)
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key), name=_TASK_NAME)

    def request_later(self, key: Key, seconds: float) -> None:
        if not self._closed and not self.is_put_off(key):
            self._put_off.set_after(key, seconds)

    def is_put_off(self, key: Key) -> bool:
        return self._put_off.is_set(key)

    async def finish(self, seconds: float | None = None) -> None:
        """Waits for what is running now."""
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=seconds)

    async def close(self, seconds: float) -> None:
        self._closed = True
        self._put_off.stop()
        await self.finish(seconds)
        for task in self._running.values():
            task.cancel()
        await self.finish()

    async def _run(self, key: Key) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                try:
                    await self._job(key)
                except (AlreadyReported, CannotSave):
                    pass
                except Exception:
                    log.exception("%s failed for %s", self._job.__qualname__, key)
                if key in self._wanted:
                    # This run was overtaken, so any time that it set for the next may be too late.
                    self._put_off.cancel(key)
        finally:
            del self._running[key]


async def every_job_finished() -> None:
    """Waits for the running jobs of every kind, and for those that they request."""
    while running := [task for task in asyncio.all_tasks() if task.get_name() == _TASK_NAME]:
        await asyncio.wait(running)
