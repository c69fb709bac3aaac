"""The mover's chance of winning, were the turn to end on a given field.

The weights are in points. They are rounded from a regression of the final margin on positions from
games of `normal` against itself.
"""

from functools import lru_cache
from math import sqrt, tanh

from games.cards_and_dices.options import Counterattack
from games.cards_and_dices.rules.combat import ODDS, counter_odds, damage
from games.cards_and_dices.rules.state import QUIET_TURNS, View
from games.cards_and_dices.rules.units import ACE_ATTACK, BOARD_SIZE, Board
from games.cards_and_dices.strategy.field import Field
from games.core.cards import ACE

# A card on the board is worth its entry here, by attack, less a share of the health that it offers.
STANDING = {1: -2, 2: 0, 3: 2, 4: 2.5, 5: 3, 6: 1.3, 7: -1, 8: -1.7, 9: -1.5, 10: -1.5}
STANDING |= {20: 6, 30: 11, 40: 17, ACE_ATTACK: 14}
NUMBER_HEALTH, OTHER_HEALTH = 0.4, 0.25
# By the number of cards on a board.
THINNESS = (0, 11, 6, 2.5, 0)
# A card in hand, by rank, and one whose rank is unknown.
HELD = dict.fromkeys(range(1, 7), 2.5) | dict.fromkeys(range(7, 11), -1) | dict.fromkeys(range(11, 14), 4)
HELD_UNSEEN = 1.8
# For each point that a board can expect from its next turn. The opponent's comes first.
OUR_FIRE, THEIR_FIRE = 0.8, 1.3
# Cards count for less and less over this many last turns.
FADING_TURNS = 8
# How far luck moves the margin in one turn, on the scale of `tanh`.
LUCK = 6
# The attack assumed of a card that the opponent has yet to place.
REINFORCEMENT = 5


class Appraisal:
    def __init__(self, view: View) -> None:
        self._view = view
        self._their_hand = view.hand_sizes[1 - view.mover]
        self._their_reserves = self._their_hand + (view.deck_size > 0)
        unseen = view.unseen
        aces = sum(card.rank == ACE for card in unseen)
        self._odds_of_an_ace = 1 - (1 - self._their_reserves / len(unseen)) ** aces if aces else 0

    def winning_chance(self, field: Field) -> float:
        if not field.ours or not field.theirs:
            return _verdict(len(field.ours) - len(field.theirs) or field.lead)
        turns = self._turns_left(field)
        if not turns:
            return _verdict(field.lead)
        cards = _board_worth(field.ours) - _board_worth(field.theirs)
        cards += sum([HELD[card.rank] for card in field.hand]) - HELD_UNSEEN * self._their_hand
        cards += OUR_FIRE * _fire(field.ours, field.theirs, field.counterattack)
        fire = THEIR_FIRE * _fire(field.theirs, field.ours, field.counterattack)
        margin = field.lead - fire + cards * min(1, (turns - 1) / FADING_TURNS)
        return (1 - self._danger(field)) * (1 + tanh(margin / (LUCK * sqrt(turns)))) / 2

    def opening_chance(self, field: Field, edge: float) -> float:
        """Before both boards have a card, when all that counts is an edge in points."""
        return (1 + tanh(edge / (LUCK * sqrt(self._turns_left(field))))) / 2

    def _turns_left(self, field: Field) -> float:
        """A guess, except that 0 means that the game ends with this turn."""
        view = self._view
        if view.length == "short":
            return view.deck_size
        held = len(field.hand) + self._their_hand
        turns = view.deck_size + held + (QUIET_TURNS if held else 0)
        if field.hand != view.hand or field.theirs != view.targets:
            return turns
        return turns * (1 - (view.turn - view.stirred) / QUIET_TURNS)

    def _danger(self, field: Field) -> float:
        """The chance that our board is emptied on the opponent's next turn."""
        if len(field.ours) == BOARD_SIZE:
            return 0
        healths = tuple(sorted([unit.health for unit in field.ours]))
        standing = [unit.attack for unit in field.theirs]
        fresh = [REINFORCEMENT] * min(BOARD_SIZE - len(standing), self._their_reserves)
        plain = _sweep(tuple(sorted(standing + fresh)), healths)
        if not fresh:
            return plain
        with_an_ace = _sweep(tuple(sorted([*standing, *fresh[1:], ACE_ATTACK])), healths)
        return plain + self._odds_of_an_ace * max(0, with_an_ace - plain)


def _verdict(margin: int) -> float:
    return 0.5 if margin == 0 else float(margin > 0)


@lru_cache(maxsize=4096)
def _board_worth(board: Board) -> float:
    return -THINNESS[len(board)] + sum(
        STANDING[unit.attack]
        - unit.health * (OTHER_HEALTH if unit.is_court or unit.is_ace else NUMBER_HEALTH)
        for unit in board
    )


@lru_cache(maxsize=4096)
def _fire(attackers: Board, targets: Board, counterattack: Counterattack) -> float:
    """The margin that a board can expect from one turn, if each card takes its best target or holds back."""
    answers = [(target, counter_odds(target, counterattack)) for target in targets]
    return sum(
        ODDS[unit.attack]
        * max(0, *[damage(unit, target) - counter * damage(target, unit) for target, counter in answers])
        for unit in attackers
    )


@lru_cache(maxsize=16384)
def _sweep(attacks: tuple[int, ...], healths: tuple[int, ...]) -> float:
    """The chance that these attacks, strongest first and well aimed, destroy every card."""
    if not healths:
        return 1
    if len(attacks) < len(healths) or sum(attacks) < sum(healths):
        return 0
    rest, attack = attacks[:-1], attacks[-1]
    after_a_hit = max(
        _sweep(rest, healths[:aim] + ((health - attack,) if health > attack else ()) + healths[aim + 1 :])
        for aim, health in enumerate(healths)
    )
    return ODDS[attack] * after_a_hit + (1 - ODDS[attack]) * _sweep(rest, healths)
