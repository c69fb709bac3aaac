"""What one person reads about their own place in an event."""

from bot.events import Pace, Phase, Presence
from bot.sessions.events.entering import has_rounds_to_deal
from bot.sessions.events.series import MOST_MISSED_WEEKS, comes_again
from bot.sessions.events.situations import EntrantState, Situation
from bot.sessions.events.timetable import TEMPOS
from bot.ui.ids import Action
from bot.ui.screen import Accent, Button, Screen, lines, small, timestamp
from bot.ui.screens.events import event as public
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.events.scores import crowning, in_points
from games.core.language import N_, _, in_this_language, ngettext
from games.core.scene import Tone

# In the id of the button that ends `Every week`.
STOP = "stop"
OUT = {
    EntrantState.NOT_IN: N_("You are not in this event."),
    EntrantState.WITHDREW: N_("You have left this event."),
    EntrantState.MISSED_CHECK_IN: N_("You did not check in, so you were not seated."),
    EntrantState.LEFT_TABLE: N_("You left your table, so you are not seated again."),
    EntrantState.STAYED_AWAY: N_("You were away from your table, so you are not seated again."),
}


def situation_screen(situation: Situation, now: float) -> Screen:
    """It can be kept up for only a quarter of an hour, so it says when it was true."""
    event, state = situation.overview.event, situation.state
    as_of = _("As of {when}.", when=timestamp(now)) if event.live else ""
    weekly = _weekly_buttons(situation)
    others = [public.standings_button(event)] if event.started else []
    if state in (EntrantState.SIGNED_UP, EntrantState.MUST_CHECK_IN, EntrantState.NOT_IN) and event.live:
        others.append(public.rules_button(event))
    return Screen(
        lines(EventNames(event).heading, _news(situation)),
        small(_promise(situation), _regularity(situation), as_of),
        [*_next_steps(situation), *weekly],
        others,
        accent=Accent.GOLD if state is EntrantState.MUST_CHECK_IN else Accent.QUIET,
    )


def add_postscript(hand: Screen, situation: Situation) -> Screen:
    """To the hand of someone who has finished at a table."""
    if in_words := hand.in_words:
        hand.in_words = in_this_language(lambda: add_postscript(in_words(), situation))
    first_row, *other_rows = [block for block in hand.blocks if isinstance(block, list)] or [[]]
    if situation.state in OUT:
        first_row = [*_next_steps(situation), *first_row]
    above = (block for block in hand.blocks if not isinstance(block, list))
    hand.blocks = Screen(*above, _news(situation), first_row, *other_rows).blocks
    return hand


def _news(situation: Situation) -> str:
    event, state = situation.overview.event, situation.state
    names, dealt = EventNames(event), len(event.progress.rounds)
    match state:
        case EntrantState.SIGNED_UP:
            return lines(f"✅ **{_('You are in.')}**", public.when_it_starts(event, names))
        case EntrantState.MUST_CHECK_IN:
            return lines(f"👉 **{_('Check in to be seated.')}**", public.when_it_starts(event, names))
        case EntrantState.AT_A_TABLE:
            return _playing(situation)
        case EntrantState.BYE:
            bye = _(
                "You are the odd one out in round {round}, so you have a bye. It scores as a win.",
                round=dealt,
            )
            return lines(bye, _what_follows(situation))
        case EntrantState.BETWEEN_ROUNDS | EntrantState.PLAYED_ALL:
            return _what_follows(situation)
        case EntrantState.REMOVED:
            return _("You were removed from this event.")
        case EntrantState.OFF:
            return public.why_off(event)
        case EntrantState.OVER:
            return lines(f"**{_('This event is over.')}** {crowning(event, names)}", _placing(situation))
    if not event.started:
        return _(OUT[state])
    if has_rounds_to_deal(event):
        return lines(_(OUT[state]), _("Join to play round {round}.", round=dealt + 1))
    return lines(_(OUT[state]), _("Every round has been dealt, so it is too late to join."))


def _playing(situation: Situation) -> str:
    event = situation.overview.event
    if event.plan.pace is Pace.SLOW and situation.tables:
        return ngettext("You have {n} table in play.", "You have {n} tables in play.", len(situation.tables))
    playing = _("You have a table in round {round}.", round=len(event.progress.rounds))
    if situation.entrant and situation.entrant.presence is Presence.WITHDRAWN:
        return lines(_(OUT[EntrantState.WITHDREW]), _("Your table in this round plays on."))
    return playing if event.live else lines(public.why_off(event), _("Your table in this round plays on."))


def _what_follows(situation: Situation) -> str:
    event, score = situation.overview.event, situation.score
    following, so_far = len(event.progress.rounds) + 1, ""
    if score and score.entrant.number in event.ever_seated:
        so_far = _("You have {points} so far.", points=in_points(score.points))
    if not has_rounds_to_deal(event):
        ahead = _("**You have no table left to play.** The champion is named when the last one ends.")
    elif event.phase is Phase.BREAK:
        when = timestamp(event.progress.until)
        ahead = _("**You are in for round {round}**, which starts {when}.", round=following, when=when)
    else:
        ahead = _("**You are in for round {round}**, once this round's tables have ended.", round=following)
    return f"{ahead} {so_far}".strip()


def _placing(situation: Situation) -> str:
    overview, score = situation.overview, situation.score
    if score is None:
        return ""
    tonight = _(
        "Your place is {place} of {entrants}, with {points}.",
        place=score.place,
        entrants=len(overview.scores),
        points=in_points(score.points),
    )
    overall = (
        _(
            "Across its nights your place is {place}, with {points}.",
            place=place,
            points=in_points(own.points),
        )
        for place, own in overview.series.ranked
        if own.user_id == score.entrant.user_id and overview.series.nights > 1
    )
    return " ".join((tonight, *overall))


def _promise(situation: Situation) -> str:
    event, entrant = situation.overview.event, situation.entrant
    to_be_seated = situation.state in (EntrantState.SIGNED_UP, EntrantState.BYE, EntrantState.BETWEEN_ROUNDS)
    if not (entrant and to_be_seated and has_rounds_to_deal(event)):
        return ""
    fresh_from = (event.progress.starts_at or 0) - TEMPOS[event.plan.pace].fresh
    if event.phase is Phase.OPEN and entrant.seen_at < fresh_from:
        return _("Before it starts, I ping you to check in.")
    return _("When you are dealt in, your hand shows here or I ping you.")


def _regularity(situation: Situation) -> str:
    event, entrant = situation.overview.event, situation.entrant
    if not (entrant and entrant.every_week) or situation.state is EntrantState.REMOVED:
        return ""
    if event.live:
        return ngettext(
            "I sign you up every week, until you miss {n} in a row.",
            "I sign you up every week, until you miss {n} in a row.",
            MOST_MISSED_WEEKS,
        )
    if not event.progress.repeats:
        return _("It will not repeat.")
    if comes_again(event, entrant):
        return _("I signed you up for the next week.")
    return _("You missed several weeks in a row, so I no longer sign you up.")


def _next_steps(situation: Situation) -> list[Button]:
    event, state = situation.overview.event, situation.state
    if state is EntrantState.AT_A_TABLE:
        return [public.table_button(event)]
    if not has_rounds_to_deal(event) or state is EntrantState.REMOVED:
        return []
    if state in OUT:
        return [public.join_button(event)]
    # It brings this message up to date, once the bot can no longer do that unasked.
    refresh = public.event_button(event, _("Refresh"), Action.EVENT_TABLE)
    return [
        public.check_in_button(event) if state is EntrantState.MUST_CHECK_IN else refresh,
        public.leave_button(event),
    ]


def _weekly_buttons(situation: Situation) -> list[Button]:
    event, entrant = situation.overview.event, situation.entrant
    if not (event.live and event.plan.weekly_from and entrant) or situation.state is EntrantState.REMOVED:
        return []
    if entrant.every_week:
        return [public.event_button(event, _("Not every week"), Action.EVENT_WEEKLY, Tone.PLAIN, STOP)]
    return [public.weekly_button(event)]
