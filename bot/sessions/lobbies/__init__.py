from bot.sessions.lobbies.lobbies import Lobbies, Place, Wishes, house_rules_allowing

__all__ = ["Lobbies", "Place", "Wishes", "house_rules_allowing"]
