from bot.sessions.people.people import People

__all__ = ["People"]
