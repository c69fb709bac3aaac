from games.conquest.rules.game import Conquest

__all__ = ["Conquest"]
