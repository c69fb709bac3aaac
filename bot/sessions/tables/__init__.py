from bot.sessions.tables.tables import CHANGED_FOR_ITS_OWNER, Tables

__all__ = ["CHANGED_FOR_ITS_OWNER", "Tables"]
