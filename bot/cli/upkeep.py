"""What `cardhall run` does beside the bot, and the playground does not: daily backups and metrics."""

import asyncio
import socket
from contextlib import AsyncExitStack
from typing import Self

from bot.app import Cardhall
from bot.runtime import backups, health, metrics


class Upkeep:
    def __init__(self, bot: Cardhall) -> None:
        self._bot = bot
        self._settings = bot.settings
        self._open = AsyncExitStack()
        self._metrics: tuple[metrics.Metrics, socket.socket] | None = None

    async def __aenter__(self) -> Self:
        """Before Discord is troubled, so that a missing extra or a port in use is refused at once."""
        if port := self._settings.metrics_port:
            figures = metrics.Metrics(self._read)
            listener = metrics.listen(str(self._settings.metrics_host), port)
            self._metrics = figures, self._open.enter_context(listener)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._open.aclose()

    async def start(self) -> None:
        """Once the bot has opened its database."""
        settings, sessions = self._settings, self._bot.sessions
        if settings.daily_backups and not settings.database_url:
            backing_up = backups.keep_backing_up(settings.database, settings.daily_backups, sessions.clock)
            self._open.callback(asyncio.create_task(backing_up).cancel)
        if self._metrics:
            figures, listener = self._metrics
            sessions.tables.listeners.append(figures.table_changed)
            await self._open.enter_async_context(figures.served(listener))

    async def _read(self) -> metrics.Readings:
        backup = await asyncio.to_thread(backups.latest, self._settings.database)
        return metrics.Readings(
            serving=health.is_beating(health.place_of(self._settings)),
            servers=len(self._bot.guilds),
            gateway_latency_seconds=self._bot.latency,
            busy_tables=self._bot.sessions.capacity.busy_tables,
            last_backup_timestamp_seconds=backup.made_at if backup else 0,
        )
