from games.jh_duel.present.scenes import present
from games.jh_duel.present.worked_example import example

__all__ = ["example", "present"]
