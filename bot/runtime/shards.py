"""Discord deals servers out among shards, and a process serves some or all of those."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from bot.runtime.clock import Clock, Uptime
from bot.table import Table


@dataclass(frozen=True, slots=True)
class Shards:
    """How many there are in all, and which of them are this process's."""

    count: int = 1
    ours: tuple[int, ...] = (0,)

    @property
    def share(self) -> float:
        return len(self.ours) / self.count

    def of(self, server_id: int) -> int:
        return (server_id >> 22) % self.count

    def is_ours(self, server_id: int) -> bool:
        return self.of(server_id) in self.ours


ONLY_SHARD = Shards()
_DISOWNED = "disowned"


class ShardedUptime(Uptime):
    """An uptime for each of a process's shards. Ask `of` for a server's: `now` is only the first shard's.

    Stopping this stops them all, and it counts as stopped while any of them is.
    """

    def __init__(self, clock: Clock, shards: Shards, starts: Mapping[int, float]) -> None:
        super().__init__(clock, starts[shards.ours[0]])
        self.by_shard = {shard: Uptime(clock, starts[shard]) for shard in shards.ours}
        self._shards = shards
        self._owned = True

    @property
    def stopped(self) -> bool:
        return any(uptime.stopped for uptime in self.by_shard.values())

    def of(self, server_id: int) -> Uptime:
        return self.by_shard[self._shards.of(server_id)]

    def now_at(self, table: Table) -> float:
        """Another process's uptime is not known here, so at its tables time stands at the last change."""
        return super().now_at(table) if self._shards.is_ours(table.server_id) else table.touched

    def readings(self) -> dict[int, float]:
        return {shard: uptime.now() for shard, uptime in self.by_shard.items() if self._owned}

    def disown(self) -> None:
        """While another process may have these shards, their clocks stop and give no readings."""
        self._owned = False
        self.stop(_DISOWNED)

    def own(self) -> None:
        self._owned = True
        self.resume(_DISOWNED)

    def now(self) -> float:
        return self.by_shard[self._shards.ours[0]].now()

    def stop(self, outage: Hashable) -> None:
        for uptime in self.by_shard.values():
            uptime.stop(outage)

    def resume(self, outage: Hashable) -> None:
        for uptime in self.by_shard.values():
            uptime.resume(outage)
