from games.cards_and_dices.present.scenes import present
from games.cards_and_dices.present.worked_example import example, variant

__all__ = ["example", "present", "variant"]
