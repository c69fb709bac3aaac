"""Runs an event when nobody presses anything. Every step can be repeated, so any crash is safe."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot.events import Entrant, Event, EventTable, Pace, Phase
from bot.runtime.alarms import EARLY
from bot.sessions.events import timetable
from bot.sessions.events.standings import standings
from bot.sessions.events.store import EventStore
from bot.sessions.feature import Core, Part
from bot.sessions.playing.play import Play
from bot.sessions.refusals import DamagedTable
from bot.sessions.tables.grouping import seat_round
from bot.sessions.tables.specification import Specification
from bot.sources import EventSlot
from bot.storage import events
from bot.storage.engine.database import Connection
from bot.storage.records import results
from bot.table import SEED_BYTES, Closure, Player
from games.computer.levels import Level

# Makes a thread for as many of these positions as it can.
ThreadMaker = Callable[[Event, Sequence[int]], Awaitable[Mapping[int, int]]]


async def no_threads(event: Event, positions: Sequence[int]) -> Mapping[int, int]:
    return {}


class _Forgotten(Exception):
    """Someone was erased after the event had been read."""


class Rounds(Part):
    def __init__(self, core: Core, store: EventStore, play: Play, make_threads: ThreadMaker) -> None:
        super().__init__(core)
        self._store = store
        self._play = play
        self._make_threads = make_threads

    async def advance(self, event_id: int) -> None:
        while True:
            with suppress(_Forgotten):
                return await self._advance(event_id)

    async def _advance(self, event_id: int) -> None:
        async with self._store.locked(event_id) as event:
            if event.phase in (Phase.OPEN, Phase.CHECK_IN):
                event = await self._store.save(event, timetable.before_the_start(event, self._now()))
            if timetable.round_is_due(event, self._now()):
                event = await self._store.save(event, await self._with_next_round(event))
            if event.phase is Phase.ROUND:
                await self._run_round(event)
            else:
                self._store.announce(event)

    def _now(self) -> float:
        return self._clock.now() + 2 * EARLY

    async def _with_next_round(self, event: Event) -> Event:
        """The pairing is stored before any table is dealt."""
        event, tables = timetable.without_the_absent(event), await self._store.tables_of(event)
        if cause := timetable.why_no_round(event, self._now()):
            if event.started:
                return timetable.finished(event, tables, self._now(), cause)
            return timetable.called_off(event, cause, self._now())
        entered = {entrant.number for entrant in event.entered}
        points = {
            s.entrant.number: float(s.points) for s in standings(event, tables) if s.entrant.number in entered
        }
        rounds = list(event.progress.rounds)
        for _each in range(event.plan.rounds if event.plan.pace is Pace.SLOW else 1):
            seating = partial(
                seat_round,
                list(points),
                tuple(rounds),
                event.box.players,
                last=len(rounds) + 1 == event.plan.rounds,
                seed=secrets.token_hex(8),
                points=points if event.started else None,
            )
            rounds.append(await asyncio.to_thread(seating))
        limit, now = timetable.ROUND_LIMITS[event.plan.clock], self._clock.now()
        until_uptime = self._uptime.of(event.server_id).now() + limit
        return event.in_phase(Phase.ROUND, now, now + limit, until_uptime=until_uptime, rounds=tuple(rounds))

    async def _run_round(self, event: Event) -> None:
        tables = await self._store.tables_of(event)
        if undealt := {slot: seated for slot, seated in _slots(event).items() if slot not in tables}:
            event = await self._deal(event, undealt)
            tables = await self._store.tables_of(event)
        out_of_time = self._now() >= event.progress.until
        # Downtime costs a round none of its time.
        owed = event.progress.until_uptime - self._uptime.of(event.server_id).now()
        if out_of_time and owed > 1:
            until = self._clock.now() + min(owed, timetable.ROUND_LIMITS[event.plan.clock])
            event, out_of_time = await self._store.save(event, event.with_progress(until=until)), False
        due = [
            tables[slot]
            for slot, seated in _slots(event).items()
            if tables[slot].live and (out_of_time or not _has_a_person(seated))
        ]
        for table in due:
            await self._play_out(table)
        tables = await self._store.tables_of(event) if due else tables
        if any(table.live for table in tables.values()):
            self._store.announce(event)
        else:
            await self._store.save(event, timetable.after_a_round(event, tables, self._clock.now()))

    async def _play_out(self, table: EventTable) -> None:
        with suppress(DamagedTable):
            await self._play.play_out(table.id)
            return
        await self._tables.close(table.id, Closure.FAULT)

    async def _deal(self, event: Event, undealt: Mapping[EventSlot, Sequence[Entrant]]) -> Event:
        """A table of computers alone is nobody's to watch, so it gets no thread and no message."""
        watched = {slot.position for slot, seated in undealt.items() if _has_a_person(seated)}
        made = await self._make_threads(event, sorted(watched - event.progress.threads.keys()))
        event = await self._store.save(event, event.with_progress(threads={**event.progress.threads, **made}))
        for slot, seated in undealt.items():
            await self._tables.deal(
                Specification(
                    event.server_id,
                    event.progress.threads.get(slot.position, event.channel_id),
                    event.box,
                    event.options,
                    event.plan.clock,
                    tuple([await self._player(event, entrant) for entrant in seated]),
                    secrets.token_bytes(SEED_BYTES),
                    origin=slot.origin,
                    private=not _has_a_person(seated),
                ),
                partial(_check_nobody_is_forgotten, event.id, seated),
            )
        return event

    async def _player(self, event: Event, entrant: Entrant) -> Player:
        if entrant.user_id is None:
            return Player(level=Level.NORMAL, persona=event.persona(entrant) if entrant.computer else None)
        known = await results.has_played(self._reader, event.server_id, entrant.user_id, event.box.id)
        return Player(entrant.user_id, entrant.name, newcomer=not known)


async def _check_nobody_is_forgotten(
    event_id: int, seated: Sequence[Entrant], connection: Connection
) -> None:
    if not {each.user_id for each in seated if each.user_id} <= await events.people_in(connection, event_id):
        raise _Forgotten


def _slots(event: Event) -> dict[EventSlot, list[Entrant]]:
    return {
        EventSlot(event.id, number, position): [event.entrants[entrant] for entrant in seated]
        for number, each_round in enumerate(event.progress.rounds, 1)
        for position, seated in enumerate(each_round.tables, 1)
    }


def _has_a_person(seated: Sequence[Entrant]) -> bool:
    return any(entrant.user_id for entrant in seated)
