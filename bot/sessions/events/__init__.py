from bot.sessions.events.events import Events, Manager, Overview

__all__ = ["Events", "Manager", "Overview"]
