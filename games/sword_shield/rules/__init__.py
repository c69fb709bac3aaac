from games.sword_shield.rules.game import Event, State, SwordShield, View

__all__ = ["Event", "State", "SwordShield", "View"]
