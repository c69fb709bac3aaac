from dataclasses import replace
from itertools import accumulate
from unicodedata import east_asian_width

from bot.sessions.answers import ALL_GAMES, PEOPLE, BoardEntry, Order
from bot.sessions.records import BoardQuery
from bot.sessions.records.periods import Period
from bot.sessions.records.ratings import PROVISIONAL_GAMES
from bot.sessions.records.records import Leaderboard, has_medal
from bot.ui.ids import NO_TABLE, Action, press_id, whole_number
from bot.ui.lookalikes import look_of
from bot.ui.names import one_line, visible_name
from bot.ui.screen import MOST_MENU_ITEMS, Button, Item, Menu, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.playing import result
from bot.ui.screens.records.board_advice import advice
from games.core.language import N_, _, ngettext
from games.core.words import whole_percent
from games.registry import GAMES, find_game

RANKINGS = {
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


def ranked_by(query: BoardQuery, ranking: str) -> BoardQuery:
    if ranking not in RANKINGS:
        raise ValueError(ranking)
    ladder = PEOPLE if ranking in list(Order) else ranking
    return replace(query, by_rating=ranking == Order.RATING, by_share=ranking == Order.SHARE, ladder=ladder)


def write_query(query: BoardQuery) -> str:
    return f"{query.game},{_ranking(query)},{query.period},{query.season}"


def read_query(text: str) -> BoardQuery:
    game, ranking, period, season = text.split(",")
    query = BoardQuery(game and find_game(game).id, period=Period(period), season=whole_number(season))
    return ranked_by(query, ranking)


def leaderboard_screen(board: Leaderboard, *, shared: bool = False) -> Screen:
    """A shared board is for everyone, so it has no menus and nothing about whoever shared it."""
    query, own = board.query, None if shared else board.own
    title = dotted(find_game(query.game).name if query.game else _("All games"), _period_name(query))
    text = lines(
        f"### 🏆 {title}",
        small(dotted(_(RANKINGS[_ranking(query)]), buttons.page_number(board.paging))),
        _rows(board.entries, query.order, own) or _("Nobody is on this board yet."),
        small(_provisional_note([*board.entries, own] if own else board.entries, query)),
    )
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


def _ranking(query: BoardQuery) -> str:
    return query.order if query.ladder == PEOPLE else query.ladder


def _period_name(query: BoardQuery) -> str:
    if query.period is Period.SEASON:
        return _("Season {number}", number=query.season)
    return _(PERIODS[query.period])


def _rows(entries: list[BoardEntry], order: Order, own: BoardEntry | None) -> str:
    waiting = [_row(entry, order, own, entries) for entry in entries if entry.games_to_go]
    return lines(
        (_row(entry, order, own, entries) for entry in entries if not entry.games_to_go),
        small(_("Too few games for a place")) if waiting else "",
        waiting,
    )


def _row(entry: BoardEntry, order: Order, own: BoardEntry | None, page: list[BoardEntry]) -> str:
    standing = entry.standing
    name = f"**{_('You')}**" if entry == own else _told_apart(entry, page)
    if order is Order.WINS:
        figure = ngettext("{n} win", "{n} wins", standing.wins)
        detail = ngettext("{n} game", "{n} games", standing.games)
    else:
        figure = whole_percent(entry.figure)
        if order is Order.RATING:
            figure = result.rating(entry.figure, standing.provisional)
        detail = _("beat {beaten} of {rivals}", beaten=standing.beaten, rivals=standing.rivals)
    if entry.games_to_go:
        return dotted(
            f"{figure} {name}", ngettext("needs {n} more game", "needs {n} more games", entry.games_to_go)
        )
    rank = result.MEDALS[entry.rank] if has_medal(entry, order) else f"`{entry.rank:>2}`"
    return dotted(f"{rank} **{figure}** {name}", detail)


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
    games = {_("All games"): ALL_GAMES} | {box.name: box.id for box in GAMES.values()}
    seasons = range(board.present_season, 0, -1)[: MOST_MENU_ITEMS - len(PERIODS)]
    spans = [replace(query, period=period) for period in PERIODS]
    spans += [replace(query, period=Period.SEASON, season=season) for season in seasons]
    choices = {
        "game": {label: replace(query, game=game) for label, game in games.items()},
        "ranking": {_(label): ranked_by(query, ranking) for ranking, label in RANKINGS.items()},
        "period": {_period_name(span): span for span in spans},
    }
    return [
        Menu(
            press_id(Action.BOARD_MENU, NO_TABLE, name),
            tuple(Item(label, write_query(other), chosen=other == query) for label, other in items.items()),
        )
        for name, items in choices.items()
    ]
