"""A screen's blocks as discord.py's views.

Every view is stopped. Presses are routed by id, and discord.py would keep a view that had not been.
"""

from typing import Any

from discord import ButtonStyle, MediaGalleryItem, SelectOption, ui

from bot.ui.screen import Accent, Block, Button, Download, Entry, Image, Menu
from games.core.scene import Tone

PICTURE = "picture.png"
STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.MAIN: ButtonStyle.primary,
    Tone.GOOD: ButtonStyle.success,
    Tone.BAD: ButtonStyle.danger,
}


def laid_out(blocks: list[Block], accent: Accent) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(_item, blocks), accent_colour=accent.value))
    view.stop()
    return view


def buttons_alone(blocks: list[Block]) -> ui.View:
    view = ui.View(timeout=None)
    for button in (button for block in blocks if isinstance(block, list) for button in block):
        view.add_item(_button(button))
    view.stop()
    return view


def _item(block: Block) -> ui.Item[Any]:
    match block:
        case str():
            return ui.TextDisplay(block)
        case list():
            return ui.ActionRow(*map(_button, block))
        case Image():
            return ui.MediaGallery(MediaGalleryItem(f"attachment://{PICTURE}", description=block.alt or None))
        case Entry():
            return ui.Section(block.text, accessory=_button(block.button))
        case Download():
            return ui.File(f"attachment://{block.name}")
        case Menu():
            return ui.ActionRow(_select(block))


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        style=STYLES[button.tone],
        label=button.label or None,
        custom_id=button.id,
        emoji=button.emoji or None,
        disabled=not button.enabled,
    )


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        SelectOption(label=item.label, value=item.value, description=item.help or None, default=item.chosen)
        for item in menu.items
    ]
    return ui.Select(custom_id=menu.id, options=options, placeholder=menu.placeholder or None)
