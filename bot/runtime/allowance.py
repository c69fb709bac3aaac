from collections.abc import Callable, Hashable

from bot.runtime.recent import Recent

MOST_REMEMBERED = 50_000


class Allowance:
    """Lets each key do something a few times at once, and after that once in every so many seconds."""

    def __init__(self, now: Callable[[], float], at_once: float, seconds: float) -> None:
        self._now = now
        self._seconds = seconds
        self._credit = (at_once - 1) * seconds
        self._paid_up_at: Recent[Hashable, float] = Recent(now, at_once * seconds, MOST_REMEMBERED)

    def next_free(self, key: Hashable) -> float | None:
        """When the key may act again, unless it may now."""
        moment = (self._paid_up_at.get(key) or 0) - self._credit
        return moment if moment > self._now() else None

    def spend(self, key: Hashable) -> None:
        self._paid_up_at.put(key, max(self._now(), self._paid_up_at.get(key) or 0) + self._seconds)

    def refill(self, key: Hashable) -> None:
        self._paid_up_at.drop(key)
