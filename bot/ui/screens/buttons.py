"""Buttons that several screens have."""

from bot.sessions.records import Paging
from bot.table import Table, Verdict
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import level_name
from bot.ui.screen import Button
from games.computer.levels import Level, next_level
from games.core.box import AnyBox
from games.core.language import _
from games.core.scene import Tone


def my_hand(table: Table) -> Button:
    return Button(_("My hand"), press_id(Action.HAND, table.id), Tone.MAIN, "🃏")


def how_to_play(table: Table) -> Button:
    return Button(_("How to play"), press_id(Action.RULES, table.id, table.box.id))


def learn(box: AnyBox) -> list[Button]:
    return [Button(_("Learn"), press_id(Action.LEARN, NO_TABLE, box.id))] if box.lesson else []


def details(table: Table) -> Button:
    return Button(_("Details"), press_id(Action.DETAILS, table.id))


def im_back(table: Table) -> Button:
    return Button(_("I'm back"), press_id(Action.RETURN, table.id), Tone.GOOD)


def rematch(table: Table) -> Button:
    return Button(_("Rematch"), press_id(Action.REMATCH, table.id), Tone.GOOD)


def harder(table: Table) -> list[Button]:
    """For someone who has just beaten the computers."""
    levels = [player.level for player in table.players if player.level]
    won = len(table.people) == 1 and table.results[next(iter(table.people))].verdict is Verdict.WIN
    if not (won and (level := next_level(max(levels, key=list(Level).index)))):
        return []
    label = _("Try {level}", level=level_name(level))
    return [Button(label, press_id(Action.REMATCH, table.id, level), Tone.MAIN, "🤖")]


def another_game(table: Table) -> Button:
    return Button(_("Another game"), press_id(Action.ANOTHER_GAME, table.id))


def deal_me_in(table: Table) -> Button:
    return Button(_("Deal me in next"), press_id(Action.DEAL_ME_IN, table.id))


def replay(table_id: int) -> Button:
    return Button(_("Replay"), press_id(Action.REPLAY, table_id))


def review(table_id: int) -> Button:
    return Button(_("Review"), press_id(Action.REVIEW, table_id))


def join(table: Table, *, enabled: bool = True) -> Button:
    return Button(_("Join"), press_id(Action.JOIN, table.id), Tone.MAIN, enabled=enabled)


def cancel(label: str) -> Button:
    return Button(label, press_id(Action.CANCEL))


def turn_pages(paging: Paging, action: Action, *arguments: object) -> list[Button]:
    """The page to go to is the last argument of each id."""
    page, pages = paging
    if pages == 1:
        return []
    return [
        Button(_("Previous"), press_id(action, NO_TABLE, *arguments, max(page - 1, 0)), enabled=page > 0),
        Button(_("Next"), press_id(action, NO_TABLE, *arguments, page + 1), enabled=page + 1 < pages),
    ]


def page_number(paging: Paging) -> str:
    return _("Page {page} of {pages}", page=paging.page + 1, pages=paging.pages) if paging.pages > 1 else ""
