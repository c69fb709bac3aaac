from collections.abc import Callable, Mapping

from bot.runtime.alarms import Alarms
from bot.runtime.clock import Clock, Uptime


class Scheduler(Alarms[int]):
    """An alarm for each table, whose due time is in the uptime of its server.

    It rings when that time would come if uptime kept running. So during an outage computers still move,
    and a deadline is found to have stood still and is set again.
    """

    def __init__(
        self, clock: Clock, uptime: Uptime, on_due: Callable[[int], None] = lambda table_id: None
    ) -> None:
        super().__init__(clock, on_due)
        self._uptime = uptime

    def set(self, table_id: int, due: float | None, server_id: int = 0) -> None:
        if due is None:
            self.cancel(table_id)
        else:
            self.set_after(table_id, due - self._uptime.of(server_id).now())

    def resume(self, due_times: Mapping[int, float | None], uptime: Uptime | None = None) -> None:
        """Takes one shard's stored due times, except for tables that have changed since those were read."""
        for table_id, due in due_times.items():
            if due is not None and not self.is_set(table_id):
                self.set_after(table_id, due - (uptime or self._uptime).now())
