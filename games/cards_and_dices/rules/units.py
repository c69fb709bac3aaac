"""Cards as they stand on a board."""

from typing import NamedTuple

from games.core.cards import DECK, JACK, KING, QUEEN, PlayingCard, Suit

BOARD_SIZE = 4
ACE_ATTACK = 100
COURT_ATTACKS = {JACK: 20, QUEEN: 30, KING: 40}

Cards = tuple[PlayingCard, ...]

# The other card of a number's rank and colour, which is the only one that it can merge with.
TWINS = {card: PlayingCard(card.rank, Suit(card.suit ^ 1)) for card in DECK if card.rank < JACK}


class Unit(NamedTuple):
    """No two kinds of card have the same attack, so it also tells which dice hit."""

    card: PlayingCard
    attack: int
    health: int
    merged: bool = False

    @property
    def is_ace(self) -> bool:
        return self.attack == ACE_ATTACK

    @property
    def is_court(self) -> bool:
        return self.card.rank >= JACK

    @property
    def can_merge(self) -> bool:
        return self.attack < JACK and not self.merged

    @property
    def full_health(self) -> int:
        return self.attack * (1 + self.merged)

    @property
    def cards(self) -> Cards:
        return (self.card, TWINS[self.card]) if self.merged else (self.card,)


Board = tuple[Unit, ...]


def fielded(card: PlayingCard, as_ace: bool = False) -> Unit:
    strength = ACE_ATTACK if as_ace else COURT_ATTACKS.get(card.rank, card.rank)
    return Unit(card, strength, strength)


def wounded(board: Board, slot: int, damage: int) -> Board:
    """The board closes up over a card that is destroyed."""
    card, attack, health, merged = board[slot]
    survivor = (Unit(card, attack, health - damage, merged),) if health > damage else ()
    return board[:slot] + survivor + board[slot + 1 :]


def slot_of(board: Board, card: PlayingCard) -> int:
    return [unit.card for unit in board].index(card)


def merged(board: Board, joining: PlayingCard) -> Board:
    """The board after a card joins its twin, from the hand or from a slot further right."""
    added = next((unit.health for unit in board if unit.card == joining), joining.rank)
    kept = TWINS[joining]
    return tuple(
        Unit(kept, unit.attack, unit.health + added, True) if unit.card == kept else unit
        for unit in board
        if unit.card != joining
    )


def without(hand: Cards, card: PlayingCard) -> Cards:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
