"""Screens that ask before acting."""

from bot.sessions.answers import Listing
from bot.table import Status, Table
from bot.ui.ids import Action, press_id
from bot.ui.names import visible_name
from bot.ui.screen import Button, Entry, Screen, dotted, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.lobby import decline_button
from bot.ui.screens.sources import framing_of
from games.core.language import _, ngettext
from games.core.scene import Tone
from games.core.words import listed
from games.registry import GAMES

# An entry takes 3 of a message's 40 components.
MOST_LISTED = 12
MOST_NAMES = 3


def game_label(game: str) -> str:
    """A stored table may be of a game that this release does not have."""
    box = GAMES.get(game)
    return f"{box.emoji} **{box.name}**" if box else "❔ " + _("**Unknown game**")


def describe(listing: Listing) -> str:
    names = [visible_name(name) for name in listing.names[:MOST_NAMES]]
    if (more := len(listing.names) - MOST_NAMES) > 0:
        names.append(ngettext("{n} other", "{n} others", more))
    return lines(
        dotted(
            game_label(listing.game),
            _("table {number}", number=listing.id),
            _("lobby") if listing.status is Status.LOBBY else "",
        ),
        small(dotted(f"<#{listing.channel_id}>", listed(names))),
    )


def which_table(listings: list[Listing], action: Action, verb: str) -> Screen:
    """Shows the newest, when a message cannot hold them all."""
    entries = (
        Entry(describe(each), Button(verb, press_id(action, each.id))) for each in listings[-MOST_LISTED:]
    )
    return Screen("### " + _("Which table?"), *entries)


def confirm_leaving(table: Table) -> Screen:
    framing, leave = framing_of(table), Action.RESIGN
    if table.status is Status.LOBBY:
        cost, leave = _("It has not started, so this costs you nothing."), Action.LEAVE
    elif len(table.players) == 2:
        cost = _("You resign, and it counts as a loss.")
    else:
        cost = _("A computer takes your seat, and you place last. You cannot come back.")
    question = "### " + _("Leave {game}?", game=table.box.name)
    return Screen(
        lines(question, framing.cost_of_leaving or cost, framing.after_leaving),
        [Button(_("Leave"), press_id(leave, table.id), Tone.BAD), buttons.cancel(_("Stay"))],
    )


def confirm_leaving_damaged(table_id: int) -> Screen:
    return Screen(
        lines(
            "### " + _("Leave table {number}?", number=table_id),
            _("I cannot read my record of it. Leaving closes it for everyone, and nobody loses."),
        ),
        [Button(_("Leave"), press_id(Action.RESIGN, table_id), Tone.BAD), buttons.cancel(_("Stay"))],
    )


def confirm_declining(table: Table) -> Screen:
    return Screen(
        lines(
            "### " + _("Say no to {game}?", game=table.box.name), _("You are invited, and have not joined.")
        ),
        [decline_button(table), buttons.cancel(_("Decide later"))],
    )
