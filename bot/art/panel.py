from typing import NamedTuple

from bot.art.sketch import Sprite

PADDING = 8

Placed = list[tuple[Sprite, int, int]]


class Panel(NamedTuple):
    """Sprites and where they go, from the panel's top left corner."""

    width: int
    height: int
    active: bool
    placed: Placed
