"""The session manager: the one way in for everything above it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from bot.runtime.clock import Clock
from bot.runtime.jobs import Jobs
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import ONLY_SHARD, ShardedUptime, Shards
from bot.runtime.timers import Timers
from bot.runtime.workers import usable_cores
from bot.sessions.daily import Daily
from bot.sessions.events import Events
from bot.sessions.events.rounds import ThreadMaker, no_threads
from bot.sessions.feature import Core, Feature
from bot.sessions.finding import Finder
from bot.sessions.finding.alerts import Alerts
from bot.sessions.lobbies import Lobbies
from bot.sessions.lobbies.latecomers import Latecomers
from bot.sessions.people import People
from bot.sessions.people.nicknames import Nicknames
from bot.sessions.people.privacy import Privacy
from bot.sessions.playing.attendant import Attendant
from bot.sessions.playing.computers import Computers
from bot.sessions.playing.play import Play
from bot.sessions.processes import Processes
from bot.sessions.processes.claims import take_shards
from bot.sessions.records import Records
from bot.sessions.records.posted_boards import PostedBoards
from bot.sessions.records.seasons import Seasons
from bot.sessions.records.unlisting import Unlisting
from bot.sessions.reviews import Reviews
from bot.sessions.servers import Servers
from bot.sessions.servers.bans import Bans
from bot.sessions.tables import Tables
from bot.sessions.tables.capacity import Capacity
from bot.sessions.tables.posts import StoredPosts
from bot.settings import Settings
from bot.storage import facts
from bot.storage.engine.database import CannotSave, Database
from bot.storage.engine.opening import open_database
from bot.storage.finding import directory
from bot.storage.tables import uptimes

SECONDS_TO_FINISH = 3

AnyFeature = TypeVar("AnyFeature", bound=Feature)


class Sessions:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        clock: Clock,
        uptime: float | Mapping[int, float],
        shards: Shards = ONLY_SHARD,
        make_threads: ThreadMaker = no_threads,
    ) -> None:
        """`uptime` is where each shard's goes on from."""
        workers = max(1, usable_cores() - 1) if settings.search_workers is None else settings.search_workers
        self.database = database
        self.clock = clock
        self.shards = shards
        starts = uptime if isinstance(uptime, Mapping) else dict.fromkeys(self.shards.ours, uptime)
        self.uptime = ShardedUptime(clock, self.shards, starts)
        self.scheduler = Scheduler(clock, self.uptime)
        self.timers = timers = Timers(database, clock, {})
        self.computers = Computers(workers, settings.search_seconds)
        self.tables = tables = Tables(database, clock, self.uptime, self.scheduler, settings, shards=shards)
        self.play = Play(tables, self.computers, self.uptime)
        self.posts = StoredPosts(database, shards)
        self.attending = Jobs(Attendant(tables, self.computers, self.scheduler, self.uptime).attend, clock)
        self.scheduler.on_due = self.attending.request

        self.capacity = Capacity(clock.now, settings.busy_tables)
        tables.listeners.append(self.capacity.table_changed)

        self.features: list[Feature] = []
        pool = self.computers.pool
        self.core = Core(
            database, clock, shards, self.uptime, timers, tables, self.capacity, pool, self.features
        )
        core, add = self.core, self.add_feature
        self.lobbies = Lobbies(core)
        self.latecomers = Latecomers(core, self.lobbies)
        self.servers = add(Servers(core))
        self.people = add(People(core))
        self.nicknames = add(Nicknames(core))
        self.privacy = add(Privacy(core))
        self.alerts = add(Alerts(core))
        self.finder = add(Finder(core))
        self.records = add(Records(core))
        self.seasons = add(Seasons(core))
        self.posted_boards = add(PostedBoards(core, self.records))
        self.unlisting = Unlisting(core)
        self.events = add(Events(core, self.play, make_threads))
        self.bans = Bans(core, self.lobbies, self.play, self.events)
        self.daily = add(Daily(core))
        self.reviews = add(Reviews(core, self.records))
        self.processes = add(Processes(core, self.people, self.posts))

    def add_feature(self, feature: AnyFeature) -> AnyFeature:
        """A later feature may rest on earlier ones, so it is stopped, or told of a loss, before them."""
        self.features.append(feature)
        self.timers.handlers.update(feature.timer_handlers())
        self.tables.listeners.append(feature.table_changed)
        self.tables.on_finish.append(feature.table_finished)
        return feature

    @classmethod
    async def open(
        cls,
        settings: Settings,
        clock: Clock,
        shard_count: int | None = None,
        make_threads: ThreadMaker = no_threads,
    ) -> "Sessions":
        """With no shard count here or in the settings, it stays as it was."""
        database = await open_database(settings.store)
        try:
            shards = await take_shards(database, shard_count or settings.shard_count, settings.shard_ids)
            uptime = {each: await uptimes.read(database.reader, each, shards.count) for each in shards.ours}
        except BaseException:
            await database.close()
            raise
        return cls(database, settings, clock, uptime, shards, make_threads)

    async def start(self) -> None:
        """Takes up the stored tables, once there is someone to show their changes."""
        for shard, uptime in self.uptime.by_shard.items():
            due_times = await directory.due_times(self.database.reader, shard, self.shards.count)
            self.scheduler.resume(due_times, uptime)
        for feature in self.features:
            await feature.resume()

    async def channel_gone(self, server_id: int, channel_id: int) -> None:
        for feature in reversed(self.features):
            await feature.channel_gone(server_id, channel_id)

    async def recall(self, name: str) -> object:
        return await facts.read(self.database.reader, name)

    async def remember(self, name: str, fact: str) -> None:
        with suppress(CannotSave):
            await facts.write(self.database.writer, name, fact)

    async def wind_down(self) -> None:
        """Stops the clocks, and lets the computers finish the turns that they have begun."""
        self.uptime.stop("closing")
        await self.attending.close(SECONDS_TO_FINISH)
        await self.timers.stop()
        for feature in reversed(self.features):
            await feature.stop()
        await self.tables.stop()

    async def close(self) -> None:
        await self.wind_down()
        self.computers.close()
        await self.posts.flush()
        with suppress(CannotSave):
            await self.tables.remember_uptime()
        await self.database.close()
