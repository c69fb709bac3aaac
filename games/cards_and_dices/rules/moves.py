"""The five kinds of move, and which of them a position allows."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import assert_never

from games.cards_and_dices.rules.units import BOARD_SIZE, TWINS, Board, Cards
from games.core.cards import ACE, DECK, JACK, PlayingCard


@dataclass(frozen=True, slots=True)
class PlaceCard:
    card: PlayingCard
    as_ace: bool = False


@dataclass(frozen=True, slots=True)
class Merge:
    """`card` joins its twin, from the hand or from a slot further right."""

    card: PlayingCard


@dataclass(frozen=True, slots=True)
class Attack:
    slot: int
    target: int


@dataclass(frozen=True, slots=True)
class AllAttack:
    target: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


Move = PlaceCard | Merge | Attack | AllAttack | EndTurn

END_TURN = EndTurn()

_SLOTS = range(BOARD_SIZE)
_ATTACKS = [[Attack(slot, target) for target in _SLOTS] for slot in _SLOTS]
_ALL_ATTACKS = [AllAttack(target) for target in _SLOTS]
_PLACINGS = {
    card: (PlaceCard(card), PlaceCard(card, True)) if card.rank == ACE else (PlaceCard(card),)
    for card in DECK
}
# Cards with the same entry play alike: colour matters only to a number, and suit to none.
_KINDS = {card: (card.rank, card.rank < JACK and not card.suit.is_red) for card in DECK}


def arranged(oldest_first: Iterable[PlayingCard]) -> Cards:
    """A hand, with alike cards kept in the order that they came.

    Sorted by suit, a placed K♠ would prove that its player held no other King.
    """
    return tuple(sorted(oldest_first, key=_KINDS.__getitem__))


def placings(hand: Cards, board: Board) -> list[Move]:
    """A hand is `arranged`, so cards that play alike lie together. The oldest stands for them all."""
    moves: list[Move] = []
    if len(board) < BOARD_SIZE:
        previous = None
        for card in hand:
            kind = _KINDS[card]
            if kind != previous:
                moves += _PLACINGS[card]
                previous = kind
    return moves


def merges(hand: Cards, board: Board) -> list[Move]:
    moves: list[Move] = []
    awaited = []
    for unit in board:
        if unit.can_merge:
            twin = TWINS[unit.card]
            if unit.card in awaited:
                moves.append(Merge(unit.card))
            elif twin in hand:
                moves.append(Merge(twin))
            else:
                awaited.append(twin)
    return moves


def attacks(board: Board, spent: Container[PlayingCard], targets: int, attacks_left: int) -> list[Move]:
    moves: list[Move] = []
    if not attacks_left:
        return moves
    for slot, unit in enumerate(board):
        if unit.card not in spent:
            moves += _ATTACKS[slot][:targets]
    if len(moves) > targets and attacks_left > 1:
        moves += _ALL_ATTACKS[:targets]
    return moves


def keys(move: Move) -> tuple[str, ...]:
    """A key for each press. Slots count from 1 here."""
    match move:
        case PlaceCard(card, as_ace):
            return (f"{'ace' if as_ace else 'place'}-{_card_key(card)}",)
        case Merge(card):
            return (f"merge-{_card_key(card)}",)
        case Attack(slot, target):
            return f"with-{slot + 1}", f"at-{target + 1}"
        case AllAttack(target):
            return (f"all-{target + 1}",)
        case EndTurn():
            return ("end",)
    assert_never(move)


def _card_key(card: PlayingCard) -> str:
    return f"{card.rank}{'hdcs'[card.suit]}"
