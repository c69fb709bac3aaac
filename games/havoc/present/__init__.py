from games.havoc.present.scenes import example, present

__all__ = ["example", "present"]
