"""Serves the playground's page, on loopback only."""

import contextvars
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files

import simcord
from aiohttp import web

from bot.app import create_bot
from bot.playground.clock import RealTime
from bot.playground.world import PEOPLE, ROLE, World, locales
from bot.settings import Settings
from games.core.errors import Refusal

HOST = "127.0.0.1"
PAGE_FILES = {
    "index.html": "text/html",
    "style.css": "text/css",
    "main.js": "text/javascript",
    "messages.js": "text/javascript",
    "markdown.js": "text/javascript",
    "composer.js": "text/javascript",
    "suggestions.js": "text/javascript",
}


class PortUnavailable(Refusal):
    pass


@asynccontextmanager
async def playground(settings: Settings, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""
    clock = RealTime()
    bot = create_bot(settings, clock)
    async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
        clock.launcher = contextvars.copy_context()
        world = World(env)
        runner = web.AppRunner(_application(world, clock), access_log=None, shutdown_timeout=1)
        try:
            await env.settle()
            await world.welcome()
            await runner.setup()
            try:
                await web.TCPSite(runner, HOST, port).start()
            except OSError as error:
                cause = os.strerror(error.errno or 0)
                raise PortUnavailable(
                    f"Cannot use port {port}: {cause}. Choose another with --port."
                ) from None
            yield f"http://{HOST}:{runner.addresses[0][1]}/"
        finally:
            await runner.cleanup()
            await bot.close()


def _application(world: World, clock: RealTime) -> web.Application:
    async def page_file(request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in PAGE_FILES:
            raise web.HTTPNotFound
        body = files("bot.playground").joinpath("page", name).read_bytes()
        return web.Response(body=body, content_type=PAGE_FILES[name], charset="utf-8")

    async def setup(request: web.Request) -> web.Response:
        return web.json_response(
            {"people": PEOPLE, "roles": [ROLE], "locales": locales(), "commands": world.commands()}
        )

    async def state(request: web.Request) -> web.Response:
        seen = world.seen_by(request.query["person"], request.query.get("channel", ""))
        return web.json_response(seen | {"now": clock.now()})

    async def attachment(request: web.Request) -> web.Response:
        if (content := world.attachment(request.query["url"])) is None:
            raise web.HTTPNotFound
        return web.Response(
            body=content, content_type="image/png" if content.startswith(b"\x89PNG") else None
        )

    async def act(request: web.Request) -> web.Response:
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        action = await request.json()
        if action["kind"] == "skip":
            await world.skip(clock, float(action["seconds"]))
            return web.json_response({})
        return web.json_response(await world.act(action))

    application = web.Application(middlewares=[_guard])
    application.add_routes(
        [
            web.get("/api/setup", setup),
            web.get("/api/state", state),
            web.get("/api/attachment", attachment),
            web.post("/api/act", act),
            web.get("/{name:[^/]*}", page_file),
        ]
    )
    return application


@web.middleware
async def _guard(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    # Another site's page could otherwise reach this one by pointing its own name at loopback.
    if request.url.host not in (HOST, "localhost"):
        raise web.HTTPForbidden
    try:
        return await handler(request)
    except (simcord.SetupError, simcord.BackendError, KeyError, ValueError) as error:
        return web.json_response({"error": f"Discord would not allow that: {error}"}, status=400)
