"""A leaderboard's line for the asker alone: how far the next place is, or why they have none."""

from bot.sessions.answers import PEOPLE, Order
from bot.sessions.records.periods import Period
from bot.sessions.records.records import Gap, Leaderboard
from bot.table import Unrated
from bot.ui.names import visible_name
from games.core.language import N_, _, ngettext

_NOT_COUNTED = {
    Unrated.ALONE: N_("Your last game was against computers, whose boards are in the second menu."),
    Unrated.HINTED: N_("Your last game used hints, so it is on no board."),
    Unrated.FRIENDLY: N_("Your last game was a friendly one, so it is on no board."),
    Unrated.RESTORED: N_("Your last game did not count, because it was restored from a backup."),
    Unrated.EARLY_LEAVER: N_("Your last game did not count, because a rival left in the opening."),
    Unrated.PAIR_LIMIT: N_("Your last game did not count, because you had met too often that day."),
    Unrated.FORGOTTEN_RIVAL: N_(
        "Your last game did not count, because of that day's games with someone since forgotten."
    ),
}


def advice(board: Leaderboard) -> str:
    query = board.query
    if board.unlisted:
        return _("An admin has taken you off this server's boards.")
    if query.period is Period.SEASON and query.season != board.present_season:
        return _("This season is over.")
    if board.own:
        return _behind(board.gap, query.order) if board.gap else ""
    if query.ladder != PEOPLE:
        return _("To get onto it, use `/play computer:{level}`, and take no hints.", level=query.ladder)
    if board.last_result is None:
        return _("To get onto it, use `/play` and finish a game with another person.")
    if board.last_result.unrated:
        return _(_NOT_COUNTED[board.last_result.unrated])
    return _("Your games so far are on other boards. The menus lead to them.")


def _behind(gap: Gap, order: Order) -> str:
    name = visible_name(gap.name)
    if order is Order.WINS:
        return ngettext(
            "You are {n} win behind {name}.", "You are {n} wins behind {name}.", gap.size, name=name
        )
    if order is Order.NET:
        return _("You are {gap} behind {name}.", gap=gap.size, name=name)
    return ngettext(
        "You are {n} point behind {name}.", "You are {n} points behind {name}.", gap.size, name=name
    )
