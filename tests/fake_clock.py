import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.runtime.clock import Clock

WEDNESDAY_NOON = datetime(2027, 3, 10, 12, tzinfo=UTC).timestamp()


@dataclass(eq=False)
class FakeTimer:
    timers: list
    at: float
    callback: object

    def cancel(self):
        if self in self.timers:
            self.timers.remove(self)


class FakeClock(Clock):
    """Moves only when it is told to."""

    def __init__(self):
        super().__init__(lambda: self.time)
        self.time = WEDNESDAY_NOON
        self.timers = []

    def call_later(self, seconds, callback):
        self.timers.append(FakeTimer(self.timers, self.time + seconds, callback))
        return self.timers[-1]

    async def sleep(self, seconds):
        woken = asyncio.Event()
        self.call_later(seconds, woken.set)
        await woken.wait()

    def ring_next(self, until):
        """Moves to the first timer that is due by `until` and rings all that are due then, or says False."""
        timer = min(self.timers, key=lambda each: each.at, default=None)
        if timer is None or timer.at > until:
            return False
        self.time = max(self.time, timer.at)
        for due in [each for each in self.timers if each.at == timer.at]:
            if due in self.timers:
                due.cancel()
                due.callback()
        return True
