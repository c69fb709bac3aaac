"""An event's public message, from its opening to its podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.events import Cause, Entrant, Event, EventTable, Pace, Phase, Presence
from bot.sessions.events import Overview
from bot.sessions.events.entering import can_be_played, has_rounds_to_deal
from bot.sessions.events.standings import FIRST_PLACE_POINTS, Score
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import computer_name, literal, visible_name
from bot.ui.screen import Accent, Button, Screen, dotted, lines, small, timestamp
from bot.ui.screens.lobbies.lobby import option_terms
from bot.ui.screens.playing.result import MEDALS
from games.core.language import N_, _, ngettext
from games.core.scene import Tone
from games.core.words import decimal, listed

MOST_NAMED = 16
MOST_RANKED = 8
MOST_LINKS = 6
MOST_CHAMPIONS_NAMED = 4
CALLED_OFF = {
    Cause.TOO_FEW: N_("Called off, because too few people were here to play."),
    Cause.CANCELLED: N_("This event was cancelled."),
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


@dataclass(frozen=True, slots=True)
class EventNames:
    """`anonymous` leaves out all that people wrote, for when Discord refuses it."""

    event: Event
    anonymous: bool = False

    def __call__(self, entrant: Entrant) -> str:
        if entrant.computer:
            return computer_name(self.event.persona(entrant))
        return visible_name("" if self.anonymous else entrant.name)

    @property
    def title(self) -> str:
        event = self.event
        if event.name and not self.anonymous:
            return literal(event.name)
        if event.plan.pace is Pace.SLOW:
            return _("{game} league", game=event.box.name)
        return _("{game} night", game=event.box.name)

    @property
    def organiser(self) -> str:
        return visible_name("" if self.anonymous else self.event.organiser_name)

    def some(self, entrants: Sequence[Entrant], most: int = MOST_NAMED) -> list[str]:
        names = list(map(self, entrants))
        if len(names) > most:
            names[most - 1 :] = [ngettext("{n} other", "{n} others", len(names) - most + 1)]
        return names

    def field(self, entrants: Sequence[Entrant]) -> str:
        """The people by name, and the computers by their number."""
        people = [entrant for entrant in entrants if not entrant.computer]
        names = self.some(people)
        if computers := len(entrants) - len(people):
            names.append(ngettext("{n} computer", "{n} computers", computers))
        return _("**{number} in:** {names}", number=len(entrants), names=listed(names))


def event_screen(overview: Overview, *, anonymous: bool = False) -> Screen:
    event, names = overview.event, EventNames(overview.event, anonymous)
    heading = lines(f"### {event.box.emoji} {names.title}", small(_facts(event, names)))
    if event.phase is Phase.CALLED_OFF:
        assert event.progress.cause is not None
        going_on = (
            _("Any table in play goes on.") if any(each.live for each in overview.tables.values()) else ""
        )
        why = lines(_(CALLED_OFF[event.progress.cause]), going_on, small(_next_week(event)))
        return Screen(lines(heading, why), accent=Accent.QUIET)
    if event.phase is Phase.FINISHED:
        return _podium(overview, names, heading)
    if event.started:
        return _under_way(overview, names, heading)
    return _signing_up(event, names, heading)


def event_button(event: Event, label: str, action: Action, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, press_id(action, NO_TABLE, event.id), tone)


def scoring_rule() -> str:
    return _(
        "A table gives {points} points for first, down to 0 for last. "
        "Ties go to rivals' mean points, then wins.",
        points=FIRST_PLACE_POINTS,
    )


def figure(number: Fraction | float) -> str:
    return decimal(float(number))


def crowning(event: Event, names: EventNames) -> str:
    champions = listed(names.some(event.champions, MOST_CHAMPIONS_NAMED))
    if not event.champions:
        return _("Nobody scored, so there is no champion.")
    return "🏆 " + ngettext(
        "{champions} is the champion!",
        "{champions} share the title!",
        len(event.champions),
        champions=champions,
    )


def score_row(score: Score, names: EventNames, *more: str) -> str:
    finished = names.event.phase is Phase.FINISHED
    rank = (
        MEDALS[score.place] if finished and score.points and score.place in MEDALS else f"`{score.place:>2}`"
    )
    points = ngettext(
        "{points} point", "{points} points", 1 if score.points == 1 else 2, points=figure(score.points)
    )
    out = score.entrant.presence is not Presence.IN and not finished
    return dotted(f"{rank} {names(score.entrant)}", f"**{points}**", _("out") if out else "", *more)


def table_link(event: Event, table: EventTable) -> str:
    if table.channel_id != event.channel_id:
        return f"<#{table.channel_id}>"
    label = _("Table {number}", number=table.id)
    if table.message_id is None:
        return label
    return f"[{label}](https://discord.com/channels/{event.server_id}/{table.channel_id}/{table.message_id})"


def _facts(event: Event, names: EventNames) -> str:
    return dotted(
        event.box.name if event.name else "",
        ngettext("{n} round", "{n} rounds", event.plan.rounds),
        _("weekly") if event.plan.weekly_from else "",
        _("organised by {organiser}", organiser=names.organiser),
    )


def _signing_up(event: Event, names: EventNames, heading: str) -> Screen:
    starts_at, waited_for = event.progress.starts_at, event.to_check_in
    if starts_at is None:
        when = _("It starts when {organiser} presses Start now.", organiser=names.organiser)
    else:
        when = _("It starts {date}, {soon}.", date=timestamp(starts_at, "F"), soon=timestamp(starts_at))
    here = [entrant for entrant in event.entered if entrant not in waited_for]
    who = names.field(here) if here else ""
    if waited_for:
        who = lines(who, _("**Press Join to check in:** {names}", names=listed(names.some(waited_for))))
    slow = (
        _("Every round is dealt at the start, with two weeks to play.")
        if event.plan.pace is Pace.SLOW
        else ""
    )
    computers = [event_button(event, _("Add computer"), Action.EVENT_COMPUTER)]
    if any(entrant.computer for entrant in event.entered):
        computers.append(event_button(event, _("Remove a computer"), Action.EVENT_NO_COMPUTER))
    return Screen(
        lines(heading, when),
        who or _("Nobody has joined yet."),
        small(option_terms(event.options, event.plan.clock), slow, scoring_rule()),
        [
            event_button(event, _("Join"), Action.EVENT_JOIN, Tone.MAIN),
            event_button(event, _("Leave"), Action.EVENT_LEAVE),
            event_button(
                event, _("Start now"), Action.EVENT_START, Tone.GOOD if can_be_played(event) else Tone.PLAIN
            ),
        ],
        [Button(_("How to play"), press_id(Action.RULES, NO_TABLE, event.box.id)), *computers],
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
    playing = [table for _slot, table in sorted(overview.tables.items()) if table.live]
    links = list(dict.fromkeys(table_link(event, table) for table in playing))
    watch = (
        _("Watch: {tables}", tables=dotted(*links[:MOST_LINKS], "…" if links[MOST_LINKS:] else ""))
        if links
        else ""
    )
    entry = []
    if has_rounds_to_deal(event):
        entry = [
            event_button(event, _("Join"), Action.EVENT_JOIN),
            event_button(event, _("Leave"), Action.EVENT_LEAVE),
        ]
    return Screen(
        lines(heading, state),
        _leaders(overview, names),
        small(watch, scoring_rule()),
        [
            event_button(event, _("My table"), Action.EVENT_TABLE, Tone.MAIN),
            event_button(event, _("Standings"), Action.EVENT_STANDINGS),
            *entry,
        ],
    )


def _leaders(overview: Overview, names: EventNames) -> str:
    scores = overview.scores
    if not any(score.points for score in scores):
        return names.field([score.entrant for score in scores])
    rest = len(scores) - MOST_RANKED
    more = ngettext("{n} more is under Standings.", "{n} more are under Standings.", rest) if rest > 0 else ""
    return lines((score_row(score, names) for score in scores[:MOST_RANKED]), small(more))


def _podium(overview: Overview, names: EventNames, heading: str) -> Screen:
    event, scores = overview.event, overview.scores
    cause = event.progress.cause
    tiebreak = ""
    if len(event.champions) == 1 and len(scores) > 1 and scores[0].points == scores[1].points:
        by_rivals = scores[0].rivals_mean > scores[1].rivals_mean
        tiebreak = (
            _("Level on points, so stronger rivals decided it.")
            if by_rivals
            else _("Level on points, so more wins decided it.")
        )
    return Screen(
        lines(heading, f"**{crowning(event, names)}**", tiebreak, _(CUT_SHORT[cause]) if cause else ""),
        _leaders(overview, names),
        small(scoring_rule(), _next_week(event)),
        [event_button(event, _("Standings"), Action.EVENT_STANDINGS)],
        accent=Accent.GOLD,
    )


def _next_week(event: Event) -> str:
    if event.progress.repeats:
        return _("Next week's is open below.")
    return _("It will not repeat.") if event.plan.weekly_from else ""
