"""The grid and its domains in fixed-width text, narrow enough for a phone."""

from games.core.language import _
from games.core.scene import who
from games.sword_shield.present.names import arrow
from games.sword_shield.rules.board import CELLS, SIDE, Board
from games.sword_shield.rules.cards import Card, is_sword, value
from games.sword_shield.rules.rings import Claim

# By seat, as in the picture.
ORB_SHAPES = "○■"


def legend() -> str:
    owners = [
        _("`{orb}` {player}'s domain", orb=shape, player=who(seat)) for seat, shape in enumerate(ORB_SHAPES)
    ]
    return " · ".join([_("`†3` sword · `[3]` shield · `·` free domain"), *owners])


def diagram(board: Board, side: int = SIDE) -> str:
    lines = ["   " + "   ".join("ABCDEF"[:side])]
    for row, start in enumerate(CELLS[::SIDE][:side]):
        lines.append(f"{row + 1} " + " ".join(map(_card, board.cells[start : start + side])))
        orbs = board.orbs[row * (SIDE - 1) : (row + 1) * (SIDE - 1)][: side - 1]
        if any(orbs):
            lines.append("     " + "  ".join(map(_orb, orbs)))
    return "\n".join(["```", *map(str.rstrip, lines), "```"])


def _card(card: Card) -> str:
    return f"†{value(card)} " if is_sword(card) else f"[{value(card)}]"


def _orb(orb: Claim | None) -> str:
    return f"{ORB_SHAPES[orb.seat]}{arrow(orb)}" if orb else "· "
