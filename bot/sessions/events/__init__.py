from bot.sessions.events.events import Events, Manager
from bot.sessions.events.overview import Overview

__all__ = ["Events", "Manager", "Overview"]
