from games.cards_and_dices.present.lesson import example, variant
from games.cards_and_dices.present.scenes import present

__all__ = ["example", "present", "variant"]
