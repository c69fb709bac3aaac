from bot.sessions.daily.daily import Daily

__all__ = ["Daily"]
