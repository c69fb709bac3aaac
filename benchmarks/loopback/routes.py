"""What each REST route does."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from benchmarks.loopback import payloads
from benchmarks.loopback.gateway import GUILD_MESSAGES, Gateway
from benchmarks.loopback.limits import Refused
from benchmarks.loopback.world import BOT_ID, EPHEMERAL, Call, Interaction, Json, Message, Route, World

NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7

Handler = Callable[..., Any]


class Routes:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world = world
        self._gateway = gateway
        self._threads: dict[int, Json] = {}
        table: list[tuple[str, Route, Handler]] = [
            (r"POST /interactions/\d+/([^/]+)/callback", Route.CALLBACK, self._callback),
            (r"PATCH /webhooks/\d+/([^/]+)/messages/([^/]+)", Route.TOKEN_EDIT, self._edit_by_token),
            (r"PATCH /channels/(\d+)/messages/(\d+)", Route.EDIT, self._edit),
            (r"POST /webhooks/\d+/([^/]+)", Route.FOLLOW_UP, self._follow_up),
            (r"POST /channels/(\d+)/messages", Route.SEND, self._send),
            (r"DELETE /channels/(\d+)/messages/(\d+)", Route.DELETE, self._delete),
            (r"POST /channels/(\d+)/threads", Route.THREAD, self._start_thread),
            (r"GET /channels/(\d+)", Route.OTHER, self._find_channel),
            (r"DELETE /channels/(\d+)", Route.OTHER, self._delete_thread),
            (r"PUT /applications/\d+/commands", Route.OTHER, self._register),
            (r"GET /users/@me", Route.OTHER, lambda call: payloads.user(BOT_ID)),
            (r"GET /oauth2/applications/@me", Route.OTHER, lambda call: payloads.application()),
            (r"GET /gateway/bot", Route.OTHER, self._find_gateway),
        ]
        self._table = [(re.compile(pattern), route, handler) for pattern, route, handler in table]

    def find(self, call: Call) -> tuple[Route, Handler, tuple[str, ...]]:
        for pattern, route, handler in self._table:
            if found := pattern.fullmatch(f"{call.method} {call.path}"):
                return route, handler, found.groups()
        raise Refused(404, 0, "404: Not Found")

    def _callback(self, call: Call, token: str) -> Json:
        interaction, now = self._world.interactions.get(token), time.monotonic()
        if interaction and interaction.acknowledged_at:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if interaction is None or now > interaction.sent_at + self._world.conditions.seconds_to_acknowledge:
            raise Refused(404, 10062, "Unknown interaction")
        interaction.acknowledged_at = now
        source, kind, data = interaction.source, call.json["type"], call.json.get("data") or {}
        call.pressed, interaction.source = source, None
        shown = None
        if kind in (NEW_MESSAGE, THINKING):
            shown = self._create(interaction.channel_id, interaction.user_id, data, call)
            interaction.original_id = shown.id
        elif source and kind in (DEFERRED_UPDATE, UPDATE):
            interaction.original_id = source.id
            shown = self._change(source.id, data, call) if kind == UPDATE else None
        if kind not in (THINKING, DEFERRED_UPDATE):
            _answer(interaction, shown)
        about = {"id": str(interaction.id), "response_message_id": interaction.original_id}
        resource = {"type": kind} | ({"message": payloads.message(shown)} if shown else {})
        return {"interaction": about, "resource": resource}

    def _edit_by_token(self, call: Call, token: str, which: str) -> Json:
        interaction = self._acknowledged(token)
        message_id = interaction.original_id if which == "@original" else int(which)
        shown = self._change(message_id, call.json, call)
        _answer(interaction, shown)
        return payloads.message(shown)

    def _follow_up(self, call: Call, token: str) -> Json:
        interaction = self._acknowledged(token)
        shown = self._create(interaction.channel_id, interaction.user_id, call.json, call)
        _answer(interaction, shown)
        return payloads.message(shown)

    def _send(self, call: Call, channel_id: str) -> Json:
        return payloads.message(self._create(int(channel_id), None, call.json, call))

    def _edit(self, call: Call, channel_id: str, message_id: str) -> Json:
        return payloads.message(self._change(self._public(channel_id, message_id).id, call.json, call))

    def _delete(self, call: Call, channel_id: str, message_id: str) -> None:
        del self._world.messages[self._public(channel_id, message_id).id]
        self._announce("MESSAGE_DELETE", int(channel_id), {"id": message_id, "channel_id": channel_id})

    def _start_thread(self, call: Call, channel_id: str) -> Json:
        if not 1 <= len(call.json["name"]) <= 100:
            raise Refused(400, 50035, "Invalid Form Body")
        server_id, thread_id = self._world.server_of[int(channel_id)], self._world.snowflake()
        self._world.server_of[thread_id] = server_id
        thread = self._threads[thread_id] = payloads.thread(thread_id, int(channel_id), server_id, call.json)
        self._gateway.dispatch(server_id, "THREAD_CREATE", thread)
        return thread

    def _find_channel(self, call: Call, channel_id: str) -> Json:
        server_id = self._world.server_of.get(int(channel_id))
        if server_id is None:
            raise Refused(404, 10003, "Unknown Channel")
        return self._threads.get(int(channel_id)) or payloads.channel(int(channel_id), server_id)

    def _delete_thread(self, call: Call, thread_id: str) -> Json:
        thread = self._threads.pop(int(thread_id), None)
        if thread is None:
            raise Refused(404, 10003, "Unknown Channel")
        for message in list(self._world.messages.values()):
            if message.channel_id == int(thread_id):
                del self._world.messages[message.id]
        self._gateway.dispatch(self._world.server_of.pop(int(thread_id)), "THREAD_DELETE", thread)
        return thread

    def _register(self, call: Call) -> list[Json]:
        owner = {"application_id": str(BOT_ID)}
        return [command | owner | {"id": str(self._world.snowflake())} for command in call.json]

    def _find_gateway(self, call: Call) -> Json:
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        shards = self._world.conditions.shards
        return {"url": self._gateway.url, "shards": shards, "session_start_limit": starts}

    def _acknowledged(self, token: str) -> Interaction:
        interaction = self._world.interactions.get(token)
        if interaction is None or interaction.expires_at <= time.monotonic():
            raise Refused(401, 50027, "Invalid Webhook Token")
        if interaction.acknowledged_at is None:
            raise Refused(404, 10015, "Unknown Webhook")
        return interaction

    def _public(self, channel_id: str, message_id: str) -> Message:
        message = self._world.messages.get(int(message_id))
        if message is None or message.viewer or message.channel_id != int(channel_id):
            raise Refused(404, 10008, "Unknown Message")
        return message

    def _create(self, channel_id: int, asker: int | None, data: Json, call: Call) -> Message:
        if channel_id not in self._world.server_of:
            raise Refused(404, 10003, "Unknown Channel")
        viewer = asker if data.get("flags", 0) & EPHEMERAL else None
        return self._show("MESSAGE_CREATE", Message(self._world.snowflake(), channel_id, viewer), data, call)

    def _change(self, message_id: int | None, data: Json, call: Call) -> Message:
        if message_id not in self._world.messages:
            raise Refused(404, 10008, "Unknown Message")
        return self._show("MESSAGE_UPDATE", self._world.messages[message_id], data, call)

    def _show(self, event: str, before: Message, data: Json, call: Call) -> Message:
        flags, components = before.flags | data.get("flags", 0), data.get("components", before.components)
        shown = self._world.show(replace(before, flags=flags, components=components, uploads=call.uploads))
        if shown.viewer is None:
            self._announce(event, shown.channel_id, payloads.message(shown))
        return shown

    def _announce(self, event: str, channel_id: int, data: Json) -> None:
        server_id = self._world.server_of[channel_id]
        self._gateway.dispatch(server_id, event, data | {"guild_id": str(server_id)}, GUILD_MESSAGES)


def _answer(interaction: Interaction, shown: Message | None) -> None:
    if not interaction.answer.done():
        interaction.answer.set_result(shown)
