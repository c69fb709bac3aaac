from games.sword_shield.strategy.levels import STRATEGY

__all__ = ["STRATEGY"]
