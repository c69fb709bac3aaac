"""Turns a weekly event that has ended into next week's, with its regulars signed up."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.events import Cause, Entrant, Event, Phase, Plan, Presence
from bot.sessions.events import timetable
from bot.sessions.events.when import next_week
from bot.storage.servers import HouseRules

MOST_QUIET_WEEKS = 3
MOST_MISSED_WEEKS = 3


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
    regulars = (
        Entrant(number, each.user_id, each.name, every_week=True, missed_weeks=_missed_weeks(ended, each))
        for number, each in enumerate(each for each in ended.entrants if comes_again(ended, each))
    )
    return replace(
        ended,
        id=0,
        plan=replace(plan, quiet_weeks=quiet_weeks, this_week=starts_at),
        progress=timetable.opened(plan.pace, starts_at, now),
        phase=Phase.OPEN,
        entrants=tuple(regulars),
        revision=0,
        series=ended.series or ended.id,
    )


def comes_again(ended: Event, entrant: Entrant) -> bool:
    regular = entrant.every_week and entrant.user_id is not None and entrant.presence is not Presence.REMOVED
    return regular and _missed_weeks(ended, entrant) < MOST_MISSED_WEEKS


def _missed_weeks(ended: Event, entrant: Entrant) -> int:
    """Nobody can miss a week that was skipped, or lost to downtime."""
    if not (ended.started or ended.progress.cause is Cause.TOO_FEW):
        return entrant.missed_weeks
    came = entrant.presence is Presence.IN or entrant.number in ended.ever_seated
    return 0 if came else entrant.missed_weeks + 1
