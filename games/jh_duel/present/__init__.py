from games.jh_duel.present.lesson import example
from games.jh_duel.present.scenes import present

__all__ = ["example", "present"]
