"""What a domain becomes for the battle."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.core.game import Seat
from games.sword_shield.options import Skills
from games.sword_shield.rules.board import Board, Domain
from games.sword_shield.rules.cards import Card, is_sword, value


class Skill(StrEnum):
    FURY = "Fury"
    PIERCE = "Pierce"
    BASH = "Bash"
    CHARGE = "Charge"


class Character(NamedTuple):
    """`skill` is None once it is spent."""

    attack: int
    defence: int
    skill: Skill | None
    domain: Domain

    @property
    def kind(self) -> tuple[int, int, Skill | None]:
        """All that counts in battle. Characters of one kind are twins."""
        return self.attack, self.defence, self.skill


# The highest attack comes first.
Army = tuple[Character, ...]


def army(board: Board, seat: Seat, skills: Skills) -> Army:
    characters = [character(board, domain, skills) for domain in board.domains(seat)]
    return tuple(sorted(characters, key=lambda fighter: (-fighter.attack, fighter.skill is None)))


def character(board: Board, domain: Domain, skills: Skills) -> Character:
    return Character(*_kind(tuple(sorted(board.cards_around(domain))), skills), domain)


@cache
def _kind(cards: tuple[Card, ...], skills: Skills) -> tuple[int, int, Skill | None]:
    attack = sum(value(card) for card in cards if is_sword(card))
    return attack, sum(map(value, cards)) - attack, _skill(cards, skills)


def _skill(cards: tuple[Card, ...], skills: Skills) -> Skill | None:
    values = set(map(value, cards))
    if len(values) == 1:
        return Skill.FURY
    if skills == "original":
        return None
    if all(map(is_sword, cards)):
        return Skill.PIERCE
    if not any(map(is_sword, cards)):
        return Skill.BASH
    return Skill.CHARGE if values in ({0, 1, 2, 3}, {1, 2, 3, 4}) else None


def skilled_clash(attacker: Character, target: Character) -> tuple[int, int]:
    """The attack and the defence that are compared when the attacker spends its skill."""
    match attacker.skill:
        case Skill.FURY:
            return 2 * attacker.attack, target.defence
        case Skill.PIERCE:
            return attacker.attack, target.defence // 2
        case Skill.BASH:
            return attacker.defence, target.defence
        case Skill.CHARGE:
            return attacker.attack + attacker.defence, target.defence
    return attacker.attack, target.defence


def needs_skill(attacker: Character, target: Character) -> bool:
    """Whether the attacker destroys the target with its skill, and only with it."""
    attack, defence = skilled_clash(attacker, target)
    return attack > defence and attacker.attack <= target.defence
