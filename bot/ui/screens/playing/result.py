"""How a finished table is told."""

from collections import defaultdict

from bot.sessions.records.meetings import MEETINGS_A_DAY
from bot.sessions.tables.placings import Forfeit, forfeit
from bot.table import Result, Table, Unrated, Verdict
from bot.ui.names import Names
from bot.ui.screen import dotted, lines, small
from games.computer.levels import Level
from games.core.game import Seat
from games.core.language import N_, _, ngettext
from games.core.words import labelled, listed, numeral, signed

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# With more people than this on the board, their ratings are left to the details.
MOST_BESIDE_RATINGS = 2
PLACES = {2: N_("2nd"), 3: N_("3rd")}
FORFEITS = {
    Forfeit.LEFT: N_("left"),
    Forfeit.AWAY: N_("stayed away"),
    Forfeit.MISSED_TURNS: N_("missed over a third of their turns"),
}
UNRATED = {
    Unrated.ALONE: N_("Games against computers have a leaderboard of their own."),
    Unrated.HINTED: N_("Hints were used, so this table is on no leaderboard."),
    Unrated.FRIENDLY: N_("This was a friendly game, so it is on no leaderboard."),
    Unrated.DAILY: N_("The daily has boards of its own."),
    Unrated.RESTORED: N_("This game was restored from a backup, so its cards may have been seen."),
    Unrated.PAIR_LIMIT: N_("The same two people count only {limit} times a day in a game."),
    Unrated.EARLY_LEAVER: N_("A leaver in the opening moves loses, but nobody gains."),
    Unrated.FORGOTTEN_RIVAL: N_(
        "A pair counts {limit} times a day, and I cannot tell a new rival from one forgotten today."
    ),
}


def announcement(table: Table, names: Names) -> str:
    """Who won, and what decided it."""
    winners = [seat for seat, end in enumerate(table.results) if end.verdict is not Verdict.LOSS]
    named = listed(map(names, winners))
    if table.play.outcome is None and not table.resigned:
        return _why_it_stopped(table)
    if len(winners) == 1:
        headline = "🏆 " + _("{player} wins!", player=named)
    else:
        headline = "🤝 " + _("{players} share first place.", players=named) if winners else _("Nobody wins.")
    hurried = (
        _("The round ran out of time, so stand-ins finished the game.")
        if table.played_out and table.people
        else ""
    )
    return lines(headline, _what_decided(table, winners, names), small(hurried))


def _why_it_stopped(table: Table) -> str:
    if all(person.left for person in table.people.values()):
        return _("The game stopped because everyone had left.")
    return _("The game stopped because nobody was playing any more.")


def _what_decided(table: Table, winners: list[Seat], names: Names) -> str:
    outcome = table.play.outcome
    if outcome is None:
        return _("{player} resigned.", player=names(1 - winners[0]))
    if not winners:
        return _("Everyone forfeited their place.")
    passed_over = [seat for seat in outcome.winners if seat not in winners]
    if not passed_over:
        return names.fill(outcome.reason)
    players = listed(map(names, passed_over))
    if set(winners) & set(outcome.winners):
        return ngettext(
            "{players} finished level, but forfeited.",
            "{players} finished level, but forfeited.",
            len(passed_over),
            players=players,
        )
    return ngettext(
        "{players} finished ahead, but forfeited.",
        "{players} finished ahead, but forfeited.",
        len(passed_over),
        players=players,
    )


def ranking(table: Table, names: Names, only: Seat | None = None, *, full: bool = False) -> str:
    """A seat's number is spelled out, since a numbered badge beside a place would read as one.

    With `only`, no other seat's standing is shown.
    """
    ranked = sorted(enumerate(table.results), key=lambda pair: pair[1].place)
    outcome = table.play.outcome
    score_name = (outcome and outcome.score_name) or _(table.box.score_name)

    def named(seat: Seat) -> str:
        if names.pictured[seat] and not full:
            return names(seat)
        return _("**{player}** (seat {seat})", player=names.bare(seat), seat=seat + 1)

    rows = (
        dotted(
            f"{_rank(end)} {named(seat)}",
            None if end.score is None else labelled(score_name, numeral(end.score)),
            _(FORFEITS[why]) if (why := forfeit(table, seat)) else None,
        )
        for seat, end in ranked
    )
    shown = [(seat, end) for seat, end in ranked if only in (None, seat)]
    standings = [
        _(
            "{player} {net} (#{place})",
            player=names.in_a_crowd(seat),
            net=signed(end.net),
            place=end.board_place,
        )
        for seat, end in shown
        if end.net is not None
    ]
    changes = [labelled(names.bare(seat), change) for seat, end in shown if (change := rating_change(end))]
    season = _("**Season:** {standings}", standings=dotted(*standings)) if standings else ""
    return lines(
        rows,
        small(season, dotted(*changes) if full or only is not None or _has_room_for_ratings(table) else ""),
    )


def _has_room_for_ratings(table: Table) -> bool:
    return sum(end.net is not None for end in table.results) <= MOST_BESIDE_RATINGS


def _rank(end: Result) -> str:
    """Only first place is recorded as a win or a draw, so only that has a medal."""
    if end.leaver:
        return "🏳️"
    return _ordinal(end.place) if end.verdict is Verdict.LOSS else MEDALS[1]


def place(number: int) -> str:
    return MEDALS.get(number) or _ordinal(number)


def _ordinal(number: int) -> str:
    # Translators: A place from 4 to 12.
    return _(PLACES[number]) if number in PLACES else _("{place}th", place=number)


def rating(points: int, provisional: bool) -> str:
    return f"{numeral(points)}?" if provisional else numeral(points)


def rating_change(end: Result) -> str:
    if end.rating is None or end.rating_before is None:
        return ""
    return _(
        "rating {rating} ({change})",
        rating=rating(end.rating, end.provisional),
        change=signed(end.rating - end.rating_before),
    )


def why_unrated(table: Table, names: Names) -> str:
    by_reason = defaultdict(list)
    for seat in table.people:
        if reason := table.results[seat].unrated:
            by_reason[reason].append(names(seat))
    notes = []
    for reason, people in by_reason.items():
        why = _(UNRATED[reason], limit=MEETINGS_A_DAY)
        if len(people) < len(table.people):
            notes.append(_("Unrated for {people}. {why}", people=listed(people), why=why))
        else:
            notes.append(_("Unrated. {why}", why=why))
    if len(table.people) == 1 and not table.hinted:
        notes.append(_why_not_hard(table))
    if any(end.provisional for end in table.results) and _has_room_for_ratings(table):
        notes.append(_("A rating with ? is provisional."))
    return lines(notes)


def _why_not_hard(table: Table) -> str:
    unsearched = sum(player.unsearched_moves for player in table.players)
    if not unsearched or any(player.level_played is Level.HARD for player in table.players):
        return ""
    return ngettext(
        "This counts as a game against normal, which made {n} move when hard could not think.",
        "This counts as a game against normal, which made {n} moves when hard could not think.",
        unsearched,
    )
