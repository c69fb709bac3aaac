from games.conquest.present.scenes import example, present

__all__ = ["example", "present"]
