from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from bot.runtime.clock import Clock, PendingCall

Key = TypeVar("Key", bound=Hashable)

# A timer of the event loop may fire this much early.
EARLY = 0.001


class Alarms(Generic[Key]):
    """At most one for each key. They are in memory only: see `Timers` for those that outlast a restart."""

    def __init__(self, clock: Clock, on_due: Callable[[Key], None]) -> None:
        self.on_due = on_due
        self._clock = clock
        self._pending: dict[Key, PendingCall] = {}

    def is_set(self, key: Key) -> bool:
        return key in self._pending

    def set_after(self, key: Key, seconds: float) -> None:
        self.cancel(key)
        self._pending[key] = self._clock.call_later(max(0, seconds), lambda: self._ring(key))

    def cancel(self, key: Key) -> None:
        if pending := self._pending.pop(key, None):
            pending.cancel()

    def stop(self) -> None:
        for key in list(self._pending):
            self.cancel(key)

    def _ring(self, key: Key) -> None:
        del self._pending[key]
        self.on_due(key)
