from games.sword_shield.present.lesson import example
from games.sword_shield.present.scenes import present

__all__ = ["example", "present"]
