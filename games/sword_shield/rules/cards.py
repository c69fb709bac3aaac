"""The cards. Each is a small number, so that a grid of them is a string of bytes."""

Card = int

VALUES = range(5)
SWORDS = range(5)
SHIELDS = range(5, 10)
CARDS = (*SWORDS, *SHIELDS)
DECK = CARDS * 4


def value(card: Card) -> int:
    return card % len(VALUES)


def is_sword(card: Card) -> bool:
    return card in SWORDS


def beats(held: Card, lying: Card) -> bool:
    return held != lying and (value(held) > value(lying) or value(held) == 0)


def _beaten(held: Card, *, same_type: bool) -> frozenset[Card]:
    return frozenset(
        lying for lying in CARDS if beats(held, lying) and (is_sword(held) == is_sword(lying)) == same_type
    )


STRIKES = tuple(_beaten(held, same_type=True) for held in CARDS)
SWAPS = tuple(_beaten(held, same_type=False) for held in CARDS)


def card_code(card: Card) -> str:
    return f"{'sw' if is_sword(card) else 'sh'}{value(card)}"
