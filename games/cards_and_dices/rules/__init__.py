from games.cards_and_dices.rules.game import CardsAndDices

__all__ = ["CardsAndDices"]
