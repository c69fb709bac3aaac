"""What an event posts at the foot of its channel. It is read on a lock screen, so it has no styling."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from bot.events import Event, Pace, Phase
from bot.sessions.events.entering import has_rounds_to_deal
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens.events import event as public
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.events.scores import crowning
from games.core.language import N_, _
from games.core.scene import Tone

# A message holds 2,000 characters, and a mention takes up to 24.
MENTIONS_A_MESSAGE = 50


class News(StrEnum):
    """Why someone is pinged."""

    EDITED = "edited"
    CHECK_IN = "check-in"
    BYE = "bye"
    MISSED_CHECK_IN = "missed"
    STAYED_AWAY = "away"
    REMOVED = "removed"
    CHAMPION = "champion"
    OVER = "over"
    OFF = "off"


SENTENCES = {
    News.EDITED: N_("{called}, you are still signed up after the change."),
    News.CHECK_IN: N_("{called}, check in to be seated."),
    News.BYE: N_("{called}, you are the odd one out, so you have a bye. It scores as a win."),
    News.MISSED_CHECK_IN: N_("{called}, you did not check in, so you were not seated."),
    News.STAYED_AWAY: N_("{called}, you were away from your table, so you are not seated again."),
    News.REMOVED: N_("{called}, you were removed from it."),
    News.CHAMPION: N_("Well played, {called}!"),
    News.OVER: N_("Thanks for playing, {called}."),
    News.OFF: N_("{called}, you had signed up."),
}
Called = Mapping[News, Sequence[int]]


def in_messages(called: Called) -> Iterator[Called]:
    """As many to a message as it holds. There is one message even for nobody."""
    pairs = [(news, user_id) for news in News for user_id in called.get(news, ())]
    for first in range(0, len(pairs) or 1, MENTIONS_A_MESSAGE):
        part: dict[News, list[int]] = {}
        for news, user_id in pairs[first : first + MENTIONS_A_MESSAGE]:
            part.setdefault(news, []).append(user_id)
        yield part


def notice_screen(event: Event, called: Called, role_id: int | None, *, anonymous: bool) -> Screen:
    names = EventNames(event, anonymous)
    changed = event.phase is Phase.OPEN and News.EDITED in called
    headline = _("{event} has changed.", event=names.title) if changed else _headline(event, names)
    headline += f" <@&{role_id}>" if role_id else ""
    pings = (
        _(SENTENCES[news], called=" ".join(f"<@{user_id}>" for user_id in user_ids))
        for news, user_ids in called.items()
    )
    # Last, because a lock screen shows a time as its raw code.
    plan = lines(public.facts(event), public.when_it_starts(event, names))
    with_plan = News.EDITED in called or (role_id and event.phase is Phase.OPEN)
    return Screen(lines(headline, pings, plan if with_plan else ""), _buttons(event, called, role_id))


def _headline(event: Event, names: EventNames) -> str:
    if event.phase is Phase.OPEN:
        return _("{event} is open for sign-ups.", event=names.title)
    if event.phase is Phase.CHECK_IN:
        return _("{event} starts soon.", event=names.title)
    if event.phase is Phase.FINISHED:
        return f"{_('{event} is over.', event=names.title)} {crowning(event, names)}"
    if event.phase is Phase.CALLED_OFF:
        return f"{_('{event} is off.', event=names.title)} {public.why_off(event)}"
    if event.plan.pace is Pace.SLOW:
        return _("{event} has begun.", event=names.title)
    blanks = {"event": names.title, "round": len(event.progress.rounds), "rounds": event.plan.rounds}
    if event.phase is Phase.BREAK:
        return _("{event}: round {round} of {rounds} has ended.", **blanks)
    return _("{event}: round {round} of {rounds} has begun.", **blanks)


def _buttons(event: Event, called: Called, role_id: int | None) -> list[Button]:
    if not event.live:
        return [public.standings_button(event)] if event.started else []
    if event.started:
        is_out = called.keys() & {News.MISSED_CHECK_IN, News.STAYED_AWAY} and has_rounds_to_deal(event)
        second = public.join_button(event, Tone.PLAIN) if is_out else public.standings_button(event)
        return [public.table_button(event), second]
    if event.phase is Phase.CHECK_IN:
        return [public.check_in_button(event)]
    if News.EDITED in called:
        return [public.leave_button(event)]
    return [public.join_button(event)] if role_id else []
