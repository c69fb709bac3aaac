from games.sword_shield.rules.game import SwordShield

__all__ = ["SwordShield"]
