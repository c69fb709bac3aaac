"""How far into choosing a move a player is."""

from collections.abc import Sequence
from enum import Enum, auto

from games.cards_and_dices.rules.moves import Move
from games.cards_and_dices.rules.state import ATTACKS_A_TURN, FIRST_TURN, View
from games.cards_and_dices.rules.units import Unit
from games.core.scene import Path

PLACE, MERGE, ATTACK = "place", "merge", "attack"


class TurnStage(Enum):
    WATCHING = auto()
    TURN = auto()
    PLACING = auto()
    MERGING = auto()
    PICKING_ATTACKER = auto()
    AIMING = auto()


def attacker_key(slot: int) -> str:
    return f"with-{slot + 1}"


def picked_attacker(view: View, picked: Path) -> Unit | None:
    return next((unit for slot, unit in enumerate(view.attackers) if attacker_key(slot) in picked), None)


def stage_of(view: View, moves: Sequence[Move], picked: Path) -> TurnStage:
    if view.opening and view.seat is not None and not view.boards[view.seat]:
        return TurnStage.PLACING
    if not moves:
        return TurnStage.WATCHING
    if PLACE in picked:
        return TurnStage.PLACING
    if MERGE in picked:
        return TurnStage.MERGING
    if picked_attacker(view, picked):
        return TurnStage.AIMING
    return TurnStage.PICKING_ATTACKER if ATTACK in picked else TurnStage.TURN


def ends_whatever_happens(view: View) -> bool:
    """A hit would put off a standstill, but no other ending."""
    return view._replace(stirred=view.turn).last_turn


def coming_turn(view: View) -> View | None:
    """A waiting seat's next turn, as the boards stand, if it is to have one."""
    if view.seat in (None, view.mover) or view.ending or ends_whatever_happens(view):
        return None
    turn = view.turn + 1
    return view._replace(turn=turn, spent=(), attacks_left=ATTACKS_A_TURN if turn > FIRST_TURN else 0)
