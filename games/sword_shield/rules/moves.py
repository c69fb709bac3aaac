"""The moves, and their lasting codes."""

from enum import StrEnum
from typing import Final, Literal, NamedTuple

from games.core.scene import Path
from games.sword_shield.rules.board import TOP_LEFTS, Cell, cell_name
from games.sword_shield.rules.cards import Card, card_code
from games.sword_shield.rules.characters import Character


class GridAction(StrEnum):
    STRIKE = "strike"
    SWAP = "swap"
    EXCHANGE = "exchange"


class Trade(NamedTuple):
    action: GridAction
    card: Card
    cell: Cell


class Attack(NamedTuple):
    """An attack changes the attacker only if it spends a skill, so only then is the attacker chosen."""

    target: Character
    spender: Character | None = None


Pass = Literal["pass"]
PASS: Final = "pass"

GridMove = Trade | Pass
BattleMove = Attack | Pass
Move = Trade | Attack | Pass


def path(move: Move) -> Path:
    if isinstance(move, Trade):
        return f"{move.action}-{card_code(move.card)}", cell_name(move.cell)
    if isinstance(move, Attack):
        target = f"destroy-{_home(move.target)}"
        return (f"skill-{_home(move.spender)}", target) if move.spender else (target,)
    return (PASS,)


def _home(character: Character) -> str:
    return cell_name(TOP_LEFTS[character.domain])
