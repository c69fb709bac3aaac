from games.sword_shield.present.scenes import example, present

__all__ = ["example", "present"]
