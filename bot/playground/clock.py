"""The playground's time, which runs as usual until someone skips ahead."""

import contextvars
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.runtime.clock import Clock, PendingCall
from bot.runtime.jobs import every_job_finished


@dataclass(eq=False)
class _Call:
    due: float
    callback: Callable[[], object]
    pending: set["_Call"]

    def cancel(self) -> None:
        self.pending.discard(self)

    def ring(self) -> None:
        if self in self.pending:
            self.cancel()
            self.callback()


class RealTime(Clock):
    """simcord takes over any timer that the bot sets, and its time stands still between presses.

    A timer set in the launcher's context is left alone, and what it starts still reaches only simcord.
    """

    def __init__(self) -> None:
        super().__init__(lambda: time.time() + self._skipped)
        self.launcher: contextvars.Context | None = None
        self._skipped = 0.0
        self._pending: set[_Call] = set()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> PendingCall:
        call = _Call(self.now() + seconds, callback, self._pending)
        self._pending.add(call)
        self._wait_for(call)
        return call

    async def skip(self, seconds: float, move_discord: Callable[[float], Awaitable[None]]) -> None:
        """Stops at each timer on the way for the bot to do its work, so all happens as it would have."""
        while seconds > 0:
            await every_job_finished()
            call = min(self._pending, key=lambda each: each.due, default=None)
            step = min(seconds, max(0, call.due - self.now())) if call else seconds
            seconds -= step
            self._skipped += step
            await move_discord(step)
            if call and call.due <= self.now():
                call.ring()
        for call in self._pending:
            self._wait_for(call)
        await every_job_finished()

    def _wait_for(self, call: _Call) -> None:
        context = self.launcher or contextvars.copy_context()
        context.copy().run(super().call_later, call.due - self.now(), call.ring)
