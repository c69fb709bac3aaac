from games.sword_shield.present.scenes import present
from games.sword_shield.present.worked_example import example

__all__ = ["example", "present"]
