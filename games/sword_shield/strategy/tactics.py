"""Quick judgement of a battle."""

from games.core.game import Seat
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.characters import needs_skill
from games.sword_shield.rules.moves import PASS, Attack, BattleMove

# What winning is worth beyond its margin, in characters.
VICTORY = 4


def disarm(battle: Battle) -> BattleMove:
    """Destroys the enemy of highest attack that can be destroyed, and spends a skill only if it must."""
    ours, theirs = battle.armies[battle.mover], battle.armies[1 - battle.mover]
    strongest = battle.champion.attack
    for target in theirs:
        if strongest > target.defence:
            return Attack(target)
        for own in ours:
            if own.skill and needs_skill(own, target):
                return Attack(target, own)
    return PASS


def likely_result(battle: Battle, seat: Seat) -> float:
    """What the battle is worth to the seat if both sides disarm each other to the end."""
    while not battle.over:
        battle = battle.after(disarm(battle))
    survivors, domains = battle.survivors, battle.domains
    margin = survivors[seat] - survivors[1 - seat]
    return with_victory(margin or (domains[seat] - domains[1 - seat]) / 100)


def with_victory(margin: float) -> float:
    return margin + VICTORY * ((margin > 0) - (margin < 0))
