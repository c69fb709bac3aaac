from games.jh_duel.strategy.levels import STRATEGY

__all__ = ["STRATEGY"]
