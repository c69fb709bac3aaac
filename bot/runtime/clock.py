"""Time, which tests and the playground replace."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Hashable
from typing import Protocol

from bot.table import Table

DAY = 24 * 3600


class PendingCall(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now

    def call_later(self, seconds: float, callback: Callable[[], object]) -> PendingCall:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Stopwatch(Clock):
    """Real seconds, even under simcord, whose time cannot move while one task waits for another's lock."""

    def __init__(self) -> None:
        super().__init__(time.perf_counter)

    async def sleep(self, seconds: float) -> None:
        woken = asyncio.Event()
        # simcord leaves alone a timer that is set outside the bot's context.
        timer = contextvars.Context().run(self.call_later, seconds, woken.set)
        try:
            await woken.wait()
        finally:
            timer.cancel()


class Uptime:
    """The seconds for which people have been able to play. Deadlines are kept in it, so downtime is free."""

    def __init__(self, clock: Clock, start: float) -> None:
        self.on_running: list[Callable[[], object]] = []
        self._clock = clock
        self._downtime = clock.now() - start
        self._stopped_at = start
        self._outages: set[Hashable] = set()

    @property
    def stopped(self) -> bool:
        return bool(self._outages)

    def of(self, server_id: int) -> "Uptime":
        """The uptime in which a server's tables are timed. With one shard, that is this one."""
        return self

    def now_at(self, table: Table) -> float:
        return self.of(table.server_id).now()

    def readings(self) -> dict[int, float]:
        """Each shard's uptime now."""
        return {0: self.now()}

    def now(self) -> float:
        return self._stopped_at if self._outages else self._clock.now() - self._downtime

    def wall_time(self, uptime: float) -> float:
        return self._clock.now() + uptime - self.now()

    def stop(self, outage: Hashable) -> None:
        self._stopped_at = self.now()
        self._outages.add(outage)

    def resume(self, outage: Hashable) -> None:
        if outage in self._outages:
            self._outages.remove(outage)
            self._downtime = self._clock.now() - self._stopped_at
            if not self._outages:
                for listener in self.on_running:
                    listener()
