from games.conquest.strategy.levels import STRATEGY

__all__ = ["STRATEGY"]
