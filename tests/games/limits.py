"""What a Scene must keep to for Discord to show it."""

import dataclasses
import re
from functools import cache

from PIL import Image as Bitmap

from bot.art import lettering
from bot.sessions.tables.placings import placings
from bot.storage.upkeep.rewinding import FIRST_DECISIONS
from bot.table import Player, Status, Table, TurnClock
from bot.ui.ids import Action, Press
from bot.ui.screen import Button, Entry, Menu
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.table import table_screen
from games.core.playthrough import Playthrough
from games.core.scene import PHONE_LABEL, code_of, named

LONGEST_NAME = "W" * 40


def texts_in(piece):
    if isinstance(piece, str):
        yield piece
    elif isinstance(piece, tuple):
        for part in piece:
            yield from texts_in(part)
    elif dataclasses.is_dataclass(piece):
        for field in dataclasses.fields(piece):
            yield from texts_in(getattr(piece, field.name))


@cache
def is_drawable(character):
    """The font draws the same box for all that it lacks."""
    glyph, lacking = (Bitmap.new("RGB", (60, 60)) for _ in range(2))
    lettering.write(glyph, character, 30, 45, 40, (255, 255, 255))
    lettering.write(lacking, "\N{SNOWMAN}", 30, 45, 40, (255, 255, 255))
    return glyph != lacking


def check_picture(picture):
    assert picture
    for text in texts_in(picture):
        assert all(map(is_drawable, text.replace("\n", ""))), text
        assert "<seat" not in text


def check_scene(scene):
    check_picture((*scene.picture_with_hand, *scene.details_picture))
    assert 0 < len(scene.alt) <= 1000
    assert "<seat" not in scene.alt
    words = [
        scene.headline,
        *scene.events,
        *scene.standings,
        *scene.position,
        scene.warning,
        scene.prompt,
        scene.tip,
    ]
    assert len(named("\n".join(words), lambda seat: LONGEST_NAME)) <= 2600
    for choice in scene.choices:
        assert len(".".join(step.key for step in choice)) <= 50
        for step in choice:
            assert re.fullmatch(r"[A-Za-z0-9-]+", step.key)
            assert 0 < len(step.label) <= PHONE_LABEL, step.label
            assert "<seat" not in step.label


def buttons_of(screen):
    rows = ([block.button] if isinstance(block, Entry) else block for block in screen.blocks)
    return [button for row in rows if isinstance(row, list) for button in row if isinstance(button, Button)]


def check_screen(screen):
    """The numbers are from Discord's component reference."""
    rows = [block for block in screen.blocks if isinstance(block, list)]
    nested = sum(isinstance(block, Menu) + 2 * isinstance(block, Entry) for block in screen.blocks)
    ids = [button.id for button in buttons_of(screen)]
    assert 1 + len(screen.blocks) + nested + sum(map(len, rows)) <= 40
    assert len(screen.text) <= 4000
    assert "<seat" not in screen.text
    assert all(len(row) <= 5 for row in rows)
    assert len(set(ids)) == len(ids)
    assert all(len(button.id) <= 100 and len(button.label) <= 80 for button in buttons_of(screen))
    for menu in (block for block in screen.blocks if isinstance(block, Menu)):
        assert len(menu.placeholder) <= 150
        assert [item for item in menu.items if max(len(item.label), len(item.help)) > 100] == []


def table_at(position, options):
    """With the longest names, stake and id that there can be."""
    players = (Player(1, "*" * 32, newcomer=True, deadline=0),) * position.players
    table = Table(
        2**63 - 1, 1, 1, position.box, options, TurnClock.NORMAL, players, "_" * 80, playthrough=position
    )
    if position.to_move:
        return dataclasses.replace(table, status=Status.PLAYING, first_decision=FIRST_DECISIONS[-1])
    return dataclasses.replace(table, status=Status.FINISHED, results=placings(table))


def reachable_moves(table, seat):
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


def check_largest(box, state):
    check_messages(Playthrough(box, 2, bytes(32), state), box.options())


def check_messages(position, options):
    table = table_at(position, options)
    check_screen(table_screen(table, float))
    check_screen(table_screen(table, float, full=True))
    for seat in range(position.players):
        assert reachable_moves(table, seat) == set(position.legal(seat))
