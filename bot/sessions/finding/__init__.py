from bot.sessions.finding.finder import Finder, OwnTable

__all__ = ["Finder", "OwnTable"]
