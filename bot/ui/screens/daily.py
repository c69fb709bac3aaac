"""The daily's result, its boards, and what it posts in public."""

from collections.abc import Sequence

from babel.dates import format_date, format_skeleton

from bot.sessions.answers import Day
from bot.sessions.daily.announcing import QUIET_AFTER_DAYS, Announcement
from bot.sessions.daily.boards import DailyBoard, DailyEntry, DailyResult, Span, Streak
from bot.sessions.daily.challenge import SEAT
from bot.sessions.daily.refusals import DamagedDay
from bot.sources import DailySource
from bot.table import Table
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import Names, visible_name
from bot.ui.screen import Accent, Button, Image, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.playing.framing import Framing
from bot.ui.screens.playing.result import MEDALS
from games.core.language import N_, _, ngettext, pgettext, spoken
from games.core.scene import Tone
from games.core.words import listed, numeral, signed
from games.registry import find_game

BOARD_ROWS = 10
MOST_ON_A_PODIUM = 5
SPANS = {
    Span.TODAY: N_("Today"),
    Span.YESTERDAY: N_("Yesterday"),
    Span.MONTH: N_("This month"),
    Span.LAST_MONTH: N_("Last month"),
}


def daily_result_screen(result: DailyResult) -> Screen:
    table, day = result.table, result.day
    heading = dotted(f"📅 **{_('The daily')}**", _date(day))
    board = Button(_("Board"), press_id(Action.DAILY_BOARD, NO_TABLE, Span.TODAY))
    if day.closed:
        tomorrow = _("/daily has a new deal each day.")
    else:
        tomorrow = _("One attempt a day. The next deal comes {when}.", when=timestamp(day.ends_at))
    if result.lead is None:
        unfinished = (
            _("The day ended before you finished.") if table.play.outcome else _("You gave this one up.")
        )
        return Screen(lines(heading, unfinished, small(tomorrow)), [board], accent=Accent.QUIET)
    scene = table.play.scene(SEAT)
    return Screen(
        lines(heading, f"### {_verdict(result.lead)}", squares(result.swings)),
        small(_("Each turn, you gained 🟩, held 🟨 or lost 🟥 ground.")),
        Image.of(scene.picture, scene.alt, Names(table).pictured),
        lines(_place(result), _par(day), f"🔥 {_days_in_a_row(result.streak)}", small(tomorrow)),
        [
            Button(_("Share"), press_id(Action.DAILY_SHARE, table.id), Tone.MAIN, enabled=not result.shared),
            board,
            buttons.review(table.id),
            buttons.replay(table.id),
        ],
        accent=Accent.GOLD,
    )


def shared_screen(result: DailyResult, name: str) -> Screen:
    assert result.lead is not None
    return Screen(
        lines(
            dotted(f"📅 **{_('The daily')}**", _date(result.day)),
            dotted(f"**{visible_name(name)}**", _verdict(result.lead)),
            squares(result.swings),
            small(dotted(_place(result), f"🔥 {_days_in_a_row(result.streak)}" if result.streak > 1 else "")),
        ),
        [_play()],
    )


def daily_board_screen(board: DailyBoard) -> Screen:
    shown = board.entries[:BOARD_ROWS]
    if board.own and board.own not in shown:
        shown.append(board.own)
    if board.span in (Span.MONTH, Span.LAST_MONTH):
        figure, notes = numeral, [_("A point for each day finished, and one for each person beaten.")]
    else:
        par = _par(board.day) if board.day and board.day.par is not None else ""
        figure, notes = signed, [_("Each figure is the points ahead of the computers, or behind them."), par]
    rows = (_row(entry, figure(entry.figure), own=entry == board.own) for entry in shown)
    spans = [
        Button(_(label), press_id(Action.DAILY_BOARD, NO_TABLE, span), enabled=span is not board.span)
        for span, label in SPANS.items()
    ]
    return Screen(
        lines(
            f"### 📅 {dotted(_('The daily'), _(SPANS[board.span]))}",
            lines(rows) or _("Nobody is on this board."),
            small(notes) if shown else "",
        ),
        spans[:2],
        spans[2:],
        [Button(_("My daily"), press_id(Action.DAILY), Tone.MAIN), *_replays(board)],
    )


def announcement_screen(announcement: Announcement, *, anonymous: bool = False) -> Screen:
    today, yesterday = announcement.today, announcement.yesterday
    if today.damage:
        offer = _(DamagedDay.sentence)
    else:
        offer = _(
            "One short game of {game}, and the same deal for everyone.", game=find_game(today.game).name
        )
    podium = [entry for entry in announcement.entries if entry.place in MEDALS][:MOST_ON_A_PODIUM]
    recap = ""
    if yesterday and podium and not anonymous:
        players = len(announcement.entries)
        recap = lines(
            ngettext("**Yesterday**, {n} played:", "**Yesterday**, {n} played:", players),
            (_row(entry, signed(entry.figure)) for entry in podium),
            small(_par(yesterday)) if yesterday.par is not None else "",
        )
    return Screen(
        lines(f"### 📅 {dotted(_('The daily'), _date(today))}", offer),
        recap,
        "" if anonymous else _month_won(announcement),
        [_play()],
    )


def announcing_screen(channel_id: int, today: Day) -> Screen:
    return Screen(
        lines(
            _(
                "I will post the podium and the new daily in {channel} each midnight, starting {when}.",
                channel=f"<#{channel_id}>",
                when=timestamp(today.ends_at),
            ),
            small(
                ngettext(
                    "After {n} day with no players, I go quiet until someone plays.",
                    "After {n} days with no players, I go quiet until someone plays.",
                    QUIET_AFTER_DAYS,
                ),
                _("`/admin timezone` says when midnight is."),
            ),
        )
    )


def streak_line(streak: Streak) -> str:
    if not streak.best:
        return ""
    return "📅 " + _("Daily streak {streak} (best {best})", streak=streak.present, best=streak.best)


def _month_won(announcement: Announcement) -> str:
    if not (winners := announcement.month_winners):
        return ""
    return "🏆 " + ngettext(
        "{winners} won {month}.",
        "{winners} shared first place in {month}.",
        len(winners),
        winners=listed(f"**{visible_name(entry.name)}**" for entry in winners[:MOST_ON_A_PODIUM]),
        month=format_skeleton("yMMMM", announcement.month, locale=spoken().locale),
    )


def _play() -> Button:
    return Button(_("Play the daily"), press_id(Action.DAILY), Tone.MAIN)


def _replays(board: DailyBoard) -> list[Button]:
    replays = []
    if board.best_table and board.best_table != board.own_table:
        replays.append(Button(_("Replay the best"), press_id(Action.REPLAY, board.best_table)))
    if board.own_table:
        replays.append(Button(_("Replay mine"), press_id(Action.REPLAY, board.own_table)))
    return replays


def _date(day: Day) -> str:
    """The server's date, which a timestamp would shift for a reader in another zone."""
    return format_date(day.date, "medium", spoken().locale)


def _verdict(lead: int) -> str:
    if lead > 0:
        return ngettext("Won by {n} point", "Won by {n} points", lead)
    if lead < 0:
        return ngettext("Lost by {n} point", "Lost by {n} points", -lead)
    return _("Tied for first")


def squares(swings: Sequence[int]) -> str:
    return "".join("🟩" if swing > 0 else "🟥" if swing < 0 else "🟨" for swing in swings)


def _place(result: DailyResult) -> str:
    if result.place is None:
        return ""
    medal = MEDALS.get(result.place, "🏁")
    if result.day.closed:
        return f"{medal} " + _("Place {place} of {players}", place=result.place, players=result.players)
    if result.players == 1:
        return "🏁 " + _("First to finish")
    return f"{medal} " + _("Place {place} of {players} so far", place=result.place, players=result.players)


def _par(day: Day) -> str:
    if day.par is None and day.damage:
        return ""
    if day.par is None:
        return "🤖 " + _("The hard computer is trying this deal too.")
    if day.par > 0:
        return "🤖 " + ngettext(
            "In your seat, the hard computer won by {n} point.",
            "In your seat, the hard computer won by {n} points.",
            day.par,
        )
    if day.par < 0:
        return "🤖 " + ngettext(
            "In your seat, the hard computer lost by {n} point.",
            "In your seat, the hard computer lost by {n} points.",
            -day.par,
        )
    return "🤖 " + _("In your seat, the hard computer tied for first.")


def _days_in_a_row(streak: int) -> str:
    return ngettext("A streak of {n} day", "A streak of {n} days", streak)


def _row(entry: DailyEntry, figure: str, *, own: bool = False) -> str:
    place = MEDALS.get(entry.place, f"`{entry.place:>2}`")
    return dotted(
        f"{place} {visible_name(entry.name)}", f"**{figure}**", pgettext("badge", "You") if own else ""
    )


def daily_framing(table: Table, source: DailySource) -> Framing:
    terms = _("Everyone here gets this deal of {game}. One attempt, and no clock.", game=table.box.name)
    return Framing(
        title=_("The daily"),
        welcome=lines(f"📅 **{_('The daily')}**", small(terms)),
        cost_of_leaving=_("You get no result, and no second attempt today."),
        after_closing=_("/daily has a new deal each day."),
    )
