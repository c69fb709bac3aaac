"""Turns what `/event create` and `/event edit` were given into an event."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from bot.events import LONGEST_NAME, Event, Pace, Phase, Plan
from bot.sessions.events import timetable
from bot.sessions.events.refusals import BadPlan, EventStarted, NothingToChange
from bot.sessions.events.when import read_start
from bot.table import Person, TurnClock
from games.core.box import AnyBox
from games.core.language import _
from games.core.options import GameOptions

MOST_ROUNDS = {Pace.LIVE: 10, Pace.SLOW: 5}


@dataclass(frozen=True, slots=True)
class EventWishes:
    starts: str = ""
    rounds: int = 3
    pace: Pace = Pace.LIVE
    weekly: bool = False
    name: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    clock: TurnClock | None = None
    role_id: int | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    """Whatever is empty stays as it is."""

    starts: str = ""
    name: str = ""
    box: AnyBox | None = None
    rounds: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)


def planned(
    organiser: Person, channel_id: int, box: AnyBox, wishes: EventWishes, zone: ZoneInfo, now: float
) -> Event:
    slow = wishes.pace is Pace.SLOW
    clock = wishes.clock or (TurnClock.RELAXED if slow else TurnClock.NORMAL)
    starts_at = read_start(wishes.starts, now, zone) if wishes.starts.strip() else None
    name, rounds = _name(wishes.name), _rounds(wishes.rounds, wishes.pace)
    if slow and clock is not TurnClock.RELAXED:
        raise BadPlan(_("A slow event gives 24 hours a turn. Leave clock out, or choose the live pace."))
    if clock is TurnClock.RELAXED and not slow:
        raise BadPlan(
            _("24 hours a turn is too long for one sitting. Choose the slow pace, or a faster clock.")
        )
    if wishes.weekly and slow:
        raise BadPlan(_("A slow event lasts longer than a week, so it cannot repeat."))
    if wishes.weekly and starts_at is None:
        raise BadPlan(_("A weekly event needs a time. Give starts too, such as friday 8pm."))
    options = _usual_options(box).changed(wishes.options).model_dump()
    weekly_from = starts_at if wishes.weekly else None
    plan = Plan(box.id, options, clock, wishes.pace, rounds, weekly_from, role_id=wishes.role_id)
    progress = timetable.opened(wishes.pace, starts_at, now)
    return Event(0, organiser.server_id, channel_id, organiser.user_id, organiser.name, name, plan, progress)


def edited(event: Event, edit: Edit, zone: ZoneInfo, now: float) -> Event:
    """A weekly event's later nights follow it."""
    if event.started:
        raise EventStarted
    box = edit.box or event.box
    options = (event.options if box.id == event.box.id else _usual_options(box)).changed(edit.options)
    rounds = _rounds(event.plan.rounds if edit.rounds is None else edit.rounds, event.plan.pace)
    plan = replace(event.plan, game=box.id, options=options.model_dump(), rounds=rounds)
    changed = replace(event, name=_name(edit.name) or event.name, plan=plan)
    if edit.starts.strip() and (starts_at := read_start(edit.starts, now, zone)) != event.progress.starts_at:
        if plan.weekly_from is not None:
            plan = replace(plan, weekly_from=starts_at, this_week=None)
        progress = replace(timetable.opened(plan.pace, starts_at, now), barred=event.progress.barred)
        changed = replace(changed, plan=plan, phase=Phase.OPEN, progress=progress)
    if changed == event:
        raise NothingToChange
    return changed.with_progress(edited_at=now)


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise BadPlan(_("An event's name can be at most {limit} characters long.", limit=LONGEST_NAME))
    return name


def _rounds(rounds: int, pace: Pace) -> int:
    if not 1 <= rounds <= MOST_ROUNDS[pace]:
        raise BadPlan(_("At that pace an event has 1 to {limit} rounds.", limit=MOST_ROUNDS[pace]))
    return rounds


def _usual_options(box: AnyBox) -> GameOptions:
    return box.options().changed(box.event_options)
