"""An event's points, as rows and as a page of standings."""

from collections.abc import Sequence
from fractions import Fraction

from bot.events import Event, EventTable, Phase, Presence
from bot.sessions.events import Overview
from bot.sessions.events.standings import FIRST_PLACE_POINTS, Score
from bot.sessions.records import Paging
from bot.sources import EventSlot
from bot.ui.ids import Action
from bot.ui.screen import Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.events.names import EventNames
from bot.ui.screens.playing.result import MEDALS
from games.core.language import _, ngettext
from games.core.words import decimal, listed

SCORES_A_PAGE = 10
MOST_CHAMPIONS_NAMED = 4
MOST_ACROSS_NIGHTS = 5


def figure(number: Fraction | float) -> str:
    return decimal(float(number))


def in_points(number: Fraction | float) -> str:
    return ngettext("{points} point", "{points} points", 1 if number == 1 else 2, points=figure(number))


def scoring_rule(shown: Sequence[Score] = ()) -> str:
    """It explains a bye or a tiebreak only where one is to be seen."""
    rule = _("A table gives {points} points for first, down to 0 for last.", points=FIRST_PLACE_POINTS)
    bye = _("A bye, for the odd one out, scores as a win.") if any(score.byes for score in shown) else ""
    broken = any(_parted_from(score, shown) for score in shown)
    tiebreak = _("Level scores are ranked by rivals' mean points, then by wins.") if broken else ""
    return " ".join(filter(None, (rule, bye, tiebreak)))


def crowning(event: Event, names: EventNames) -> str:
    if not event.champions:
        return _("Nobody scored, so there is no champion.")
    return "🏆 " + ngettext(
        "{champions} is the champion!",
        "{champions} share the title!",
        len(event.champions),
        champions=listed(names.some(event.champions, MOST_CHAMPIONS_NAMED)),
    )


def score_row(score: Score, names: EventNames, *more: str) -> str:
    finished = names.event.phase is Phase.FINISHED
    rank = (
        MEDALS[score.place] if finished and score.points and score.place in MEDALS else f"`{score.place:>2}`"
    )
    byes = ngettext("{n} bye", "{n} byes", score.byes) if score.byes else ""
    out = _("out") if score.entrant.presence is not Presence.IN and not finished else ""
    return dotted(f"{rank} {names(score.entrant)}", f"**{in_points(score.points)}**", byes, out, *more)


def across_nights(overview: Overview, names: EventNames) -> str:
    series = overview.series
    if series.nights < 2:
        return small(_("These points start a table across its nights.")) if series.nights else ""
    rows = []
    for place, score in series.ranked[:MOST_ACROSS_NIGHTS]:
        entrant = overview.event.entrant(score.user_id)
        name = names(entrant) if entrant else names.person(score.name)
        rows.append(dotted(f"`{place:>2}` {name}", in_points(score.points)))
    return lines(f"**{ngettext('Across {n} night', 'Across {n} nights', series.nights)}**", rows)


def table_link(event: Event, slot: EventSlot, table: EventTable) -> str:
    if table.channel_id != event.channel_id:
        return f"<#{table.channel_id}>"
    label = _("Table {number}", number=slot.position)
    if table.message_id is None:
        return label
    return f"[{label}](https://discord.com/channels/{event.server_id}/{table.channel_id}/{table.message_id})"


def standings_screen(overview: Overview, user_id: int, page: int) -> Screen:
    event, names = overview.event, EventNames(overview.event)
    paging = Paging.nearest(page, len(overview.scores), SCORES_A_PAGE)
    shown = overview.scores[paging.page * SCORES_A_PAGE :][:SCORES_A_PAGE]
    shown += [score for score in overview.scores if score.entrant.user_id == user_id and score not in shown]
    links = {table.id: table_link(event, slot, table) for slot, table in overview.tables.items()}
    rows = []
    for score in shown:
        playing = overview.tables_of(score.entrant.user_id) if score.entrant.user_id else []
        row = score_row(score, names, _tiebreak(score, shown), links[playing[0].id] if playing else "")
        rows.append(f"{row} 👈" if score.entrant.user_id == user_id else row)
    return Screen(
        lines(f"### {event.box.emoji} {names.title}", small(buttons.page_number(paging))),
        lines(rows) or _("Nobody has joined yet."),
        small(scoring_rule(shown)),
        buttons.turn_pages(paging, Action.EVENT_STANDINGS, event.id),
    )


def _parted_from(score: Score, shown: Sequence[Score]) -> list[Score]:
    """Those with the same points and another place."""
    return [other for other in shown if other.points == score.points and other.place != score.place]


def _tiebreak(score: Score, shown: Sequence[Score]) -> str:
    others = _parted_from(score, shown)
    by_rivals = any(other.rivals_mean != score.rivals_mean for other in others)
    by_wins = any(other.rivals_mean == score.rivals_mean for other in others)
    return dotted(
        _("rivals {mean}", mean=figure(score.rivals_mean)) if by_rivals else "",
        ngettext("{n} win", "{n} wins", score.wins) if by_wins else "",
    )
