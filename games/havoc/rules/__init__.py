from games.havoc.rules.game import Havoc, turns_left

__all__ = ["Havoc", "turns_left"]
