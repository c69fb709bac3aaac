"""Positions as text. `5h` is the 5 of hearts, `5h:2` has health 2, `5h+` is merged, and `Ah` is an Ace."""

from games.cards_and_dices.options import CardsAndDicesOptions
from games.cards_and_dices.present import present
from games.cards_and_dices.rules import CardsAndDices
from games.cards_and_dices.rules.moves import arranged
from games.cards_and_dices.rules.units import fielded
from games.core.cards import DECK, PlayingCard, Suit
from games.core.chance import FastChance
from tests.games.dice import Dice

RULES = CardsAndDices()


def card(text):
    rank = {"A": 1, "J": 11, "Q": 12, "K": 13}.get(text[0]) or int(text[:-1])
    return PlayingCard(rank, Suit("hdcs".index(text[-1])))


def cards(texts):
    return tuple(map(card, texts.split()))


def unit(text):
    face, _, health = text.partition(":")
    fresh = fielded(card(face.rstrip("+")), as_ace=face[0] == "A")._replace(merged=face.endswith("+"))
    return fresh._replace(health=int(health) if health else fresh.full_health)


def board(texts):
    return tuple(map(unit, texts.split()))


def dealt(**options):
    return RULES.deal(CardsAndDicesOptions(**options), 2, FastChance(1))


def position(ours, theirs, hand="", their_hand="", deck=None, **fields):
    """Seat 0 is to move. Cards that are not named lie in the deck or, if that is named, are destroyed."""
    boards = board(ours), board(theirs)
    hands = arranged(cards(hand)), arranged(cards(their_hand))
    named = [*hands[0], *hands[1], *cards(deck or ""), *(c for side in boards for u in side for c in u.cards)]
    rest = tuple(other for other in DECK if other not in named)
    return dealt()._replace(
        boards=boards,
        hands=hands,
        deck=rest if deck is None else cards(deck),
        destroyed=() if deck is None else rest,
        **{"turn": 10, "stirred": 10, "attacks_left": 4} | fields,
    )


def legal(state):
    return {RULES.code(move): move for move in RULES.moves(state, state.turn % 2)}


def play(state, codes, *pips):
    """Plays the moves, which must roll exactly these dice."""
    dice = Dice(*pips)
    for code in codes.split():
        state = RULES.play(state, state.turn % 2, legal(state)[code], dice)
    assert not dice.left
    return state


def scene(state, seat=0, picked=()):
    return present(RULES.view(state, seat), () if seat is None else RULES.moves(state, seat), picked)


def largest_hand():
    """Seat 1 on its last draw, having placed only its opening card: 5 - 1 + 21 cards, no two alike."""
    numbers = " ".join(f"{rank}{suit}" for rank in range(1, 11) for suit in "hs")
    state = position(
        "Qd 4d 5c 6c", "3d", their_hand=f"{numbers} Jh Qh Kh 9d 9c", deck="", turn=43, stirred=43
    )
    return state._replace(drawn=card("Kh"))
