"""The buttons, and what each move would cost."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.language import _
from games.core.scene import Choice, Step, Tone
from games.core.words import labelled, signed
from games.havoc.present.regiments import full_name, short_names
from games.havoc.rules.game import Move, View
from games.havoc.rules.scoring import tolls, with_lost
from games.havoc.rules.troops import Troops


class Price(NamedTuple):
    """`change` is in honour. `crowns` says whether the move brings Heroes in a regiment that had none."""

    move: Move
    lost: Troops
    change: int = 0
    crowns: bool = False


def prices(view: View, moves: Sequence[Move]) -> list[Price]:
    seat = view.seat
    if seat is None or not moves:
        return []
    before = tolls(view.losses)[seat]
    cost, crowned = sum(toll.cost for toll in before), sum(toll.heroes for toll in before)
    priced = []
    for move in moves:
        lost = view.lost_by(move)
        after = tolls(with_lost(view.losses, seat, lost))[seat] if lost else before
        change = cost - sum(toll.cost for toll in after)
        priced.append(Price(move, lost, change, sum(toll.heroes for toll in after) > crowned))
    return priced


def turns_to_wait(view: View) -> int:
    """Until the viewer next sends a troop, or else makes the last choice."""
    if view.seat is None or not view.marching:
        return 0
    return min((view.seat - view.turn) % len(view.losses), view.turns - view.turn)


def marches_to_come(view: View) -> list[Move]:
    """The cards that the viewer could send on their next turn, if that is not the last choice."""
    if view.turn + turns_to_wait(view) >= view.turns:
        return []
    return [(troop,) for troop in view.hand]


def line_up(view: View) -> dict[str, int]:
    return {price.move[0].code: -price.change for price in prices(view, marches_to_come(view))}


def choice(view: View, price: Price) -> Choice:
    key, cards = "-".join(troop.code for troop in price.move), short_names(price.move)
    label = cards if view.marching else labelled(cards, signed(price.change))
    tone = Tone.GOOD if price.change >= 0 else Tone.PLAIN
    return (Step(key, label, tone=tone, detail=_detail(view, price)),)


def _detail(view: View, price: Price) -> str:
    names = " + ".join(map(full_name, price.move))
    cards, change = f"**{short_names(price.move)}** ({names})", signed(price.change)
    if not view.marching:
        if price.crowns:
            return _("{cards} win you 👑 Heroes for now: {change} honour.", cards=cards, change=change)
        return labelled(cards, _("{change} honour", change=change))
    if not price.lost:
        return _("{card} is safe: nobody falls.", card=cards)
    fallen = short_names(price.lost)
    if price.crowns:
        return _(
            "{card} fells {fallen}, which wins you 👑 Heroes: {change} honour.",
            card=cards,
            fallen=fallen,
            change=change,
        )
    return _("{card} fells {fallen}: {change} honour.", card=cards, fallen=fallen, change=change)
