from games.sword_shield.rules.game import MadeMove, State, SwordShield, View

__all__ = ["MadeMove", "State", "SwordShield", "View"]
