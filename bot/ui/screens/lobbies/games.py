"""Choosing a game, in a lobby or for the same people again."""

from collections.abc import Sequence

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.screen import MOST_MENU_ITEMS, Item, Menu, Screen, dotted
from games.core.box import AnyBox
from games.core.language import _
from games.registry import GAMES

MOST_IN_ROWS = 5


def first_and_further_games() -> tuple[Sequence[AnyBox], Sequence[AnyBox]]:
    """Those that a phone has room to show, and those that go in a menu."""
    boxes = list(GAMES.values())
    return boxes[:MOST_IN_ROWS], boxes[MOST_IN_ROWS:][:MOST_MENU_ITEMS]


def games_menu(table: Table, action: Action) -> Menu:
    boxes = list(GAMES.values())[:MOST_MENU_ITEMS]
    return Menu(press_id(action, table.id), tuple(map(game_item, boxes)), _("Choose another game"))


def another_game_screen(table: Table) -> Screen:
    return Screen("### " + _("What shall you all play next?"), games_menu(table, Action.ANOTHER_GAME))


def game_item(box: AnyBox) -> Item:
    length = _("{minutes} min", minutes=box.minutes) if box.minutes else ""
    return Item(dotted(f"{box.emoji} {box.name}", length), box.id, dotted(box.player_range, _(box.pitch)))
