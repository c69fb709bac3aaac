"""What people do at an event: create it, enter it, start it and look at it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.events import Cause, Event, Phase
from bot.runtime.clock import DAY
from bot.runtime.jobs import Jobs
from bot.runtime.timers import Handler
from bot.sessions.events import entering, planning, refusals, timetable
from bot.sessions.events.overview import Overview, SeriesTable
from bot.sessions.events.planning import Edit, EventWishes
from bot.sessions.events.rounds import Rounds, ThreadMaker
from bot.sessions.events.situations import EntrantState, Situation, Situations
from bot.sessions.events.standings import standings
from bot.sessions.events.store import EVENT_TIMER, MOST_IN_A_SERVER, EventStore
from bot.sessions.feature import Core, Feature
from bot.sessions.lobbies import Place, house_rules_allowing
from bot.sessions.playing.play import Play
from bot.sessions.tables.limits import check_not_banned
from bot.sources import EventSlot
from bot.storage import events, servers
from bot.storage.engine.database import CannotSave, Connection
from bot.table import Person, Table
from games.core.box import AnyBox

PAST_EVENTS_LISTED = 5
SECONDS_BETWEEN_TRIES = 15
SECONDS_TO_FINISH = 3


class Manager(NamedTuple):
    """Someone who asks to run an event. One who `is_admin` may run any."""

    person: Person
    is_admin: bool = False


class Events(Feature):
    def __init__(self, core: Core, play: Play, make_threads: ThreadMaker) -> None:
        super().__init__(core)
        self.store = EventStore(core)
        self.advancing = Jobs(self.advance, core.clock)
        self._rounds = Rounds(core, self.store, play, make_threads)
        core.database.subscribe(events.EVENT_CHANGED, self._hear_of_a_change)

    def timer_handlers(self) -> Mapping[str, Handler]:
        return {EVENT_TIMER: lambda timer: self.advance(timer.subject)}

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        await events.forget(connection, user_id)

    async def stop(self) -> None:
        await self.advancing.close(SECONDS_TO_FINISH)

    async def resume(self) -> None:
        """A round may have been half dealt, or its last table may have ended, just before the bot stopped."""
        for event_id, server_id in await events.in_a_round(self._reader):
            if self._core.shards.is_ours(server_id):
                self.advancing.request(event_id)

    def table_changed(self, table: Table) -> None:
        if (
            not table.live
            and self._core.shards.is_ours(table.server_id)
            and isinstance(slot := table.source, EventSlot)
        ):
            self.advancing.request(slot.event_id)

    async def create(self, organiser: Manager, place: Place, box: AnyBox, wishes: EventWishes) -> Event:
        house = await house_rules_allowing(self._database, organiser.person, place)
        if not (house.open_events or organiser.is_admin):
            raise refusals.AdminsOnly
        zone = ZoneInfo(house.timezone)
        event = planning.planned(organiser.person, place.channel_id, box, wishes, zone, self._clock.now())
        channels = tuple(filter(None, (place.channel_id, place.parent_id)))
        plan = replace(event.plan, channels=channels, by_an_admin=organiser.is_admin)
        return await self.store.create(replace(event, plan=plan))

    async def edit(self, event_id: int, manager: Manager, edit: Edit) -> Event:
        zone = ZoneInfo((await servers.house_rules(self._reader, manager.person.server_id)).timezone)

        def edited(event: Event) -> Event:
            now = self._clock.now()
            return entering.seen(planning.edited(event, edit, zone, now), manager.person.user_id, now)

        return await self._manage(event_id, manager, edited)

    async def join(self, event_id: int, person: Person) -> Event:
        before = await self.situation(event_id, person)

        def joined(event: Event) -> Event:
            dealt_meanwhile = event.progress.rounds != before.overview.event.progress.rounds
            at_a_table = before.state is EntrantState.AT_A_TABLE or dealt_meanwhile
            return entering.join(event, person, self._clock.now(), at_a_table=at_a_table)

        return await self._change(event_id, person, joined, entering=True)

    async def come_every_week(self, event_id: int, person: Person, *, wanted: bool = True) -> Event:
        return await self._change(
            event_id,
            person,
            lambda event: entering.come_every_week(event, person, self._clock.now(), wanted=wanted),
            entering=wanted,
        )

    async def withdraw(self, event_id: int, person: Person) -> Event:
        return await self._change(event_id, person, lambda event: entering.withdraw(event, person.user_id))

    async def start(
        self, event_id: int, manager: Manager, *, early: bool = True, without_the_absent: bool = True
    ) -> Event:
        """Unless told that it may, it neither forestalls a planned start nor cuts a check-in short."""

        def started(event: Event) -> Event:
            now = self._clock.now()
            event = entering.seen(event, manager.person.user_id, now)
            if event.to_check_in and not without_the_absent:
                raise refusals.StillCheckingIn
            starting = timetable.start_now(event, now)
            if event.phase is Phase.OPEN and event.progress.starts_at and not early:
                raise refusals.StartsLater
            return starting

        await self._manage(event_id, manager, started)
        await self._rounds.advance(event_id)
        return await self.store.get(event_id)

    async def add_computer(self, event_id: int, manager: Manager) -> Event:
        return await self._manage(event_id, manager, entering.add_computer)

    async def remove_computer(self, event_id: int, manager: Manager) -> Event:
        return await self._manage(event_id, manager, entering.remove_computer)

    async def remove(self, event_id: int, manager: Manager, user_id: int) -> Event:
        return await self._manage(event_id, manager, lambda event: entering.remove(event, user_id))

    async def cancel(self, event_id: int, manager: Manager, *, this_week_only: bool = False) -> Event:
        """Tables in play go on, and are rated as usual."""

        def cancelled(event: Event) -> Event:
            cause, now = Cause.SKIPPED if this_week_only else Cause.CANCELLED, self._clock.now()
            return timetable.called_off(entering.seen(event, manager.person.user_id, now), cause, now)

        return await self._manage(event_id, manager, cancelled)

    async def other_channel_for(self, table: Table) -> int | None:
        if isinstance(slot := table.source, EventSlot):
            with suppress(refusals.NoSuchEvent):
                event = await self._lose_channel(slot.event_id, table.channel_id)
                return None if event.channel_id == table.channel_id else event.channel_id
        return None

    async def channel_gone(self, server_id: int, channel_id: int | None = None) -> None:
        """For a channel or an event's thread, or else for the whole server."""
        for event in await self.live(server_id):
            await self._lose_channel(event.id, channel_id)

    async def overview(self, event_id: int, server_id: int | None = None) -> Overview:
        event = await self.store.get(event_id, server_id)
        tables = await self.store.tables_of(event)
        # A round may have been dealt between the two reads.
        tables = {slot: table for slot, table in tables.items() if slot.round <= len(event.progress.rounds)}
        overview = Overview(event, tables, standings(event, tables))
        if event.phase is Phase.FINISHED and event.plan.weekly_from:
            return overview._replace(series=SeriesTable(*await events.series_so_far(self._reader, event)))
        return overview

    async def situation(self, event_id: int, person: Person) -> Situation:
        return Situations(await self.overview(event_id, person.server_id)).of(person.user_id)

    async def nearest_of(self, person: Person) -> Event | None:
        """Of the events that they entered, one that is under way, or else the nearest in time."""
        now = self._clock.now()

        def distance(event: Event) -> float:
            if not event.live:
                return now - event.progress.since
            return -1 if event.started else (event.progress.starts_at or now) - now

        entered = await events.entered(self._reader, person.server_id, person.user_id, MOST_IN_A_SERVER + 1)
        current = (each for each in await self.store.sound_ones(entered) if each.live or distance(each) < DAY)
        return min(current, key=distance, default=None)

    async def live(self, server_id: int) -> list[Event]:
        return await self.store.sound_ones(await events.live(self._reader, server_id))

    async def next_in_sight(self, server_id: int, sees: Callable[[int], bool]) -> Event | None:
        """The soonest that can still be joined."""
        events = [each for each in await self.live(server_id) if sees(each.channel_id)]
        open_to_more = filter(entering.has_rounds_to_deal, events)
        return min(open_to_more, key=lambda each: each.progress.starts_at or 0, default=None)

    async def managed_by(self, manager: Manager) -> list[Event]:
        return [event for event in await self.live(manager.person.server_id) if _may_manage(event, manager)]

    async def to_manage(self, event_id: int, manager: Manager) -> Event:
        event = await self.store.get(event_id, manager.person.server_id)
        if not event.live:
            raise refusals.EventOver
        return _managed(event, manager)

    async def past(self, server_id: int) -> list[Event]:
        return await self.store.sound_ones(await events.finished(self._reader, server_id, PAST_EVENTS_LISTED))

    async def advance(self, event_id: int) -> None:
        try:
            await self._rounds.advance(event_id)
        except refusals.DamagedEvent:
            # Otherwise it would count against its server's limit for ever.
            await events.call_off(self._database.writer, event_id)
        except refusals.NoSuchEvent:
            pass
        except CannotSave:
            self.advancing.request_later(event_id, SECONDS_BETWEEN_TRIES)

    async def _lose_channel(self, event_id: int, channel_id: int | None) -> Event:
        async with self.store.locked(event_id) as event:
            threads = {at: thread for at, thread in event.progress.threads.items() if thread != channel_id}
            changed = event.with_progress(threads=threads)
            if event.live and channel_id in (None, event.channel_id):
                changed = timetable.called_off(changed, Cause.CHANNEL_GONE, self._clock.now())
            return await self.store.save(event, changed)

    def _hear_of_a_change(self, message: str) -> None:
        """Someone in an event has been renamed or forgotten, perhaps by another process."""
        event_id, server_id = map(int, message.split())
        if self._core.shards.is_ours(server_id):
            self.advancing.request(event_id)

    async def _change(
        self, event_id: int, person: Person, change: Callable[[Event], Event], *, entering: bool = False
    ) -> Event:
        async with self.store.locked(event_id, person.server_id) as event:
            if entering:
                await check_not_banned(self._reader, person.server_id, person.user_id)
            if not event.live:
                raise refusals.EventOver
            event = await self.store.save(event, change(event))
        # That may have been the last answer that the check-in waited for.
        if event.phase is Phase.CHECK_IN:
            self.advancing.request(event_id)
        return event

    async def _manage(self, event_id: int, manager: Manager, change: Callable[[Event], Event]) -> Event:
        return await self._change(event_id, manager.person, lambda event: change(_managed(event, manager)))


def _managed(event: Event, manager: Manager) -> Event:
    if not _may_manage(event, manager):
        raise refusals.NotOrganiser
    return event


def _may_manage(event: Event, manager: Manager) -> bool:
    return manager.is_admin or event.organiser_id == manager.person.user_id
