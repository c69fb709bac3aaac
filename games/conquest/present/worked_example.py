"""What How to play shows, under a table's options."""

from games.conquest.options import ConquestOptions
from games.conquest.present.pictures import battle_bands
from games.conquest.rules.game import Battle, Force
from games.conquest.rules.powers import points_with, strike
from games.core.cards import JACK, KING, PlayingCard, Suit
from games.core.language import _
from games.core.scene import Example, Variant, who

USUAL = ConquestOptions()


def variant(options: ConquestOptions) -> Variant:
    powers = _(
        "An Ace is 1. A **Jack** turns up two more cards. "
        "A **Queen** (+{queen}) or **King** (+{king}) turns up one, and adds to it.",
        queen=options.queen,
        king=options.king,
    )
    memory = _("**Memory:** a card that you have seen is face up when it comes back.")
    return Variant({"An Ace is 1.": powers}, (memory,) if options.memory else (), example(options))


def example(options: ConquestOptions = USUAL) -> Example:
    """The Jack wins whatever the King's bonus."""
    points = points_with(options.queen, options.king)
    red = (PlayingCard(JACK, Suit.HEARTS), PlayingCard(KING, Suit.DIAMONDS), PlayingCard(9, Suit.HEARTS))
    value, _length = strike([card.rank for card in red], points)
    forces = Force(0, red, value), Force(1, (PlayingCard(8, Suit.SPADES),), 8)
    return Example(
        battle_bands(Battle(0, False, forces, 1, (PlayingCard(2, Suit.CLUBS),)), points),
        _(
            "{defender} holds, staking 2♣, and draws 8♠. {attacker} attacks with J♥, which turns up "
            "K♦ and 9♥. {value} beats 8, so 8♠ and its stake are destroyed.",
            defender=who(1),
            attacker=who(0),
            value=value,
        ),
    )
