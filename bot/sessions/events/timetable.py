"""When an event moves from one phase to the next. Each function returns the changed event."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.events import Cause, Event, EventTable, Pace, Phase, Presence, Progress
from bot.runtime.clock import DAY
from bot.sessions.events import entering, refusals
from bot.sessions.events.standings import standings
from bot.sources import EventSlot
from bot.table import TurnClock

MINUTE = 60
BREAK = 45
# A timer that rings later than this was held up by downtime.
PUNCTUAL = MINUTE
ROUND_LIMITS = {TurnClock.FAST: 15 * MINUTE, TurnClock.NORMAL: 25 * MINUTE, TurnClock.RELAXED: 14 * DAY}


class Tempo(NamedTuple):
    """In seconds: how long a Join stays fresh, a check-in lasts, and an event waits to be started.

    A check-in that nobody could foresee is `short_check_in`. After `most_delay`, people have given up.
    """

    fresh: float
    check_in: float
    short_check_in: float
    unstarted: float
    most_delay: float


TEMPOS = {
    Pace.LIVE: Tempo(30 * MINUTE, 10 * MINUTE, 3 * MINUTE, DAY, 30 * MINUTE),
    Pace.SLOW: Tempo(3 * DAY, DAY, DAY, 14 * DAY, 3 * DAY),
}


def opened(pace: Pace, starts_at: float | None, now: float) -> Progress:
    tempo = TEMPOS[pace]
    until = now + tempo.unstarted if starts_at is None else starts_at - tempo.check_in
    return Progress(now, until, starts_at)


def start_now(event: Event, now: float) -> Event:
    """Those who joined long ago get a short check-in first, unless one is under way already."""
    if event.started:
        raise refusals.EventStarted
    # Otherwise a series would be an endless supply of events, outside the limits.
    if (event.plan.this_week or now) - now > 7 * DAY:
        raise refusals.WeekAhead
    if not event.to_check_in:
        tempo = TEMPOS[event.plan.pace]
        asking = _checking_in(event, now, now + tempo.short_check_in, now - tempo.fresh, prompt=True)
        if asking.to_check_in and entering.can_be_played(asking):
            return asking
        event = asking
    if not entering.can_be_played(without_the_absent(event)):
        raise refusals.TooFewEntrants
    return event.with_progress(until=now, starts_at=now)


def with_time_owed(event: Event, now: float, uptime: float) -> Event:
    """An outage takes nothing from a wait on people, until it has been so long that they have given up."""
    progress, tempo = event.progress, TEMPOS[event.plan.pace]
    # A restore may have set the uptime back by far more.
    owed = min(progress.until_uptime - uptime, progress.until - progress.since)
    if now < progress.until or owed <= 1:
        return event
    later = now + owed
    match event.phase:
        case Phase.ROUND:
            return event.with_progress(until=later)
        case Phase.OPEN if progress.starts_at is None:
            return event.with_progress(until=later)
        case Phase.BREAK if why_no_round(event, now) is not Cause.DOWNTIME:
            return event.with_progress(until=later)
        case Phase.CHECK_IN if now > progress.since + tempo.check_in + tempo.most_delay:
            return called_off(event, Cause.DOWNTIME, now)
        case Phase.CHECK_IN if now <= progress.until + PUNCTUAL:
            return event.with_progress(until=later, starts_at=later, prompt=True)
    return event


def before_the_start(event: Event, now: float) -> Event:
    """Opens the check-in or calls the event off, if either is due."""
    progress, tempo = event.progress, TEMPOS[event.plan.pace]
    if progress.prompt and now < progress.until and not event.to_check_in and entering.can_be_played(event):
        return event.with_progress(until=now, starts_at=now)
    if now < progress.until:
        return event
    if progress.starts_at is None:
        return called_off(event, Cause.NEVER_STARTED, now)
    if now > progress.starts_at + tempo.most_delay:
        return called_off(event, Cause.DOWNTIME, now)
    if event.phase is Phase.OPEN:
        event = _checking_in(event, now, progress.starts_at, progress.starts_at - tempo.fresh)
        # A Join cannot be stale before the check-in has opened.
        event = event.with_progress(fresh_from=min(event.progress.fresh_from, now))
    if now > progress.starts_at + PUNCTUAL:
        # Whoever came on time may have given up since.
        return _checking_in(event, now, now + tempo.short_check_in, now - PUNCTUAL, prompt=True)
    if event.to_check_in and now > progress.until + PUNCTUAL:
        later = max(progress.starts_at, now + tempo.short_check_in)
        return event.with_progress(until=later, starts_at=later)
    return event


def round_is_due(event: Event, now: float) -> bool:
    return event.phase in (Phase.CHECK_IN, Phase.BREAK) and now >= event.progress.until


def without_the_absent(event: Event) -> Event:
    for entrant in event.to_check_in:
        event = event.with_entrant(entrant.number, presence=Presence.ABSENT)
    return event


def why_no_round(event: Event, now: float) -> Cause | None:
    if event.started and now > event.progress.since + BREAK + TEMPOS[event.plan.pace].most_delay:
        return Cause.DOWNTIME
    return None if entering.can_be_played(without_the_absent(event)) else Cause.TOO_FEW


def after_a_round(event: Event, tables: Mapping[EventSlot, EventTable], now: float) -> Event:
    if len(event.progress.rounds) >= event.plan.rounds:
        return finished(event, tables, now)
    return without_the_gone(event, tables).in_phase(Phase.BREAK, now, now + BREAK)


def without_the_gone(event: Event, tables: Mapping[EventSlot, EventTable]) -> Event:
    """Whoever walks away from their table in a round is not seated again, unless they press Join."""
    if event.phase is not Phase.ROUND:
        return event
    rounds = event.progress.rounds
    for position, seated in enumerate(rounds[-1].tables, 1):
        table = tables.get(EventSlot(event.id, len(rounds), position))
        for number, seat in zip(seated, table.seats if table else (), strict=False):
            entrant = event.entrants[number]
            if seat.gone and entrant.presence is Presence.IN and entrant.seen_at <= event.progress.since:
                event = event.with_entrant(number, presence=Presence.ABSENT)
    return event


def finished(
    event: Event, tables: Mapping[EventSlot, EventTable], now: float, cause: Cause | None = None
) -> Event:
    """Someone who has scored nothing takes no title, even if nobody did better."""
    entrants = list(event.entrants)
    for score in standings(event, tables):
        place = score.place if score.points or score.place > 1 else None
        entrants[score.entrant.number] = replace(score.entrant, place=place, points=float(score.points))
    return replace(event, entrants=tuple(entrants)).in_phase(Phase.FINISHED, now, cause=cause, barred=())


def called_off(event: Event, cause: Cause, now: float) -> Event:
    return event.in_phase(Phase.CALLED_OFF, now, cause=cause, barred=())


def _checking_in(event: Event, now: float, start: float, fresh_from: float, *, prompt: bool = False) -> Event:
    return event.in_phase(Phase.CHECK_IN, now, start, starts_at=start, fresh_from=fresh_from, prompt=prompt)
