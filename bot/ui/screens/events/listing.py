"""Events as rows of a list."""

from collections.abc import Sequence

from bot.events import Event, Presence
from bot.sessions.events.entering import has_rounds_to_deal
from bot.ui.screen import Button, Entry, Screen, dotted, lines, small, timestamp
from bot.ui.screens.events import event as public
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.events.scores import crowning
from games.core.language import _, ngettext
from games.core.scene import Tone


def events_screen(live: Sequence[Event], past: Sequence[Event], user_id: int | None = None) -> Screen:
    if not (live or past):
        return Screen(_("There are no events here yet. `/event create` starts one."))
    won = (
        lines(
            dotted(EventNames(event).heading, timestamp(event.progress.since, "d")),
            small(crowning(event, EventNames(event))),
        )
        for event in past
    )
    return Screen(
        f"### {_('Events')}",
        *(event_entry(event, user_id) for event in live),
        lines(f"**{_('Past events')}**", won) if past else "",
    )


def event_entry(event: Event, user_id: int | None = None) -> Entry:
    return Entry(summary(event), _way_in(event, user_id))


def summary(event: Event) -> str:
    if event.started:
        state = _("under way")
    else:
        state = timestamp(event.progress.starts_at) if event.progress.starts_at else _("not started")
    entrants = ngettext("{n} entrant", "{n} entrants", len(event.entered))
    return lines(EventNames(event).heading, small(dotted(state, entrants, f"<#{event.channel_id}>")))


def _way_in(event: Event, user_id: int | None) -> Button:
    entrant = event.entrant(user_id) if user_id else None
    if entrant and entrant in event.to_check_in:
        return public.check_in_button(event)
    if entrant and entrant.presence in (Presence.IN, Presence.REMOVED):
        return public.table_button(event, Tone.PLAIN)
    return public.join_button(event) if has_rounds_to_deal(event) else public.standings_button(event)
