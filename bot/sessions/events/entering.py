"""Who is in an event. Each function returns the changed event, or refuses."""

import hashlib
from dataclasses import replace

from bot.events import MOST_COMPUTERS, MOST_ENTRANTS, Entrant, Event, Presence
from bot.sessions.events import refusals
from bot.table import Person
from games.core.language import _


def has_rounds_to_deal(event: Event) -> bool:
    return event.live and len(event.progress.rounds) < event.plan.rounds


def join(event: Event, person: Person, now: float, *, at_a_table: bool = False) -> Event:
    """For someone who is in already, this is checking in.

    From `at_a_table`, it does not vouch for them if they then walk away from that table.
    """
    known = event.entrant(person.user_id)
    if (known and known.presence is Presence.REMOVED) or _mark(
        event, person.user_id
    ) in event.progress.barred:
        raise refusals.RemovedFromEvent
    if not (known and known.presence is Presence.IN):
        _check_room(event)
    if known:
        return event.with_entrant(
            known.number, presence=Presence.IN, seen_at=known.seen_at if at_a_table else now
        )
    return _with_new(event, Entrant(0, person.user_id, person.name, seen_at=now))


def come_every_week(event: Event, person: Person, now: float, *, wanted: bool) -> Event:
    """Someone who is new to this night joins it too."""
    if event.plan.weekly_from is None:
        raise refusals.NotWeekly
    known = event.entrant(person.user_id)
    if wanted and (known is None or known.presence is Presence.REMOVED or not event.started):
        event = join(event, person, now)
    if (entrant := event.entrant(person.user_id)) is None:
        raise refusals.NotEntered
    return event.with_entrant(entrant.number, every_week=wanted, missed_weeks=0)


def seen(event: Event, user_id: int, now: float) -> Event:
    """For whoever starts, edits or cancels an event. They are here, and need not be told of the change."""
    entrant = event.entrant(user_id)
    return event.with_entrant(entrant.number, seen_at=now) if entrant else event


def withdraw(event: Event, user_id: int) -> Event:
    entrant = event.entrant(user_id)
    if entrant is None or entrant.presence is not Presence.IN:
        raise refusals.NotEntered
    if not has_rounds_to_deal(event):
        raise refusals.NoRoundToLeave
    return event.with_entrant(entrant.number, presence=Presence.WITHDRAWN)


def remove(event: Event, user_id: int) -> Event:
    entrant = event.entrant(user_id)
    if entrant is None or entrant.presence is Presence.REMOVED:
        raise refusals.TheyAreNotEntered
    barred = (*event.progress.barred, _mark(event, user_id))
    return event.with_entrant(entrant.number, presence=Presence.REMOVED).with_progress(barred=barred)


def add_computer(event: Event) -> Event:
    _check_room(event)
    if sum(entrant.computer for entrant in event.entered) >= MOST_COMPUTERS:
        raise refusals.TooManyComputers(_("An event can have {limit} computers.", limit=MOST_COMPUTERS))
    for entrant in event.entrants:
        if entrant.computer and entrant.presence is not Presence.IN:
            return event.with_entrant(entrant.number, presence=Presence.IN)
    return _with_new(event, Entrant(0, computer=True))


def remove_computer(event: Event) -> Event:
    for entrant in reversed(event.entered):
        if entrant.computer:
            return event.with_entrant(entrant.number, presence=Presence.WITHDRAWN)
    raise refusals.NoComputer


def can_be_played(event: Event) -> bool:
    return len(event.entered) >= event.box.players[0] and any(each.user_id for each in event.entered)


def _check_room(event: Event) -> None:
    if not has_rounds_to_deal(event):
        raise refusals.NoRoundLeft
    if len(event.entered) >= MOST_ENTRANTS:
        raise refusals.EventFull


def _mark(event: Event, user_id: int) -> str:
    return hashlib.sha256(f"{event.id} {user_id}".encode()).hexdigest()[:12]


def _with_new(event: Event, entrant: Entrant) -> Event:
    """A person takes the number of anyone who was forgotten before they played, so that none pile up."""
    seated = event.ever_seated
    vacant = (
        each.number for each in event.entrants if not (each.user_id or each.computer or each.number in seated)
    )
    number = len(event.entrants) if entrant.computer else next(vacant, len(event.entrants))
    return replace(
        event,
        entrants=(*event.entrants[:number], replace(entrant, number=number), *event.entrants[number + 1 :]),
    )
