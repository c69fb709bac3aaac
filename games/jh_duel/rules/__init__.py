from games.jh_duel.rules.game import Duel

__all__ = ["Duel"]
