from games.conquest.options import ConquestOptions
from games.conquest.present.narration import names
from games.conquest.rules import Conquest
from games.conquest.rules.armies import COLOURS, Army
from games.conquest.rules.game import Move
from games.core.chance import FastChance

RULES = Conquest()
RED, BLACK = 0, 1


def dealt(seed=1, **options):
    return RULES.deal(ConquestOptions(**options), 2, FastChance(seed))


def army(seat, letters, known):
    """The first card of a rank is a heart or a club, and the second a diamond or a spade."""
    others, cards = list(COLOURS[seat]), []
    for letter in letters.split():
        cards.append(next(card for card in others if card.letter == letter))
        others.remove(cards[-1])
    return Army(tuple(cards), 0 if known else len(cards), frozenset(cards if known else ()), tuple(others))


def position(red, black, known=False, **options):
    """Each army is its card in hand, then its deck from the top. All other cards have been lost.

    `known` armies have been shown whole, at a table that has `memory` unless the options say otherwise.
    """
    return dealt(**{"memory": known} | options)._replace(
        armies=(army(RED, red, known), army(BLACK, black, known))
    )


def play(state, codes):
    for code in codes.split():
        (seat,) = RULES.to_move(state)
        assert Move(code) in RULES.moves(state, seat)
        state = RULES.play(state, seat, Move(code), FastChance(0))
    return state


def letters(cards):
    return " ".join(card.letter for card in cards)


def known_to(viewer, state, seat):
    return names(RULES.view(state, viewer).armies[seat].cards)
