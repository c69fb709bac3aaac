"""Serves the stand-in, and lets people press and type."""

import asyncio
import json
import re
from typing import Any, Self

from aiohttp import web

from benchmarks.loopback import payloads
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.limits import Limits, Refused
from benchmarks.loopback.routes import Routes
from benchmarks.loopback.world import BOT_TOKEN, Call, Conditions, Interaction, Json, Message, Route, World

HOST = "127.0.0.1"
BASE = "/api/v10"
COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
BY_TOKEN = (Route.CALLBACK, Route.FOLLOW_UP, Route.TOKEN_EDIT)
IN_A_CHANNEL = (Route.SEND, Route.EDIT, Route.DELETE)
OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Loopback(World):
    def __init__(self, conditions: Conditions | None = None) -> None:
        super().__init__(conditions or Conditions())
        self.api = ""
        self.gateway = Gateway(self)
        self._routes = Routes(self, self.gateway)
        self.limits = Limits(self.conditions)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/", self.gateway.serve)
        app.router.add_route("*", BASE + "/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api, self.gateway.url = f"http://{HOST}:{port}{BASE}", f"ws://{HOST}:{port}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.cut()
        await self._runner.cleanup()

    def press(self, user_id: int, message: Message, custom_id: str, *values: str) -> Interaction:
        data = {"custom_id": custom_id} | (
            {"component_type": 3, "values": values} if values else {"component_type": 2}
        )
        return self.interact(user_id, message.channel_id, COMPONENT, data, message)

    def slash(self, user_id: int, channel_id: int, command: str, **values: str | int) -> Interaction:
        name, _, subcommand = command.partition(" ")
        options: list[Json] = [
            {"name": option, "type": OPTION_TYPES[type(value)], "value": value}
            for option, value in values.items()
        ]
        if subcommand:
            options = [{"name": subcommand, "type": 1, "options": options}]
        return self.interact(
            user_id, channel_id, COMMAND, {"id": "1", "type": 1, "name": name, "options": options}
        )

    def interact(
        self, user_id: int, channel_id: int, kind: int, data: Json, source: Message | None = None
    ) -> Interaction:
        interaction, server_id = (
            self.open_interaction(channel_id, user_id, source),
            self.server_of[channel_id],
        )
        event = payloads.interaction(interaction, server_id, kind, data)
        self.gateway.dispatch(server_id, "INTERACTION_CREATE", event)
        return interaction

    async def _serve(self, request: web.Request) -> web.Response:
        try:
            body = await request.read()
        except ConnectionError:
            return web.Response(status=400)
        call = Call(request.method, request.path.removeprefix(BASE), *_parse(request, body))
        headers = {"Content-Type": "application/json"}
        await asyncio.sleep(self.conditions.latency / 2)
        try:
            answer = self._answer(call, request.headers.get("Authorization"), headers)
            if call.route is Route.CALLBACK and "with_response" not in request.query:
                answer = None
            call.status = 204 if answer is None else 200
        except Refused as refusal:
            answer, call.status = refusal.body, refusal.status
        for listener in self.on_call:
            listener(call)
        await asyncio.sleep(self.conditions.latency / 2)
        if answer is None:
            return web.Response(status=call.status, headers=headers | {"Content-Type": "text/html"})
        return web.Response(status=call.status, body=json.dumps(answer).encode(), headers=headers)

    def _answer(self, call: Call, authorization: str | None, headers: dict[str, str]) -> Any:
        call.route, handler, arguments = self._routes.find(call)
        if call.route not in BY_TOKEN:
            if authorization != f"Bot {BOT_TOKEN}":
                raise Refused(401, 0, "401: Unauthorized")
            self.limits.spend_globally(headers)
        if call.route in IN_A_CHANNEL:
            self.limits.spend_in_channel(call.route.name, int(arguments[0]), headers)
        elif call.route is Route.THREAD:
            self.limits.spend_on_a_thread(int(arguments[0]), headers)
        elif call.route in (Route.FOLLOW_UP, Route.TOKEN_EDIT):
            self.limits.spend_on_a_token(arguments[0], headers)
        return handler(call, *arguments)


def _parse(request: web.Request, body: bytes) -> tuple[Any, dict[str, int]]:
    """The JSON and the sizes of the files. Splitting a form here is much cheaper than streaming it."""
    if request.content_type != "multipart/form-data":
        return json.loads(body) if body else None, {}
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    payload, uploads = None, {}
    for part in body.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if file := re.search(rb'filename="([^"]*)"', head):
            uploads[file[1].decode()] = len(content)
        else:
            payload = json.loads(content)
    return payload, uploads
