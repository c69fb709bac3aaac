"""The cards, and who falls when one is played."""

from typing import NamedTuple

from games.havoc.options import Protection

REGIMENTS = range(6)
RANKS = range(13)


class Troop(NamedTuple):
    regiment: int
    rank: int

    @property
    def code(self) -> str:
        return f"{'ABCDEF'[self.regiment]}{self.rank}"


Troops = tuple[Troop, ...]

ARMY: Troops = tuple(Troop(regiment, rank) for regiment in REGIMENTS for rank in RANKS)


def casualties(line: Troops, fresh: Troop, protection: Protection = "full") -> Troops:
    """The troops that fall when `fresh` joins the line."""
    regiment, rank = fresh
    exposed = len(line) if protection == "none" else max(0, len(line) - rank)
    fallen = [troop for troop in line[:exposed] if troop.regiment == regiment or troop.rank <= rank]
    if protection == "partial":
        fallen += [troop for troop in line[exposed:] if troop.regiment == regiment]
    return tuple(fallen)
