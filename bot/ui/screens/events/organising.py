"""What an event's organiser is shown and asked."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot.events import Event
from bot.sessions.events.situations import EntrantState, Situation
from bot.sessions.events.start_suggestions import moment_in_words
from bot.ui.ids import Action
from bot.ui.names import literal
from bot.ui.screen import Accent, Entry, Screen, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.events.event import event_button, facts
from bot.ui.screens.events.listing import summary
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.events.scores import in_points
from games.core.language import _, ngettext
from games.core.scene import Tone
from games.core.words import listed

# In the ids of the answers to these questions.
EARLY, WITHOUT_THEM = "early", "without"
THIS_WEEK, THE_SERIES = "week", "series"
ASK = "ask"


def panel_screen(event: Event, notice: str = "") -> Screen:
    computers = sum(entrant.computer for entrant in event.entered)
    row = [event_button(event, _("Add computer"), Action.EVENT_COMPUTER)]
    if computers:
        row.append(event_button(event, _("Remove a computer"), Action.EVENT_NO_COMPUTER))
    return Screen(
        lines(
            _("Organising {event}", event=EventNames(event).heading),
            notice,
            ngettext("{n} computer is in.", "{n} computers are in.", computers) if computers else "",
            small(_("`/event edit` changes it, or shows this again. `/event cancel` calls it off.")),
        ),
        row,
        accent=Accent.QUIET,
    )


def start_as_read(event: Event, zone: ZoneInfo) -> str:
    """Discord shows a time in each reader's zone, which hides the zone that it was typed in."""
    if (starts_at := event.progress.starts_at) is None:
        return ""
    return _("It is set for {when}.", when=literal(moment_in_words(starts_at, zone)))


def edited_screen(event: Event, zone: ZoneInfo) -> Screen:
    later = _("Later weeks follow it.") if event.plan.weekly_from else ""
    return Screen(
        lines(EventNames(event).heading, small(facts(event)), start_as_read(event, zone)),
        lines(_("It is changed. Everyone who signed up is still in, and I am telling them."), later),
    )


def which_event(events: Sequence[Event], question: str, verb: str, action: Action, *more: str) -> Screen:
    tone = Tone.PLAIN if action is Action.EVENT_EDIT else Tone.BAD
    entries = (Entry(summary(each), event_button(each, verb, action, tone, *more)) for each in events)
    return Screen(f"### {question}", *entries, [buttons.cancel(_("Never mind"))])


def confirm_starting_early(event: Event) -> Screen:
    names = EventNames(event)
    used_up = _("Starting now uses up that week's night.") if event.plan.weekly_from else ""
    planned = _("It is planned for {date}, {soon}.", **_start(event))
    return Screen(
        lines("### " + _("Start {event} early?", event=names.title), planned, used_up),
        [
            buttons.cancel(_("Keep its time")),
            event_button(event, _("Start now"), Action.EVENT_START, Tone.BAD, EARLY),
        ],
    )


def checking_in_screen(event: Event, *, offers_to_end: bool) -> Screen:
    """The answer to a first press offers nothing, so that a second tap has nothing to land on."""
    names = EventNames(event)
    waiting = _("I have asked {names} to check in.", names=listed(names.some(event.to_check_in)))
    without = event_button(event, _("Start without them"), Action.EVENT_START, Tone.BAD, WITHOUT_THEM)
    return Screen(
        lines(names.heading, waiting, _("It starts {soon} at the latest.", soon=_start(event)["soon"])),
        [buttons.cancel(_("Wait for them")), without] if offers_to_end else [],
    )


def confirm_cancelling_weekly(event: Event) -> Screen:
    return Screen(
        lines("### " + _("Cancel this week, or every week?"), summary(event)),
        small(_("If you skip this week, the next opens at once, with its regulars signed up.")),
        [
            event_button(event, _("Skip this week"), Action.EVENT_CANCEL, Tone.MAIN, THIS_WEEK),
            event_button(event, _("End the series"), Action.EVENT_CANCEL, Tone.BAD, THE_SERIES),
        ],
        [buttons.cancel(_("Never mind"))],
    )


def cancelled_screen(event: Event) -> Screen:
    title = EventNames(event).title
    if event.progress.repeats:
        return Screen(_("**{event}** skips this week, and the next is open.", event=title))
    return Screen(_("**{event}** is cancelled.", event=title))


def confirm_removing(theirs: Situation) -> Screen:
    event, entrant, score = theirs.overview.event, theirs.entrant, theirs.score
    assert entrant is not None
    names = EventNames(event)
    lost = ""
    if score and score.points:
        lost = _("They lose their place and {points}. Others keep theirs.", points=in_points(score.points))
    return Screen(
        lines(
            "### " + _("Remove {player} from {event}?", player=names(entrant), event=names.title),
            lost or _("They have no points to lose."),
            _("They are not seated again, and cannot join again."),
            _("Any table in play goes on.") if theirs.state is EntrantState.AT_A_TABLE else "",
        ),
        [
            event_button(event, _("Remove"), Action.EVENT_REMOVE, Tone.BAD, str(entrant.user_id)),
            buttons.cancel(_("Never mind")),
        ],
    )


def removed_screen(event: Event, user_id: int) -> Screen:
    entrant, names = event.entrant(user_id), EventNames(event)
    assert entrant is not None
    return Screen(
        _("**{player}** is out of **{event}** and its standings.", player=names(entrant), event=names.title)
    )


def _start(event: Event) -> dict[str, str]:
    starts_at = event.progress.starts_at or 0
    return {"date": timestamp(starts_at, "F"), "soon": timestamp(starts_at)}
