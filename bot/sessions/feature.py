from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.shards import ShardedUptime, Shards
from bot.runtime.timers import Handler, Timers
from bot.sessions.playing.search_pool import SearchPool
from bot.sessions.tables import Tables
from bot.sessions.tables.capacity import Capacity
from bot.storage.engine.database import Connection, Database
from bot.table import Table


@dataclass(frozen=True)
class Core:
    """What every feature stands on."""

    database: Database
    clock: Clock
    shards: Shards
    uptime: ShardedUptime
    timers: Timers
    tables: Tables
    capacity: Capacity
    pool: SearchPool
    features: Sequence["Feature"]
    background: Background = field(default_factory=Background)


class Part:
    """A feature, or a piece of one, with the core at hand."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._database = core.database
        self._reader = core.database.reader
        self._clock = core.clock
        self._uptime = core.uptime
        self._timers = core.timers
        self._tables = core.tables
        self._erasures = core.tables.erasures


class Feature(Part):
    """What a feature may have to do in the life of the bot. Each overrides what it needs."""

    def timer_handlers(self) -> Mapping[str, Handler]:
        """By the kind of stored timer."""
        return {}

    async def resume(self) -> None:
        """Takes up what the last run left undone."""

    def table_changed(self, table: Table) -> None:
        """Hears of a change once it is committed."""

    async def table_finished(self, connection: Connection, table: Table, now: float) -> Table:
        """Runs in the transaction of the last move. Returns the table with any results that it has added."""
        return table

    async def check_may_reveal(self, table: Table, user_id: int | None, *, seed: bool) -> None:
        """Refuses if a finished table's hidden cards, or its seed, must be kept from this person."""

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        """Runs in the one transaction that forgets them, before their seats lose their name."""

    def person_forgotten(self, user_id: int) -> None:
        """Drops what is in memory. It runs in every process."""

    async def other_channel_for(self, table: Table) -> int | None:
        """Where a live table can go on, now that its channel is gone or locked."""
        return None

    async def channel_gone(self, server_id: int, channel_id: int | None = None) -> None:
        """For a channel or thread, or else for the whole server, whose rows later go by cascade."""

    async def stop(self) -> None:
        """Ends its background work. It may be called twice."""
