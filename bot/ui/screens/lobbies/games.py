"""Choosing a game, in a lobby or for the same people again."""

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.screen import MOST_MENU_ITEMS, Item, Menu, Screen, dotted
from games.core.box import AnyBox
from games.core.language import _
from games.registry import GAMES


def games_menu(table: Table, action: Action) -> Menu:
    boxes = list(GAMES.values())[:MOST_MENU_ITEMS]
    return Menu(press_id(action, table.id), tuple(map(_item, boxes)), _("Choose another game"))


def another_game_screen(table: Table) -> Screen:
    return Screen("### " + _("What shall you all play next?"), games_menu(table, Action.ANOTHER_GAME))


def _item(box: AnyBox) -> Item:
    length = _("{minutes} min", minutes=box.minutes) if box.minutes else ""
    return Item(dotted(f"{box.emoji} {box.name}", length), box.id, dotted(box.player_range, _(box.pitch)))
