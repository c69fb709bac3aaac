"""A screen's blocks in the form that Discord's API takes."""

from typing import Any

from discord import ButtonStyle, ComponentType, ui

from bot.ui.screen import Accent, Block, Button, Download, Entry, Image, Item, Menu
from games.core.scene import Tone

Component = dict[str, Any]

PICTURE = "picture.png"
STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.MAIN: ButtonStyle.primary,
    Tone.GOOD: ButtonStyle.success,
    Tone.BAD: ButtonStyle.danger,
}


class ReadyView(ui.LayoutView):
    """Holds none of discord.py's items, which would be built only to be turned into these same dicts."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._ready = components
        # Presses are routed by id, and discord.py would keep a view that has not been stopped.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._ready

    def has_components_v2(self) -> bool:
        return True


def container(blocks: list[Block], accent: Accent) -> Component:
    parts = [_block(block) for block in blocks]
    return _component(ComponentType.container, components=parts, accent_color=accent.value)


def _block(block: Block) -> Component:
    match block:
        case str():
            return _component(ComponentType.text_display, content=block)
        case list():
            return _component(ComponentType.action_row, components=[_button(button) for button in block])
        case Image():
            item = {"media": _attachment(PICTURE), "description": block.alt or None}
            return _component(ComponentType.media_gallery, items=[item])
        case Entry():
            text, button = _block(block.text), _button(block.button)
            return _component(ComponentType.section, components=[text], accessory=button)
        case Download():
            return _component(ComponentType.file, file=_attachment(block.name))
        case Menu():
            return _component(ComponentType.action_row, components=[_menu(block)])


def _button(button: Button) -> Component:
    found = _component(ComponentType.button, style=STYLES[button.tone].value, custom_id=button.id)
    if not button.enabled:
        found["disabled"] = True
    if button.label:
        found["label"] = button.label
    if button.emoji:
        found["emoji"] = {"name": button.emoji}
    return found


def _menu(menu: Menu) -> Component:
    options = [_option(item) for item in menu.items]
    found = _component(ComponentType.select, custom_id=menu.id, options=options, min_values=1, max_values=1)
    if menu.placeholder:
        found["placeholder"] = menu.placeholder
    return found


def _option(item: Item) -> Component:
    found = {"label": item.label, "value": item.value, "default": item.chosen}
    if item.help:
        found["description"] = item.help
    return found


def _attachment(name: str) -> Component:
    return {"url": f"attachment://{name}"}


def _component(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}
