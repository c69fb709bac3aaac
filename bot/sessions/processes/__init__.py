from bot.sessions.processes.processes import Processes

__all__ = ["Processes"]
