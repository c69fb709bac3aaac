from typing import NamedTuple

from bot.art.sketch import Sprite

PADDING = 8

Placed = list[tuple[Sprite, int, int]]


class Panel(NamedTuple):
    """Sprites and where they go, from the panel's top left corner.

    A tall panel that changes a little at a time has `cuts`, at which it is sliced to be cached.
    """

    width: int
    height: int
    active: bool
    placed: Placed
    cuts: tuple[int, ...] = ()
