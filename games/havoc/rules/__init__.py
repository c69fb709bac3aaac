from games.havoc.rules.game import Event, GaveUp, Havoc, Move, Sent, State, View, turns_left

__all__ = ["Event", "GaveUp", "Havoc", "Move", "Sent", "State", "View", "turns_left"]
