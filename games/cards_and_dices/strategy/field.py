"""The part of a view that can change within a turn, light enough to think ahead with."""

from typing import NamedTuple

from games.cards_and_dices.options import Counterattack
from games.cards_and_dices.rules.combat import ODDS, counter_odds, damage
from games.cards_and_dices.rules.moves import (
    END_TURN,
    Attack,
    Merge,
    Move,
    PlaceCard,
    attacks,
    merges,
    placings,
)
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import TWINS, Board, Cards, fielded, merged, without, wounded
from games.core.cards import PlayingCard


class Field(NamedTuple):
    """Seen by the mover. `spent` is a set, so that attacks in any order reach the same field."""

    counterattack: Counterattack
    ours: Board
    theirs: Board
    hand: Cards
    spent: frozenset[PlayingCard]
    attacks_left: int
    lead: int

    @classmethod
    def of(cls, view: View) -> "Field":
        spent = frozenset(view.spent)
        return cls(
            view.counterattack, view.attackers, view.targets, view.hand, spent, view.attacks_left, view.lead
        )

    def moves(self) -> list[Move]:
        moves = placings(self.hand, self.ours) + merges(self.hand, self.ours)
        moves += attacks(self.ours, self.spent, len(self.theirs), self.attacks_left)
        return [*moves, END_TURN]

    def after_placing(self, move: PlaceCard) -> "Field":
        ours = (*self.ours, fielded(move.card, move.as_ace))
        return self._replace(ours=ours, hand=without(self.hand, move.card))

    def after_merging(self, move: Merge) -> "Field":
        return self._replace(
            ours=merged(self.ours, move.card),
            hand=without(self.hand, move.card) if move.card in self.hand else self.hand,
            spent=self.spent | {TWINS[move.card]} if move.card in self.spent else self.spent,
        )

    def after_attacking(self, move: Attack) -> list[tuple[float, "Field"]]:
        """Each way that the dice can fall, with its chance."""
        counterattack, ours, theirs, hand, spent, attacks_left, lead = self
        attacker, target = ours[move.slot], theirs[move.target]
        rest = hand, spent | {attacker.card}, attacks_left - 1
        hit, counter = ODDS[attacker.attack], counter_odds(target, counterattack)
        dealt, taken = damage(attacker, target), damage(target, attacker)
        struck = wounded(theirs, move.target, dealt)
        fields = [(1 - hit, Field(counterattack, ours, theirs, *rest, lead))]
        if counter < 1:
            fields.append((hit * (1 - counter), Field(counterattack, ours, struck, *rest, lead + dealt)))
        if counter:
            hurt = wounded(ours, move.slot, taken)
            fields.append((hit * counter, Field(counterattack, hurt, struck, *rest, lead + dealt - taken)))
        return fields
