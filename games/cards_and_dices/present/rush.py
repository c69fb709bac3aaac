"""The shortcut that attacks with every ready card and then ends the turn."""

from collections.abc import Sequence

from games.cards_and_dices.rules.moves import END_TURN, AllAttack, Attack, Move
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import Board, Unit


def code(target: Unit) -> str:
    """Names the card, because its slot passes to another when it falls."""
    return f"rush-{target.card.rank}{'hdcs'[target.card.suit]}"


def next_move(shortcut: str, view: View, moves: Sequence[Move]) -> Move | None:
    chosen = next((unit for unit in view.targets if code(unit) == shortcut), None)
    target = chosen or _second_target(view.targets)
    if target is None or not view.ready:
        return END_TURN if END_TURN in moves else None
    slot = view.targets.index(target)
    if AllAttack(slot) in moves:
        return AllAttack(slot)
    return Attack(view.attackers.index(view.ready[0]), slot)


def after(view: View, target: Unit) -> Unit | None:
    """The card that would be attacked once the target had fallen."""
    return _second_target(tuple(unit for unit in view.targets if unit != target))


def _second_target(survivors: Board) -> Unit | None:
    """Never a card that strikes back: the player has not agreed to that risk."""
    return min((unit for unit in survivors if not unit.is_court), key=lambda unit: unit.health, default=None)


def attackers(view: View) -> Board:
    return view.ready[: view.attacks_left]


def may_fall_early(view: View, target: Unit) -> bool:
    """Whether the game could go on without the target, while a card has yet to attack."""
    return len(view.targets) > 1 and sum(unit.attack for unit in attackers(view)[:-1]) >= target.health
