import heapq
from collections.abc import Callable, Mapping

from bot.runtime.clock import Clock, PendingCall, Uptime

# A timer may fire a hair early, and setting it again for so little would spin.
EARLY = 0.001


class Scheduler:
    """One timer for all tables, each of which has one due time in the uptime of its server.

    It rings when that time would come if uptime kept running. So during an outage computers still move,
    and a deadline is found to have stood still and is set again.
    """

    def __init__(
        self, clock: Clock, uptime: Uptime, on_due: Callable[[int], None] = lambda table_id: None
    ) -> None:
        self.on_due = on_due
        self._clock = clock
        self._uptime = uptime
        self._rings_at: dict[int, float] = {}
        self._queue: list[tuple[float, int]] = []
        self._timer: PendingCall | None = None

    def set(self, table_id: int, due: float | None, server_id: int = 0) -> None:
        if due is None:
            self._rings_at.pop(table_id, None)
        else:
            self._ring_at(table_id, self._uptime.of(server_id).wall_time(due))

    def set_after(self, table_id: int, seconds: float) -> None:
        self._ring_at(table_id, self._clock.now() + seconds)

    def resume(self, due_times: Mapping[int, float | None], uptime: Uptime | None = None) -> None:
        """Takes one shard's stored due times, except for tables that have changed since those were read."""
        for table_id, due in due_times.items():
            if due is not None and table_id not in self._rings_at:
                self._ring_at(table_id, (uptime or self._uptime).wall_time(due))

    def stop(self) -> None:
        self._rings_at.clear()
        self._queue.clear()
        self._set_timer()

    def _ring_at(self, table_id: int, moment: float) -> None:
        self._rings_at[table_id] = moment
        heapq.heappush(self._queue, (moment, table_id))
        if len(self._queue) > 4 * len(self._rings_at) + 64:
            self._queue = sorted((at, table) for table, at in self._rings_at.items())
            self._set_timer()
        elif self._queue[0] == (moment, table_id):
            self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self._queue:
            self._timer = self._clock.call_later(max(0, self._queue[0][0] - self._clock.now()), self._ring)

    def _ring(self) -> None:
        while self._queue and self._queue[0][0] <= self._clock.now() + EARLY:
            moment, table_id = heapq.heappop(self._queue)
            if self._rings_at.get(table_id) == moment:
                del self._rings_at[table_id]
                self.on_due(table_id)
        self._set_timer()
