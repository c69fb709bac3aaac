"""The second phase, in which the domains fight."""

from typing import NamedTuple

from games.core.game import Seat
from games.sword_shield.options import Skills
from games.sword_shield.rules.board import Board
from games.sword_shield.rules.characters import Army, Character, army, needs_skill
from games.sword_shield.rules.moves import PASS, Attack, BattleMove


class Battle(NamedTuple):
    """`domains` is what each seat held when the grid closed, and `passes` counts those in a row."""

    armies: tuple[Army, Army]
    domains: tuple[int, int]
    mover: Seat
    passes: int = 0

    @property
    def over(self) -> bool:
        return self.passes == 2 or not all(self.armies)

    @property
    def survivors(self) -> tuple[int, int]:
        return len(self.armies[0]), len(self.armies[1])

    @property
    def champion(self) -> Character:
        """Makes the mover's attacks that need no skill."""
        return self.armies[self.mover][0]

    def moves(self) -> list[BattleMove]:
        targets = _without_twins(self.armies[1 - self.mover])
        skilled = [fighter for fighter in _without_twins(self.armies[self.mover]) if fighter.skill]
        return [
            *[Attack(target) for target in targets if self.champion.attack > target.defence],
            *[Attack(target, own) for own in skilled for target in targets if needs_skill(own, target)],
        ] or [PASS]

    def after(self, move: BattleMove) -> "Battle":
        armies, domains, mover, passes = self
        if not isinstance(move, Attack):
            return Battle(armies, domains, 1 - mover, passes + 1)
        target, spender = move
        ours, theirs = armies[mover], armies[1 - mover]
        fallen = theirs.index(target)
        theirs = theirs[:fallen] + theirs[fallen + 1 :]
        if spender:
            ours = tuple([own._replace(skill=None) if own == spender else own for own in ours])
        return Battle((theirs, ours) if mover else (ours, theirs), domains, 1 - mover)


def muster(board: Board, skills: Skills) -> Battle:
    gold, blue = domains = board.tally()
    return Battle((army(board, 0, skills), army(board, 1, skills)), domains, 0 if gold >= blue else 1)


def _without_twins(characters: Army) -> list[Character]:
    first_of_kind: dict[object, Character] = {}
    for fighter in characters:
        first_of_kind.setdefault(fighter.kind, fighter)
    return list(first_of_kind.values())
