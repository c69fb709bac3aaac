"""How the six regiments are named and drawn."""

from typing import NamedTuple

from games.core.language import N_, _
from games.core.picture import Card, Colour, Mark, Symbol
from games.havoc.rules.troops import Troop, Troops


class Banner(NamedTuple):
    name: str
    emoji: str
    symbol: Symbol
    colour: Colour


BANNERS = (
    Banner(N_("Azure"), "🔵", Symbol.CIRCLE, Colour.BLUE),
    Banner(N_("Bronze"), "🔶", Symbol.DIAMOND, Colour.ORANGE),
    Banner(N_("Crimson"), "🔺", Symbol.TRIANGLE, Colour.RED),
    Banner(N_("Dusk"), "🟪", Symbol.SQUARE, Colour.PURPLE),
    Banner(N_("Emerald"), "🍀", Symbol.CLUB, Colour.GREEN),
    Banner(N_("Flax"), "⭐", Symbol.STAR, Colour.GOLD),
)


def full_name(troop: Troop) -> str:
    return f"{_(BANNERS[troop.regiment].name)} {troop.rank}"


def short_names(troops: Troops) -> str:
    return " ".join(f"{BANNERS[regiment].emoji}{rank}" for regiment, rank in troops)


def face(troop: Troop, mark: Mark = Mark.NONE, note: str = "") -> Card:
    banner = BANNERS[troop.regiment]
    return Card(str(troop.rank), banner.symbol, banner.colour, mark, note)
