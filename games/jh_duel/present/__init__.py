from games.jh_duel.present.scenes import example, present

__all__ = ["example", "present"]
