"""Guards every change to an event: one at a time, committed with its timer, and only then announced."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary
from zoneinfo import ZoneInfo

from bot.events import Event, EventTable
from bot.sessions.events import refusals, series
from bot.sessions.feature import Core, Part
from bot.sources import EventSlot
from bot.storage import events, servers, timers
from bot.storage.engine.database import Connection
from bot.storage.tables.damage import BadRows, reading
from bot.storage.timers import Timer
from games.core.language import _

log = logging.getLogger(__name__)

EVENT_TIMER = "event"
MOST_IN_A_SERVER = 10
MOST_BY_ONE_PERSON = 3


class EventStore(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.listeners: list[Callable[[Event], None]] = []
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._damaged: set[int] = set()

    async def get(self, event_id: int, server_id: int | None = None) -> Event:
        """Given a server, another server's event does not exist."""
        try:
            event = await events.load(self._reader, event_id)
            with reading("game or options"):
                if event:
                    event.box.options.model_validate(event.plan.options)
        except BadRows as part:
            if event_id not in self._damaged:
                log.error("Event %d cannot be loaded because of its %s. Its rows are kept", event_id, part)
                self._damaged.add(event_id)
            raise refusals.DamagedEvent from None
        if event is None or server_id not in (None, event.server_id):
            raise refusals.NoSuchEvent
        return event

    async def sound_ones(self, event_ids: Iterable[int]) -> list[Event]:
        found = []
        for event_id in event_ids:
            with suppress(refusals.NoSuchEvent):
                found.append(await self.get(event_id))
        return found

    async def tables_of(self, event: Event) -> dict[EventSlot, EventTable]:
        return await events.tables_of(self._reader, event) if event.started else {}

    @asynccontextmanager
    async def locked(self, event_id: int, server_id: int | None = None) -> AsyncIterator[Event]:
        async with self._locks.setdefault(event_id, asyncio.Lock()):
            yield await self.get(event_id, server_id)

    async def create(self, event: Event) -> Event:
        """Its creator shows it, so it is not announced."""
        async with self._database.transaction(event.server_id) as connection:
            organisers = await events.live_organisers(connection, event.server_id)
            if len(organisers) >= MOST_IN_A_SERVER:
                raise refusals.TooManyEvents(
                    _(
                        "A server can have {limit} events at a time. /event list shows them.",
                        limit=MOST_IN_A_SERVER,
                    )
                )
            if organisers.count(event.organiser_id) >= MOST_BY_ONE_PERSON:
                raise refusals.TooManyEvents(
                    _(
                        "You can organise {limit} events at a time. /event cancel ends one.",
                        limit=MOST_BY_ONE_PERSON,
                    )
                )
            event = await self._insert(connection, event)
        self._timers.watch(_timer(event))
        return event

    async def save(self, before: Event, event: Event) -> Event:
        """For the holder of the event's lock. A weekly event's end opens the next in the same transaction."""
        if event == before:
            return event
        event, following = replace(event, revision=before.revision + 1), None
        if event.progress.until != before.progress.until:
            event = self._timed(event)
        async with self._database.transaction(event.server_id) as connection:
            if before.live and not event.live:
                house = await servers.house_rules(connection, event.server_id)
                if series.is_still_allowed(event.plan, house):
                    following = series.next_weeks(event, ZoneInfo(house.timezone), self._clock.now())
                if following:
                    following = await self._insert(connection, following)
                    event = event.with_progress(repeats=True)
            entering = {each.user_id for each in event.entrants} - {each.user_id for each in before.entrants}
            renaming = [event.organiser_id] if event.name != before.name else []
            await self._erasures.check(connection, [*entering, *renaming])
            await events.update(connection, before, event)
            await timers.write(connection, _timer(event), event.progress.until if event.live else None)
        for each in filter(None, (event, following)):
            self._timers.watch(_timer(each))
            self.announce(each)
        return event

    def announce(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def _timed(self, event: Event) -> Event:
        wait = event.progress.until - self._clock.now()
        return event.with_progress(until_uptime=self._uptime.of(event.server_id).now() + wait)

    async def _insert(self, connection: Connection, event: Event) -> Event:
        await self._erasures.check(
            connection, [event.organiser_id, *(each.user_id for each in event.entrants)]
        )
        event = await events.insert(connection, self._timed(event))
        await timers.write(connection, _timer(event), event.progress.until)
        return event


def _timer(event: Event) -> Timer:
    return Timer(event.server_id, EVENT_TIMER, event.id)
