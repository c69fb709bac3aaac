from games.cards_and_dices.present.scenes import example, present

__all__ = ["example", "present"]
