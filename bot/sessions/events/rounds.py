"""Runs an event when nobody presses anything. Every step can be repeated, so any crash is safe."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.events import Entrant, Event, EventTable, Pace, Phase, Round
from bot.runtime.alarms import EARLY
from bot.sessions.events import timetable
from bot.sessions.events.overview import seating
from bot.sessions.events.standings import standings
from bot.sessions.events.store import EventStore
from bot.sessions.feature import Core, Part
from bot.sessions.playing.play import Play
from bot.sessions.refusals import DamagedTable, JustErased
from bot.sessions.tables.grouping import seat_round
from bot.sessions.tables.specification import Specification
from bot.sources import EventSlot
from bot.storage.records import results
from bot.table import SEED_BYTES, Closure, Player
from games.computer.levels import Level

# Makes a thread for as many of these positions as it can.
ThreadMaker = Callable[[Event, Sequence[int]], Awaitable[Mapping[int, int]]]


async def no_threads(event: Event, positions: Sequence[int]) -> Mapping[int, int]:
    return {}


class _Outdated(Exception):
    """The event has changed since it was read."""


class Rounds(Part):
    """Presses wait for the event's lock, so it is let go for seating, threads and stand-ins' play."""

    def __init__(self, core: Core, store: EventStore, play: Play, make_threads: ThreadMaker) -> None:
        super().__init__(core)
        self._store = store
        self._play = play
        self._make_threads = make_threads
        self._advancing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def advance(self, event_id: int) -> None:
        async with self._advancing.setdefault(event_id, asyncio.Lock()):
            while True:
                with suppress(_Outdated, JustErased), self._erasures.watching():
                    return await self._advance(event_id)

    async def _advance(self, event_id: int) -> None:
        async with self._store.locked(event_id) as read:
            uptime = self._uptime.of(read.server_id).now() + 2 * EARLY
            event = timetable.with_time_owed(read, self._now(), uptime)
            if event.phase in (Phase.OPEN, Phase.CHECK_IN):
                event = timetable.before_the_start(event, self._now())
            event = await self._store.save(read, event)
        if timetable.round_is_due(event, self._now()):
            event = await self._begin_round(event)
        if event.phase is Phase.ROUND:
            await self._run_round(event)
            return
        if event.phase is Phase.CHECK_IN:
            # After a crash, uptime goes on from its last stored reading.
            await self._tables.remember_uptime()
        self._store.announce(event)

    def _now(self) -> float:
        return self._clock.now() + 2 * EARLY

    @asynccontextmanager
    async def _still(self, read: Event) -> AsyncIterator[Event]:
        """Locks the event as it is now, if it has not moved on since it was read."""
        async with self._store.locked(read.id) as event:
            if (event.phase, event.progress.until) != (read.phase, read.progress.until):
                raise _Outdated
            yield event

    async def _begin_round(self, read: Event) -> Event:
        """The pairing is stored before any table is dealt."""
        tables, cause = await self._store.tables_of(read), timetable.why_no_round(read, self._now())
        rounds = () if cause else await _seated(timetable.without_the_absent(read), tables)
        async with self._still(read) as event:
            if _to_be_seated(event) != _to_be_seated(read):
                raise _Outdated
            present, now = timetable.without_the_absent(event), self._clock.now()
            if cause is None:
                limit = timetable.ROUND_LIMITS[event.plan.clock]
                changed = present.in_phase(Phase.ROUND, now, now + limit, rounds=rounds)
            elif event.started:
                changed = timetable.finished(present, tables, now, cause)
            else:
                changed = timetable.called_off(present, cause, now)
            return await self._store.save(event, changed)

    async def _run_round(self, read: Event) -> None:
        tables = await self._store.tables_of(read)
        await self._deal(read, [slot for slot, _entrants in seating(read) if slot not in tables])
        if self._now() >= read.progress.until:
            for table in (await self._store.tables_of(read)).values():
                if table.live:
                    await self._play_out(table)
        async with self._still(read) as event:
            tables = await self._store.tables_of(event)
            if any(table.live for table in tables.values()):
                self._store.announce(event)
            else:
                await self._store.save(event, timetable.after_a_round(event, tables, self._clock.now()))

    async def _play_out(self, table: EventTable) -> None:
        with suppress(DamagedTable):
            await self._play.play_out(table.id)
            return
        await self._tables.close(table.id, Closure.FAULT)

    async def _deal(self, read: Event, undealt: Sequence[EventSlot]) -> None:
        """A table of computers alone is nobody's to watch, so it gets no thread and no message."""
        watched = {slot.position for slot in undealt if _has_a_person(_seated_at(read, slot))}
        if unthreaded := sorted(watched - read.progress.threads.keys()):
            made = await self._make_threads(read, unthreaded)
            async with self._store.locked(read.id) as event:
                await self._store.save(event, event.with_progress(threads={**event.progress.threads, **made}))
        for slot in undealt:
            async with self._still(read) as event:
                await self._deal_table(event, slot)

    async def _deal_table(self, event: Event, slot: EventSlot) -> None:
        seated = _seated_at(event, slot)
        players = [await self._player(event, entrant) for entrant in seated]
        players += [Player(level=Level.NORMAL)] * (event.box.players[0] - len(players))
        await self._tables.deal(
            Specification(
                event.server_id,
                event.progress.threads.get(slot.position, event.channel_id),
                event.box,
                event.options,
                event.plan.clock,
                tuple(players),
                secrets.token_bytes(SEED_BYTES),
                origin=slot.origin,
                private=not _has_a_person(seated),
            ),
        )

    async def _player(self, event: Event, entrant: Entrant) -> Player:
        if entrant.user_id is None:
            return Player(level=Level.NORMAL, persona=event.persona(entrant) if entrant.computer else None)
        known = await results.has_played(self._reader, event.server_id, entrant.user_id, event.box.id)
        return Player(entrant.user_id, entrant.name, newcomer=not known)


async def _seated(event: Event, tables: Mapping[EventSlot, EventTable]) -> tuple[Round, ...]:
    """Its rounds with the next one, or with all of a league's."""
    entered = {entrant.number for entrant in event.entered}
    points = {
        s.entrant.number: float(s.points) for s in standings(event, tables) if s.entrant.number in entered
    }
    rounds = list(event.progress.rounds)
    for _each in range(event.plan.rounds if event.plan.pace is Pace.SLOW else 1):
        draw = partial(
            seat_round,
            list(points),
            tuple(rounds),
            event.box.players,
            last=len(rounds) + 1 == event.plan.rounds,
            seed=secrets.token_hex(8),
            points=points if event.started else None,
        )
        rounds.append(await asyncio.to_thread(draw))
    return tuple(rounds)


def _to_be_seated(event: Event) -> list[tuple[int, int | None]]:
    return [(each.number, each.user_id) for each in timetable.without_the_absent(event).entered]


def _seated_at(event: Event, slot: EventSlot) -> list[Entrant]:
    return [event.entrants[each] for each in event.progress.rounds[slot.round - 1].tables[slot.position - 1]]


def _has_a_person(seated: Sequence[Entrant]) -> bool:
    return any(entrant.user_id for entrant in seated)
