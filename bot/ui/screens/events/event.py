"""An event's public message, from its opening to its podium."""

from collections.abc import Sequence

from bot.events import Cause, Event, Pace, Phase
from bot.sessions.events import Overview
from bot.sessions.events.entering import can_be_played, has_rounds_to_deal
from bot.sessions.events.standings import Score
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.screen import Accent, Button, Screen, dotted, lines, small, timestamp
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.events.scores import across_nights, crowning, score_row, scoring_rule, table_link
from bot.ui.screens.lobbies.lobby import option_terms
from games.core.language import N_, _, ngettext
from games.core.scene import Tone
from games.core.words import listed

MOST_RANKED = 8
RANKED_BESIDE_A_SERIES = 4
MOST_LINKS = 6
CALLED_OFF = {
    Cause.TOO_FEW: N_("Called off, because too few people were here to play."),
    Cause.CANCELLED: N_("This event was cancelled."),
    Cause.SKIPPED: N_("This week's night was cancelled."),
    Cause.DOWNTIME: N_("Called off, because I was offline when it should have started. Sorry."),
    Cause.NEVER_STARTED: N_("Called off, because nobody started it."),
    Cause.CHANNEL_GONE: N_("Called off, because its channel is gone."),
    Cause.RESTORED: N_(
        "I was restored from a backup and lost my record of how this event went on, so it ends here. "
        "If it was weekly, start it again with /event create."
    ),
}
CUT_SHORT = {
    Cause.TOO_FEW: N_("It ended early, because too few were left to play."),
    Cause.DOWNTIME: N_("It ended early, because I was offline for too long. Sorry."),
}


def event_screen(overview: Overview, *, anonymous: bool = False) -> Screen:
    event, names = overview.event, EventNames(overview.event, anonymous)
    organiser = _("organised by {organiser}", organiser=names.organiser)
    heading = lines(f"### {event.box.emoji} {names.title}", small(dotted(facts(event), organiser)))
    if event.phase is Phase.CALLED_OFF:
        going_on = (
            _("Any table in play goes on.") if any(each.live for each in overview.tables.values()) else ""
        )
        return Screen(lines(heading, why_off(event), going_on, small(_next_week(event))), accent=Accent.QUIET)
    if event.phase is Phase.FINISHED:
        return _podium(overview, names, heading)
    if event.started:
        return _under_way(overview, names, heading)
    return _signing_up(event, names, heading)


def event_button(event: Event, label: str, action: Action, tone: Tone = Tone.PLAIN, *more: str) -> Button:
    return Button(label, press_id(action, NO_TABLE, event.id, *more), tone)


def join_button(event: Event, tone: Tone = Tone.MAIN) -> Button:
    return event_button(event, _("Join"), Action.EVENT_JOIN, tone)


def check_in_button(event: Event) -> Button:
    return event_button(event, _("I'm here"), Action.EVENT_JOIN, Tone.GOOD)


def leave_button(event: Event) -> Button:
    return event_button(event, _("Leave"), Action.EVENT_LEAVE)


def table_button(event: Event, tone: Tone = Tone.MAIN) -> Button:
    return event_button(event, _("My table"), Action.EVENT_TABLE, tone)


def standings_button(event: Event) -> Button:
    return event_button(event, _("Standings"), Action.EVENT_STANDINGS)


def weekly_button(event: Event) -> Button:
    return event_button(event, _("Every week"), Action.EVENT_WEEKLY)


def rules_button(event: Event) -> Button:
    return Button(_("How to play"), press_id(Action.RULES, NO_TABLE, event.box.id))


def facts(event: Event) -> str:
    return dotted(
        event.box.name if event.name else "",
        ngettext("{n} round", "{n} rounds", event.plan.rounds),
        _("weekly") if event.plan.weekly_from else "",
    )


def when_it_starts(event: Event, names: EventNames) -> str:
    if (starts_at := event.progress.starts_at) is None:
        return _("It starts when {organiser} presses Start now.", organiser=names.organiser)
    return _("It starts {date}, {soon}.", date=timestamp(starts_at, "F"), soon=timestamp(starts_at))


def why_off(event: Event) -> str:
    assert event.progress.cause is not None
    return _(CALLED_OFF[event.progress.cause])


def _signing_up(event: Event, names: EventNames, heading: str) -> Screen:
    waited_for = event.to_check_in
    here = [entrant for entrant in event.entered if entrant not in waited_for]
    who = names.field(here) if here else ""
    if waited_for:
        who = lines(who, _("**Press Join to check in:** {names}", names=listed(names.some(waited_for))))
    slow = (
        _("Every round is dealt at the start, with two weeks to play.")
        if event.plan.pace is Pace.SLOW
        else ""
    )
    # A night with a time of its own starts by itself, so that button should not look like the next step.
    ready = can_be_played(event) and event.progress.starts_at is None
    return Screen(
        lines(heading, when_it_starts(event, names)),
        who or _("Nobody has joined yet."),
        small(option_terms(event.options, event.plan.clock), slow, scoring_rule()),
        [
            join_button(event),
            *([weekly_button(event)] if event.plan.weekly_from else []),
            leave_button(event),
        ],
        [
            rules_button(event),
            event_button(event, _("Start now"), Action.EVENT_START, Tone.GOOD if ready else Tone.PLAIN),
        ],
    )


def _under_way(overview: Overview, names: EventNames, heading: str) -> Screen:
    event = overview.event
    dealt, until = len(event.progress.rounds), event.progress.until
    blanks = {"round": dealt, "rounds": event.plan.rounds, "when": timestamp(until)}
    if event.plan.pace is Pace.SLOW:
        state = _("**All rounds are in play.** It closes {date}.", date=timestamp(until, "f"))
    elif event.phase is Phase.BREAK:
        state = _("**Round {round} of {rounds}** starts {when}.", **blanks | {"round": dealt + 1})
    else:
        state = _("**Round {round} of {rounds}** ends {when} at the latest.", **blanks)
    playing = (
        table_link(event, slot, table) for slot, table in sorted(overview.tables.items()) if table.live
    )
    links = list(dict.fromkeys(playing))
    watch = (
        _("Watch: {tables}", tables=dotted(*links[:MOST_LINKS], "…" if links[MOST_LINKS:] else ""))
        if links
        else ""
    )
    return Screen(
        lines(heading, state),
        _leaders(overview.scores, names, MOST_RANKED),
        small(watch, scoring_rule(overview.scores[:MOST_RANKED])),
        [table_button(event), standings_button(event)],
        [join_button(event, Tone.PLAIN), leave_button(event)] if has_rounds_to_deal(event) else [],
    )


def _leaders(scores: Sequence[Score], names: EventNames, most: int) -> str:
    if not any(score.points for score in scores):
        return names.field([score.entrant for score in scores])
    rest = len(scores) - most
    more = ngettext("{n} more is under Standings.", "{n} more are under Standings.", rest) if rest > 0 else ""
    return lines((score_row(score, names) for score in scores[:most]), small(more))


def _podium(overview: Overview, names: EventNames, heading: str) -> Screen:
    event, scores = overview.event, overview.scores
    cause, most = event.progress.cause, RANKED_BESIDE_A_SERIES if overview.series.nights > 1 else MOST_RANKED
    return Screen(
        lines(heading, f"**{crowning(event, names)}**", _(CUT_SHORT[cause]) if cause else ""),
        lines(_leaders(scores, names, most), small(scoring_rule(scores[:most]))),
        lines(across_nights(overview, names), small(_next_week(event))),
        [standings_button(event)],
        accent=Accent.GOLD,
    )


def _next_week(event: Event) -> str:
    if event.progress.repeats:
        return _("Next week's is open below.")
    return _("It will not repeat.") if event.plan.weekly_from else ""
