from dataclasses import replace
from itertools import accumulate
from unicodedata import east_asian_width

from bot.sessions.answers import ALL_GAMES, PEOPLE, BoardEntry, Order
from bot.sessions.records import BoardQuery
from bot.sessions.records.periods import Period
from bot.sessions.records.ratings import PROVISIONAL_GAMES
from bot.sessions.records.records import MEDALLISTS, Leaderboard, has_medal
from bot.sessions.records.seasons import Podium, champions
from bot.ui.ids import NO_TABLE, Action, press_id, whole_number
from bot.ui.lookalikes import look_of
from bot.ui.names import one_line, visible_name
from bot.ui.screen import MOST_MENU_ITEMS, Accent, Button, Item, Menu, Screen, dotted, lines, small, timestamp
from bot.ui.screens import buttons
from bot.ui.screens.playing import result
from bot.ui.screens.records.board_advice import advice
from games.core.language import N_, _, ngettext
from games.core.words import listed, signed, whole_percent
from games.registry import GAMES, find_game

RANKINGS = {
    "net": N_("By rivals beaten minus lost to"),
    "share": N_("By share of rivals beaten"),
    "rating": N_("By rating"),
    "wins": N_("By wins"),
    "easy": N_("Wins against the easy computer"),
    "normal": N_("Wins against the normal computer"),
    "hard": N_("Wins against the hard computer"),
}
PERIODS = {
    Period.TODAY: N_("Today"),
    Period.WEEK: N_("This week"),
    Period.MONTH: N_("This month"),
    Period.ALL: N_("All time"),
}
WIDEST_NAME = 14
MOST_ON_A_PODIUM = 5


def ranked_by(query: BoardQuery, ranking: str) -> BoardQuery:
    if ranking not in RANKINGS:
        raise ValueError(ranking)
    if ranking in list(Order):
        return replace(query.by(Order(ranking)), ladder=PEOPLE)
    return replace(query.by(Order.WINS), ladder=ranking)


def write_query(query: BoardQuery) -> str:
    return f"{query.game},{_ranking(query)},{query.period},{query.season}"


def read_query(text: str) -> BoardQuery:
    game, ranking, period, season = text.split(",")
    query = BoardQuery(game and find_game(game).id, period=Period(period), season=whole_number(season))
    return ranked_by(query, ranking)


def leaderboard_screen(board: Leaderboard, *, shared: bool = False) -> Screen:
    """A shared board is for everyone, so it has no menus and nothing about whoever shared it."""
    query, own = board.query, None if shared else board.own
    text = _standings(board, own, buttons.page_number(board.paging))
    if shared:
        return Screen(text)
    here = write_query(query)
    controls = buttons.turn_pages(board.paging, Action.BOARD, here)
    if board.entries:
        controls.append(
            Button(_("Show everyone"), press_id(Action.SHARE_BOARD, NO_TABLE, here, board.paging.page))
        )
    elsewhere = _row(own, query.order, own, [own]) if own and own not in board.entries else ""
    return Screen(text, lines(elsewhere, small(advice(board))), *_menus(board), controls)


def posted_board_screen(board: Leaderboard, *, anonymous: bool = False) -> Screen:
    if anonymous:
        board = board._replace(entries=_nameless(board.entries))
    # Season 0 is whichever is the present one.
    mine = press_id(Action.BOARD, NO_TABLE, write_query(replace(board.query, season=0)), 0)
    return Screen(
        _standings(board, None, _("Kept up to date")), [Button(_("My place"), mine)], accent=Accent.GOLD
    )


def podium_screen(podium: Podium, *, anonymous: bool = False) -> Screen:
    entries = _nameless(podium.entries) if anonymous else podium.entries
    shown = [entry for entry in entries if entry.rank <= MEDALLISTS][:MOST_ON_A_PODIUM]
    winners = [visible_name(entry.name) for entry in champions(entries)]
    crowning = _("Nobody finished ahead, so there is no champion.")
    if winners:
        named = listed([*winners[:MOST_ON_A_PODIUM], *(["…"] if winners[MOST_ON_A_PODIUM:] else [])])
        crowning = ngettext(
            "{champions} is the champion!", "{champions} share the title!", len(winners), champions=named
        )
    final = press_id(Action.BOARD, NO_TABLE, write_query(BoardQuery(by_net=True, season=podium.season)), 0)
    return Screen(
        lines("### 🏆 " + _("Season {number} is over", number=podium.season), f"**{crowning}**"),
        _rows(shown, Order.NET, None),
        small(_("Season {number} has begun, and everyone starts from 0.", number=podium.season + 1)),
        [Button(_("Final board"), final)],
        accent=Accent.GOLD,
    )


def record(entry: BoardEntry) -> str:
    return _("beat {beaten}, lost to {lost_to}", beaten=entry.standing.beaten, lost_to=entry.standing.lost_to)


def _standings(board: Leaderboard, own: BoardEntry | None, note: str) -> str:
    query = board.query
    title = dotted(find_game(query.game).name if query.game else _("All games"), _period_name(query))
    ends_at = (
        board.season_ends_at
        if (query.period, query.season) == (Period.SEASON, board.present_season)
        else None
    )
    return lines(
        f"### 🏆 {title}",
        small(dotted(_(RANKINGS[_ranking(query)]), note)),
        _rows(board.entries, query.order, own) or _("Nobody is on this board yet."),
        small(
            _provisional_note([*board.entries, own] if own else board.entries, query),
            _("The season ends {when}.", when=timestamp(ends_at)) if ends_at else "",
        ),
    )


def _nameless(entries: list[BoardEntry]) -> list[BoardEntry]:
    return [entry._replace(name="") for entry in entries]


def _ranking(query: BoardQuery) -> str:
    return query.order if query.ladder == PEOPLE else query.ladder


def _period_name(query: BoardQuery) -> str:
    if query.period is Period.SEASON:
        return _("Season {number}", number=query.season)
    return _(PERIODS[query.period])


def _rows(entries: list[BoardEntry], order: Order, own: BoardEntry | None) -> str:
    waiting = [_row(entry, order, own, entries) for entry in entries if not entry.placed]
    return lines(
        (_row(entry, order, own, entries) for entry in entries if entry.placed),
        small(_("Yet to beat anyone")) if waiting else "",
        waiting,
    )


def _row(entry: BoardEntry, order: Order, own: BoardEntry | None, page: list[BoardEntry]) -> str:
    standing = entry.standing
    name = f"**{_('You')}**" if entry == own else _told_apart(entry, page)
    if order is Order.WINS:
        figure = ngettext("{n} win", "{n} wins", standing.wins)
        detail = ngettext("{n} game", "{n} games", standing.games)
    elif order is Order.NET:
        figure, detail = signed(entry.figure), record(entry)
    else:
        figure = whole_percent(entry.figure)
        if order is Order.RATING:
            figure = result.rating(entry.figure, standing.provisional)
        detail = _("beat {beaten} of {rivals}", beaten=standing.beaten, rivals=standing.rivals)
    if not entry.placed:
        return dotted(name, figure, detail)
    rank = result.MEDALS[entry.rank] if has_medal(entry, order) else f"`{entry.rank:>2}`"
    return dotted(f"{rank} {name}", f"**{figure}**", detail)


def _told_apart(entry: BoardEntry, page: list[BoardEntry]) -> str:
    """Names that look alike get the end of their owner's id, which is the same on every board."""
    name = _shortened(entry.name)
    if [look_of(_shortened(other.name)) for other in page].count(look_of(name)) > 1:
        return f"{name} `{entry.user_id % 1000:03}`"
    return name


def _shortened(name: str) -> str:
    """So that a row fits one line of a phone. Widths are in small letters."""
    name = one_line(name)
    widths = (2 if east_asian_width(letter) in "WF" else 1.5 if letter.isupper() else 1 for letter in name)
    fitting = sum(width <= WIDEST_NAME for width in accumulate(widths))
    return visible_name(name if fitting == len(name) else f"{name[: fitting - 1].rstrip()}…")


def _provisional_note(entries: list[BoardEntry], query: BoardQuery) -> str:
    if query.order is not Order.RATING or not any(entry.standing.provisional for entry in entries):
        return ""
    if query.game:
        return _("? means under {number} rated plays of this game.", number=PROVISIONAL_GAMES)
    return _("? means under {number} rated plays of any one game.", number=PROVISIONAL_GAMES)


def _menus(board: Leaderboard) -> list[Menu]:
    query = board.query
    names = {_("All games"): ALL_GAMES} | {box.name: box.id for box in GAMES.values()}
    games = [(label, replace(query, game=game)) for label, game in names.items()]
    seasons = range(board.present_season, 0, -1)[: MOST_MENU_ITEMS - len(PERIODS)]
    spans = [replace(query, period=period) for period in PERIODS]
    spans += [replace(query, period=Period.SEASON, season=season) for season in seasons]
    choices = {
        "game": dict(games[:MOST_MENU_ITEMS]),
        "more": dict(games[MOST_MENU_ITEMS:][:MOST_MENU_ITEMS]),
        "ranking": {_(label): ranked_by(query, ranking) for ranking, label in RANKINGS.items()},
        "period": {_period_name(span): span for span in spans},
    }
    return [
        Menu(
            press_id(Action.BOARD_MENU, NO_TABLE, name),
            tuple(Item(label, write_query(other), chosen=other == query) for label, other in items.items()),
            _("More games") if name in ("game", "more") else "",
        )
        for name, items in choices.items()
        if items
    ]
