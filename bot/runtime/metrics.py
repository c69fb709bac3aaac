"""Figures for Prometheus. They are read when it asks, and the only label is a game's id."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web

from bot.settings import PREFIX, BadSetting
from bot.table import Table


class Readings(NamedTuple):
    serving: bool
    servers: int
    gateway_latency_seconds: float
    busy_tables: int
    last_backup_timestamp_seconds: float


_MEANINGS = {
    "serving": "1 while `cardhall health` would pass",
    "servers": "Servers on this process's shards",
    "gateway_latency_seconds": "How long Discord takes to answer a heartbeat",
    "busy_tables": "Tables in play that have changed in the last minute",
    "last_backup_timestamp_seconds": "When the newest SQLite backup was made, or 0",
}


class Metrics:
    def __init__(self, read: Callable[[], Awaitable[Readings]]) -> None:
        try:
            import prometheus_client as prometheus
        except ImportError:
            raise BadSetting(
                f"{PREFIX}METRICS_PORT needs the extra `metrics`. Install it with: pip install '.[metrics]'"
            ) from None
        self._read = read
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._changes = prometheus.Counter(
            "cardhall_table_changes", "Moves, and other changes to tables", ["game"], registry=registry
        )
        self._gauges = [
            prometheus.Gauge(f"cardhall_{name}", _MEANINGS[name], registry=registry)
            for name in Readings._fields
        ]

    def table_changed(self, table: Table) -> None:
        self._changes.labels(table.box.id).inc()

    @asynccontextmanager
    async def served(self, listener: socket.socket) -> AsyncIterator[None]:
        application = web.Application()
        application.router.add_get("/metrics", self._answer)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()

    async def _answer(self, request: web.Request) -> web.Response:
        from prometheus_client.exposition import choose_encoder

        for gauge, reading in zip(self._gauges, await self._read(), strict=True):
            gauge.set(reading)
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(self._registry), headers={"Content-Type": content_type})


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadSetting(
            f"Cannot serve metrics on {host} port {port}: {cause}. "
            f"Change {PREFIX}METRICS_PORT or {PREFIX}METRICS_HOST."
        ) from None
