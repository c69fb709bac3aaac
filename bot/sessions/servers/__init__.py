from bot.sessions.servers.servers import Servers

__all__ = ["Servers"]
