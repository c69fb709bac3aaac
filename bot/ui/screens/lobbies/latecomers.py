"""What someone is told who asks for a table's next game."""

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.names import Names, visible_name
from bot.ui.screen import Button, Screen, lines, small
from games.core.language import _, ngettext
from games.core.words import listed

MOST_NAMED = 3


def waiting_line(table: Table, names: Names) -> str:
    """It promises nothing, for there may be no next game."""
    people = [visible_name("" if names.anonymous else each.name) for each in table.latecomers]
    if len(people) > MOST_NAMED:
        people[1:] = [ngettext("{n} other", "{n} others", len(people) - 1)]
    return "🙋 " + _("For next time: {people}", people=listed(people)) if people else ""


def dealt_in_next_screen(table: Table) -> Screen:
    promise = _("If these players go on to another game, I will ping you to join it.")
    return Screen(
        lines("🙋 **" + _("You are on the list.") + "**", small(promise)),
        [
            Button(_("How to play"), press_id(Action.RULES, table.id, table.box.id)),
            Button(_("Withdraw"), press_id(Action.COUNT_ME_OUT, table.id)),
        ],
    )
