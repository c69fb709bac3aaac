"""What is on the table, and what a seat may know of it."""

from enum import Enum, auto
from typing import NamedTuple

from games.cards_and_dices.options import Counterattack, Length
from games.cards_and_dices.rules.combat import Strike
from games.cards_and_dices.rules.units import Board, Cards, Unit
from games.core.cards import DECK, PlayingCard
from games.core.game import Seat

HAND_SIZE = 5
ATTACKS_A_TURN = 4
QUIET_TURNS = 6
# Turns 0 and 1 are the opening, in which each seat places one card.
FIRST_TURN = 2


class Placed(NamedTuple):
    unit: Unit


class Merged(NamedTuple):
    joining: PlayingCard
    unit: Unit


Deed = Placed | Merged | Strike
Deeds = tuple[Deed, ...]


class Ending(Enum):
    EMPTY_BOARD = auto()
    DECK_DRAWN = auto()
    CARDS_PLAYED = auto()
    STANDSTILL = auto()


def ending_with_turn(length: Length, deck_size: int, cards_held: int, quiet_turns: int) -> Ending | None:
    """Why the game would be over if the turn ended now."""
    if deck_size:
        return None
    if length == "short":
        return Ending.DECK_DRAWN
    if not cards_held:
        return Ending.CARDS_PLAYED
    return Ending.STANDSTILL if quiet_turns >= QUIET_TURNS else None


class State(NamedTuple):
    """`spent` names the cards that have attacked on this turn, and `drawn` the card that began it.

    `stirred` is the last turn on which a card was drawn, placed or hit.
    `deeds` tells this turn so far, and `log` the two turns before it.
    """

    counterattack: Counterattack
    length: Length
    turn: int
    deck: Cards
    drawn: PlayingCard | None
    hands: tuple[Cards, Cards]
    boards: tuple[Board, Board]
    destroyed: Cards
    points: tuple[int, int]
    spent: Cards
    attacks_left: int
    stirred: int
    deeds: Deeds
    log: tuple[Deeds, ...]
    ending: Ending | None


class View(NamedTuple):
    seat: Seat | None
    counterattack: Counterattack
    length: Length
    turn: int
    deck_size: int
    drawn: PlayingCard | None
    hand: Cards
    hand_sizes: tuple[int, int]
    boards: tuple[Board, Board]
    destroyed: Cards
    points: tuple[int, int]
    spent: Cards
    attacks_left: int
    stirred: int
    deeds: Deeds
    log: tuple[Deeds, ...]
    ending: Ending | None

    @property
    def mover(self) -> Seat:
        return self.turn % 2

    @property
    def opening(self) -> bool:
        return self.turn < FIRST_TURN

    @property
    def last_turn(self) -> bool:
        """Whether ending the turn now would end the game."""
        return bool(
            ending_with_turn(self.length, self.deck_size, sum(self.hand_sizes), self.turn - self.stirred)
        )

    @property
    def lead(self) -> int:
        """The mover's, in points."""
        return self.points[self.mover] - self.points[1 - self.mover]

    @property
    def attackers(self) -> Board:
        return self.boards[self.mover]

    @property
    def targets(self) -> Board:
        return self.boards[1 - self.mover]

    @property
    def ready(self) -> Board:
        """The mover's cards that may still attack, from left to right."""
        return tuple(unit for unit in self.attackers if self.attacks_left and unit.card not in self.spent)

    @property
    def unseen(self) -> list[PlayingCard]:
        standing = [card for board in self.boards for unit in board for card in unit.cards]
        seen = {*self.hand, *self.destroyed, *standing}
        return [card for card in DECK if card not in seen]
