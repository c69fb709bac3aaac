"""Rules of thumb: what a move is worth in points, looking no further than the move itself."""

from collections.abc import Sequence

from games.cards_and_dices.rules.combat import ODDS, counter_odds, damage
from games.cards_and_dices.rules.moves import AllAttack, Attack, EndTurn, Move, PlaceCard
from games.cards_and_dices.rules.units import ACE_ATTACK, Unit, fielded
from games.cards_and_dices.strategy.field import Field

# What a card on the board is worth, by attack. Numbers that hit often earn the most, a court card is
# safe behind its counterattack, and the rest are mostly health for the opponent to score.
KEEP = {
    1: 0.5,
    2: 2,
    3: 3,
    4: 4,
    5: 4,
    6: 2,
    7: -1,
    8: -2,
    9: -3,
    10: -4,
    20: 3,
    30: 3,
    40: 3,
    ACE_ATTACK: -5,
}
# What one more card is worth as cover against losing them all, by the cards already on the board.
COVER = (400, 40, 12, 4)
# A card lost in battle can usually be replaced from the hand.
UNREPLACED = 0.25
# Once its health has been scored, all that is left of an Ace is its attack.
ACE_SILENCED = 5
# An Ace placed against an Ace rolls first, which is worth this share of the other's health.
FIRST_SHOT = 0.3
# Puts every good placing ahead of the attacks, so that the new card can join them.
PLACE_FIRST = 1000


def best_move(field: Field, moves: Sequence[Move]) -> Move:
    """Cards that all favour one target attack it together, which spares people the wait."""
    worths = {move: worth(field, move) for move in moves}
    best = max(worths, key=worths.__getitem__)
    if not isinstance(best, Attack) or AllAttack(best.target) not in worths:
        return best
    attacks = {move: value for move, value in worths.items() if isinstance(move, Attack)}
    agreed = all(attacks[Attack(move.slot, best.target)] >= max(value, 0) for move, value in attacks.items())
    enough = len(attacks) <= field.attacks_left * len(field.theirs)
    return AllAttack(best.target) if agreed and enough else best


def worth(field: Field, move: Move) -> float:
    """Ending the turn is worth 0. A merge only offers the opponent more health, so it is worth less."""
    match move:
        case Attack():
            return _attack(field, field.ours[move.slot], field.theirs[move.target])
        case PlaceCard():
            return _place(field, fielded(move.card, move.as_ace))
        case EndTurn():
            return 0
    return -1


def _place(field: Field, unit: Unit) -> float:
    value = KEEP[unit.attack] + COVER[len(field.ours)]
    if unit.is_ace and field.attacks_left:
        value += FIRST_SHOT * max((target.health for target in field.theirs if target.is_ace), default=0)
    return value + PLACE_FIRST if value > 0 else value


def _attack(field: Field, attacker: Unit, target: Unit) -> float:
    gain: float = damage(attacker, target)
    if gain == target.health:
        gain += ACE_SILENCED if target.is_ace else KEEP[target.attack]
        gain += UNREPLACED * COVER[len(field.theirs) - 1]
    if counter := counter_odds(target, field.counterattack):
        loss: float = damage(target, attacker)
        if loss == attacker.health:
            loss += KEEP[attacker.attack] + COVER[len(field.ours) - 1] * (UNREPLACED if field.ours[1:] else 1)
        gain -= counter * loss
    return ODDS[attacker.attack] * gain
