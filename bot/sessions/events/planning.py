"""Turns what `/event create` was given into an event, and a weekly event into next week's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from zoneinfo import ZoneInfo

from bot.events import LONGEST_NAME, Cause, Event, Pace, Phase, Plan
from bot.sessions.events import timetable
from bot.sessions.events.refusals import BadPlan
from bot.sessions.events.when import next_week, read_start
from bot.storage.servers import HouseRules
from bot.table import Person, TurnClock
from games.core.box import AnyBox
from games.core.language import _

MOST_ROUNDS = {Pace.LIVE: 10, Pace.SLOW: 5}
MOST_QUIET_WEEKS = 3


@dataclass(frozen=True, slots=True)
class EventWishes:
    starts: str = ""
    rounds: int = 3
    pace: Pace = Pace.LIVE
    weekly: bool = False
    name: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    clock: TurnClock | None = None


def planned(
    organiser: Person, channel_id: int, box: AnyBox, wishes: EventWishes, zone: ZoneInfo, now: float
) -> Event:
    name, slow = " ".join(wishes.name.split()), wishes.pace is Pace.SLOW
    clock = wishes.clock or (TurnClock.RELAXED if slow else TurnClock.NORMAL)
    starts_at = read_start(wishes.starts, now, zone) if wishes.starts.strip() else None
    if len(name) > LONGEST_NAME:
        raise BadPlan(_("An event's name can be at most {limit} characters long.", limit=LONGEST_NAME))
    if not 1 <= wishes.rounds <= MOST_ROUNDS[wishes.pace]:
        raise BadPlan(_("At that pace an event has 1 to {limit} rounds.", limit=MOST_ROUNDS[wishes.pace]))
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
    options = box.options().changed(box.event_options).changed(wishes.options)
    plan = Plan(
        box.id, options.model_dump(), clock, wishes.pace, wishes.rounds, starts_at if wishes.weekly else None
    )
    progress = timetable.opened(wishes.pace, starts_at, now)
    return Event(0, organiser.server_id, channel_id, organiser.user_id, organiser.name, name, plan, progress)


def is_still_allowed(plan: Plan, house: HouseRules) -> bool:
    shut_out = house.channels and plan.channels and not set(plan.channels) & set(house.channels)
    return (house.open_events or plan.by_an_admin) and not shut_out


def next_weeks(ended: Event, zone: ZoneInfo, now: float) -> Event | None:
    plan, cause = ended.plan, ended.progress.cause
    if (
        plan.weekly_from is None
        or ended.organiser_id is None
        or cause in (Cause.CANCELLED, Cause.CHANNEL_GONE)
    ):
        return None
    quiet_weeks = 0 if ended.started else plan.quiet_weeks + (cause is Cause.TOO_FEW)
    if quiet_weeks >= MOST_QUIET_WEEKS:
        return None
    # One that was started early still stands for its own week.
    starts_at = next_week(plan.weekly_from, max(now, plan.this_week or plan.weekly_from), zone)
    return replace(
        ended,
        id=0,
        plan=replace(plan, quiet_weeks=quiet_weeks, this_week=starts_at),
        progress=timetable.opened(plan.pace, starts_at, now),
        phase=Phase.OPEN,
        entrants=(),
        revision=0,
    )
