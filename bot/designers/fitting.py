"""Checks pictures, scenes and messages against the limits in Discord's component reference."""

import dataclasses
import re
from collections.abc import Iterator

from bot.art.lettering import can_set
from bot.designers.contract import Rule, expect
from bot.sessions.tables.placings import placings
from bot.storage.upkeep.rewinding import FIRST_DECISIONS
from bot.table import LONGEST_STAKE, Player, Status, Table, TurnClock
from bot.ui.ids import Action, Press
from bot.ui.screen import BUTTONS_IN_A_ROW, MOST_MENU_ITEMS, MOST_TEXT, Button, Entry, Menu, Screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.table import table_screen
from games.core.box import AnyBox
from games.core.game import Seat
from games.core.options import GameOptions
from games.core.picture import Picture
from games.core.playthrough import Playthrough
from games.core.scene import PHONE_LABEL, Scene, code_of, named, path_of

LONGEST_NAME = "W" * 40


def texts_in(piece: object) -> Iterator[str]:
    if isinstance(piece, str):
        yield piece
    elif isinstance(piece, tuple):
        for part in piece:
            yield from texts_in(part)
    elif dataclasses.is_dataclass(piece):
        for field in dataclasses.fields(piece):
            yield from texts_in(getattr(piece, field.name))


def check_picture(picture: Picture) -> None:
    expect(picture, Rule.FITS, "A picture is empty.")
    for text in texts_in(picture):
        expect(all(map(can_set, text.replace("\n", ""))), Rule.FITS, f"The font cannot set {text!r}.")
        expect("<seat" not in text, Rule.FITS, "A picture cannot hold `who(seat)`. Give its row a `seat`.")


def check_scene(scene: Scene) -> None:
    check_picture((*scene.picture_with_hand, *scene.details_picture))
    expect(scene.alt and "<seat" not in scene.alt, Rule.FITS, "`alt` must be text without `who(seat)`.")
    _at_most(1000, len(scene.alt), "characters in `alt`")
    words = (scene.headline, *scene.events, *scene.standings, *scene.position, scene.warning, scene.prompt)
    text = named("\n".join((*words, scene.tip)), lambda seat: LONGEST_NAME)
    _at_most(2600, len(text), "characters in a scene, with long names")
    for choice in scene.choices:
        _at_most(50, len(".".join(path_of(choice))), "characters in the keys of a move's steps")
        for key, label in ((step.key, step.label) for step in choice):
            expect(re.fullmatch(r"[A-Za-z0-9-]+", key), Rule.FITS, f"{key!r} is not letters, digits and -.")
            expect(label and "<seat" not in label, Rule.FITS, "A label must be text without `who(seat)`.")
            _at_most(PHONE_LABEL, len(label), f"characters in the label {label!r}")


def buttons_of(screen: Screen) -> list[Button]:
    rows = ([block.button] if isinstance(block, Entry) else block for block in screen.blocks)
    return [button for row in rows if isinstance(row, list) for button in row]


def check_screen(screen: Screen) -> None:
    rows = [block for block in screen.blocks if isinstance(block, list)]
    nested = sum(isinstance(block, Menu) + 2 * isinstance(block, Entry) for block in screen.blocks)
    buttons = buttons_of(screen)
    _at_most(40, 1 + len(screen.blocks) + nested + sum(map(len, rows)), "components in a message")
    _at_most(MOST_TEXT, len(screen.text), "characters in a message")
    _at_most(BUTTONS_IN_A_ROW, max(map(len, rows), default=0), "buttons in a row")
    expect("<seat" not in screen.text, Rule.FITS, "`who(seat)` stands where no name is filled in.")
    expect(len({each.id for each in buttons}) == len(buttons), Rule.FITS, "Two buttons have one id.")
    for button in buttons:
        _at_most(100, len(button.id), f"characters in the id {button.id!r}")
        _at_most(80, len(button.label), f"characters in the label {button.label!r}")
    for menu in (block for block in screen.blocks if isinstance(block, Menu)):
        _at_most(150, len(menu.placeholder), f"characters in {menu.placeholder!r}")
        _at_most(MOST_MENU_ITEMS, len(menu.items), "items in a menu")
        for text in (text for item in menu.items for text in (item.label, item.help, item.value)):
            _at_most(100, len(text), f"characters in the menu item {text!r}")


def lobby_of(box: AnyBox, options: GameOptions, players: int) -> Table:
    """With the longest names, stake and id that there can be."""
    seats = (Player(1, "*" * 32, host=True, newcomer=True, deadline=0),) * players
    return Table(2**63 - 1, 1, 1, box, options, TurnClock.NORMAL, seats, "_" * LONGEST_STAKE)


def table_at(position: Playthrough, options: GameOptions) -> Table:
    table = dataclasses.replace(lobby_of(position.box, options, position.players), playthrough=position)
    if position.to_move:
        return dataclasses.replace(table, status=Status.PLAYING, first_decision=FIRST_DECISIONS[-1])
    return dataclasses.replace(table, status=Status.FINISHED, results=placings(table))


def check_messages(position: Playthrough, options: GameOptions) -> None:
    table = table_at(position, options)
    check_screen(table_screen(table, float))
    check_screen(table_screen(table, float, full=True))
    for seat in range(position.players):
        missing = set(position.legal(seat)) - _reachable_moves(table, seat)
        expect(not missing, Rule.BUTTONS, f"No presses make the moves {sorted(missing)}.")


def _reachable_moves(table: Table, seat: Seat) -> set[str]:
    """Presses every button of the picker, checking each screen on the way, lean and in full."""
    choices = table.play.scene(seat).choices
    legal, shortcuts = table.play.legal(seat), {code_of(choice) for choice in choices if choice[-1].shortcut}
    hint = max(legal, key=len, default="")
    found, seen, to_see = set(), set(), {Browsing()}
    while to_see:
        seen.add(browsing := to_see.pop())
        for details in (False, True):
            longest = dataclasses.replace(
                browsing, notice="N" * 100, details=details, hint=hint if details else ""
            )
            screen = hand_screen(table, seat, float, longest, "T" * 120)
            check_screen(screen)
        for press in (Press.parse(button.id) for button in buttons_of(screen)):
            if press.action is Action.MOVE and press.text(1) in legal:
                found.add(press.text(1))
            elif press.action in (Action.MOVE, Action.PAGE) and press.text(1) not in shortcuts:
                onward = Browsing.read(press, paged=press.action is Action.PAGE)
                to_see |= {Browsing(onward.picked, onward.page)} - seen
    return found


def _at_most(limit: int, found: int, things: str) -> None:
    expect(found <= limit, Rule.FITS, f"There are {found:,} {things}, and the most is {limit:,}.")
