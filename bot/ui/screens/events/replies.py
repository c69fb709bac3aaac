"""What one person is told about events, and the plain messages that an event posts."""

from collections.abc import Sequence

from bot.events import Entrant, Event, Phase, Presence
from bot.sessions.events import Overview
from bot.sessions.events.entering import has_rounds_to_deal
from bot.sessions.records import Paging
from bot.sources import EventSlot
from bot.table import Table
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import visible_name
from bot.ui.screen import Accent, Button, Entry, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.events.event import (
    EventNames,
    crowning,
    event_button,
    figure,
    score_row,
    scoring_rule,
    table_link,
)
from bot.ui.screens.playing.framing import Framing
from games.core.language import _, ngettext
from games.core.scene import Tone

SCORES_A_PAGE = 10


def waiting_screen(event: Event, user_id: int) -> Screen:
    """For someone with no table just now. A hand may take its place, so it says only what will stay true."""
    entrant, rounds = event.entrant(user_id), event.progress.rounds
    heading = f"{event.box.emoji} **{EventNames(event).title}**"
    rules = Button(_("How to play"), press_id(Action.RULES, NO_TABLE, event.box.id))
    standings = event_button(event, _("Standings"), Action.EVENT_STANDINGS)
    if not has_rounds_to_deal(event):
        return Screen(lines(heading, _("You have no table left to play.")), [standings], accent=Accent.QUIET)
    if entrant is None or entrant.presence is not Presence.IN:
        join = event_button(event, _("Join"), Action.EVENT_JOIN, Tone.MAIN)
        if entrant and entrant.presence is Presence.REMOVED:
            return Screen(lines(heading, _("You were removed from this event.")), accent=Accent.QUIET)
        return Screen(lines(heading, _("You are not in this event. Join to play its next round.")), [join])
    if not rounds:
        news = _("You are in.")
    elif rounds[-1].bye == entrant.number:
        news = _("You sit out round {round}, which scores as a win.", round=len(rounds))
    else:
        news = _("You are in for round {round}.", round=len(rounds) + 1)
    promise = _("When you are dealt in, your hand shows here or I ping you.")
    return Screen(
        lines(heading, news, small(promise)), [standings, rules] if rounds else [rules], accent=Accent.QUIET
    )


def withdrawn_screen(event: Event, *, at_a_table: bool) -> Screen:
    news = _("You have left **{event}**.", event=EventNames(event).title)
    return Screen(
        lines(news, _("Your table in this round plays on.") if at_a_table else ""), accent=Accent.QUIET
    )


def standings_screen(overview: Overview, user_id: int, page: int) -> Screen:
    event, names = overview.event, EventNames(overview.event)
    paging = Paging.nearest(page, len(overview.scores), SCORES_A_PAGE)
    shown = overview.scores[paging.page * SCORES_A_PAGE :][:SCORES_A_PAGE]
    shown += [score for score in overview.scores if score.entrant.user_id == user_id and score not in shown]
    rows = []
    for score in shown:
        level = sum(other.points == score.points for other in overview.scores) > 1
        mean = _("rivals {mean}", mean=figure(score.rivals_mean)) if level and score.rivals_mean else ""
        playing = overview.tables_of(score.entrant.user_id) if score.entrant.user_id else []
        row = score_row(score, names, mean, table_link(event, playing[0]) if playing else "")
        rows.append(f"{row} 👈" if score.entrant.user_id == user_id else row)
    return Screen(
        lines(f"### {event.box.emoji} {names.title}", small(buttons.page_number(paging))),
        lines(rows) or _("Nobody has joined yet."),
        small(scoring_rule()),
        buttons.turn_pages(paging, Action.EVENT_STANDINGS, event.id),
    )


def events_screen(live: Sequence[Event], past: Sequence[Event]) -> Screen:
    if not (live or past):
        return Screen(_("There are no events here yet. `/event create` starts one."))
    won = (
        lines(
            dotted(f"{event.box.emoji} **{EventNames(event).title}**", timestamp(event.progress.since, "d")),
            small(crowning(event, EventNames(event))),
        )
        for event in past
    )
    return Screen(
        f"### {_('Events')}",
        *map(event_entry, live),
        lines(f"**{_('Past events')}**", won) if past else "",
    )


def event_entry(event: Event) -> Entry:
    return Entry(_summary(event), _way_in(event))


def which_event(
    events: Sequence[Event], question: str, verb: str, action: Action, *arguments: object
) -> Screen:
    entries = (
        Entry(_summary(each), Button(verb, press_id(action, NO_TABLE, each.id, *arguments), Tone.BAD))
        for each in events
    )
    return Screen(f"### {question}", *entries, [buttons.cancel(_("Never mind"))])


def removed_screen(event: Event, user_id: int) -> Screen:
    entrant = event.entrant(user_id)
    name = visible_name(entrant.name if entrant else "")
    return Screen(
        _("**{player}** will not be seated again at **{event}**.", player=name, event=EventNames(event).title)
    )


def check_in_notice(event: Event, called: Sequence[Entrant], *, anonymous: bool) -> Screen:
    """It is read on a lock screen, where a timestamp shows as its raw code."""
    mentions = " ".join(f"<@{entrant.user_id}>" for entrant in called)
    news = _("{event} starts soon. Check in to be seated.", event=EventNames(event, anonymous).title)
    return Screen(f"{news} {mentions}", [event_button(event, _("I'm here"), Action.EVENT_JOIN, Tone.GOOD)])


def champion_notice(event: Event, *, anonymous: bool) -> Screen:
    names = EventNames(event, anonymous)
    news = _("{event} is over.", event=names.title)
    return Screen(
        f"{news} {crowning(event, names)}", [event_button(event, _("Standings"), Action.EVENT_STANDINGS)]
    )


def _summary(event: Event) -> str:
    if event.started:
        state = _("under way")
    else:
        state = timestamp(event.progress.starts_at) if event.progress.starts_at else _("not started")
    entrants = ngettext("{n} entrant", "{n} entrants", len(event.entered))
    return lines(
        f"{event.box.emoji} **{EventNames(event).title}**",
        small(dotted(state, entrants, f"<#{event.channel_id}>")),
    )


def _way_in(event: Event) -> Button:
    if event.phase in (Phase.OPEN, Phase.CHECK_IN):
        return event_button(event, _("Join"), Action.EVENT_JOIN, Tone.MAIN)
    return event_button(event, _("Standings"), Action.EVENT_STANDINGS)


def event_framing(table: Table, slot: EventSlot) -> Framing:
    standings = press_id(Action.EVENT_STANDINGS, NO_TABLE, slot.event_id)
    return Framing(
        after_leaving=_("You sit out any later rounds, unless you join the event again."),
        after_the_result=_("If the event has another round for you, it shows here or I ping you."),
        instead_of_a_rematch=Button(_("Standings"), standings, Tone.MAIN),
    )
