"""One player's cards, and who knows where they lie."""

from typing import NamedTuple

from games.core.cards import DECK, PlayingCard
from games.core.chance import Chance

Cards = tuple[PlayingCard, ...]

COLOURS: tuple[Cards, ...] = tuple(
    tuple(card for card in DECK if card.suit.is_red == red) for red in (True, False)
)


class Army(NamedTuple):
    """`cards` runs in the order drawn: this round's stakes, the card in hand, then the deck.

    The first `fresh` of them have never been in a battle, not even as a stake. Nothing is shuffled
    after the deal, so everyone can follow a card that has been `shown`, wherever it goes.
    """

    cards: Cards
    fresh: int
    shown: frozenset[PlayingCard] = frozenset()
    lost: Cards = ()

    def after_battle(self, stakes: int, chain: Cards, beaten: bool) -> "Army":
        cards, fresh, shown, lost = self
        spent = stakes + len(chain)
        used, deck, fresh = cards[:spent], cards[spent:], max(0, fresh - spent)
        if beaten:
            return Army(deck, fresh, shown, lost + used)
        return Army(deck + used, fresh, shown.union(chain), lost)

    def seen_by_others(self) -> "KnownArmy":
        cards, fresh, shown, lost = self
        return KnownArmy(tuple([card if card in shown else None for card in cards]), fresh, shown, lost)

    def seen_by_owner(self, drawn: int) -> "KnownArmy":
        """`drawn` counts the cards that the owner has looked at in this round."""
        cards, fresh, shown, lost = self
        unseen = (None,) * (fresh - drawn)
        return KnownArmy(cards[:drawn] + unseen + cards[drawn + len(unseen) :], fresh, shown, lost)


class KnownArmy(NamedTuple):
    """An army as one viewer knows it, with None for each card that they cannot name."""

    cards: tuple[PlayingCard | None, ...]
    fresh: int
    shown: frozenset[PlayingCard]
    lost: Cards

    def forgotten(self, drawn: int) -> "KnownArmy":
        """As if all but the first `drawn` cards had just been shuffled."""
        size = len(self.cards)
        return KnownArmy(self.cards[:drawn] + (None,) * (size - drawn), size, frozenset(), self.lost)

    def unplaced(self, colour: Cards) -> list[PlayingCard]:
        """The cards that fill the unknown places, in some order."""
        placed = {*self.cards, *self.lost}
        return [card for card in colour if card not in placed]

    def imagined(self, colour: Cards, chance: Chance) -> Army:
        pile = chance.shuffled(self.unplaced(colour))
        return Army(tuple([card or pile.pop() for card in self.cards]), self.fresh, self.shown, self.lost)
