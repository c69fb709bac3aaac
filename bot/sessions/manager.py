"""The session manager: the one way in for everything above it."""

from collections.abc import Mapping
from contextlib import suppress

from bot.runtime.clock import Clock
from bot.runtime.jobs import Jobs
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import ONLY_SHARD, ShardedUptime, Shards
from bot.runtime.timers import Timers
from bot.runtime.workers import usable_cores
from bot.sessions.daily import Daily
from bot.sessions.daily import scoring as daily_scoring
from bot.sessions.daily.days import DAY_END
from bot.sessions.events import Events
from bot.sessions.events.rounds import Rounds, ThreadMaker, no_threads
from bot.sessions.events.store import EVENT_TIMER, EventStore
from bot.sessions.finding import Finder
from bot.sessions.finding.alerts import EXPIRY, Alerts
from bot.sessions.lobbies import Lobbies
from bot.sessions.people import People
from bot.sessions.people.nicknames import Nicknames
from bot.sessions.people.privacy import ERASURE, Privacy
from bot.sessions.playing.attendant import Attendant
from bot.sessions.playing.computers import Computers
from bot.sessions.playing.play import Play
from bot.sessions.processes import Processes
from bot.sessions.processes.claims import take_shards
from bot.sessions.records import Records, scorekeeping
from bot.sessions.records.unlisting import Unlisting
from bot.sessions.reviews import Reviews
from bot.sessions.servers import Servers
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
        self.scheduler = Scheduler(clock, self.uptime, lambda table_id: self.attending.request(table_id))
        self.computers = Computers(workers, settings.search_seconds)
        self.tables = Tables(
            database,
            clock,
            self.uptime,
            self.scheduler,
            settings,
            [scorekeeping.record, daily_scoring.record],
            shards,
        )
        self.capacity = Capacity(clock.now, settings.busy_tables)
        self.tables.listeners.append(self.capacity.table_changed)
        self.lobbies = Lobbies(database, self.tables, self.uptime, self.capacity)
        self.play = Play(self.tables, self.computers, self.uptime)
        self.servers = Servers(database, self.tables)
        self.people = People(database, clock)
        self.nicknames = Nicknames(database, self.tables, clock)
        self.timers = Timers(
            database,
            clock,
            {
                ERASURE: lambda timer: self.privacy.erase_server(timer.server_id),
                EXPIRY: lambda timer: self.alerts.expire(timer),
                DAY_END: lambda timer: self.daily.end_day(timer),
                EVENT_TIMER: lambda timer: self.events.advance(timer.subject),
            },
        )
        self.privacy: Privacy = Privacy(
            database, self.tables, self.servers, self.people, clock, self.uptime, self.timers
        )
        self.privacy.on_forgotten.append(self.nicknames.forget)
        self.alerts: Alerts = Alerts(database, clock, self.timers)
        self.finder = Finder(database, self.tables, clock)
        self.tables.listeners.append(self.finder.table_changed)
        self.privacy.on_forgotten.append(self.finder.forget)
        store = EventStore(database, clock, self.timers)
        rounds = Rounds(database, store, self.tables, self.play, clock, self.uptime, make_threads)
        self.events: Events = Events(database, store, rounds, clock, shards.is_ours)
        self.tables.listeners.append(self.events.table_changed)
        self.daily: Daily = Daily(
            database, self.tables, self.capacity, self.computers.pool, self.timers, clock
        )
        self.records = Records(database, self.tables, clock)
        self.reviews = Reviews(database, self.records, self.tables.replays, self.computers.pool, clock)
        self.unlisting = Unlisting(database)
        self.posts = StoredPosts(database, shards)
        self.processes = Processes(
            database, clock, shards, self.uptime, self.tables, self.people, self.posts, self.timers
        )
        self.attending: Jobs[int] = Jobs(
            Attendant(self.tables, self.computers, self.scheduler, self.uptime).attend, clock
        )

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
        await self.events.resume()

    async def recall(self, name: str) -> object:
        return await facts.read(self.database.reader, name)

    async def remember(self, name: str, fact: str) -> None:
        with suppress(CannotSave):
            await facts.write(self.database.writer, name, fact)

    async def wind_down(self) -> None:
        """Stops the clocks, and lets the computers finish the turns that they have begun."""
        self.uptime.stop("closing")
        self.reviews.close()
        await self.processes.close()
        await self.attending.close(SECONDS_TO_FINISH)
        self.scheduler.stop()
        await self.timers.ringing.close(0)
        await self.daily.par.working.close(0)
        await self.privacy.unloading.close(0)
        await self.events.advancing.close(SECONDS_TO_FINISH)
        await self.privacy.scrubbing.close(0)
        await self.tables.disk_probe.close(0)

    async def close(self) -> None:
        await self.wind_down()
        self.computers.close()
        await self.posts.flush()
        with suppress(CannotSave):
            await self.tables.remember_uptime()
        await self.database.close()
