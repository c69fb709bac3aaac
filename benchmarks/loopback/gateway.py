"""The websocket: identifying, heartbeats, resuming, and events in order."""

import asyncio
import json
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from benchmarks.loopback import payloads
from benchmarks.loopback.world import BOT_ID, BOT_TOKEN, Json, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILD_MESSAGES = 1 << 9
EVENTS_KEPT_FOR_RESUMING = 1000

Outbox = asyncio.Queue[tuple[float, Json]]


@dataclass(slots=True)
class Session:
    id: str
    shard: tuple[int, int]
    intents: int
    outbox: Outbox | None
    sequence: int = 0
    resumes: int = 0
    sent: deque[Json] = field(default_factory=lambda: deque(maxlen=EVENTS_KEPT_FOR_RESUMING))

    def serves(self, server_id: int) -> bool:
        return (server_id >> 22) % self.shard[1] == self.shard[0]

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.sent.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.outbox:
            self.outbox.put_nowait((time.monotonic(), self.sent[-1]))


class Gateway:
    def __init__(self, world: World) -> None:
        self.url = ""
        self.sessions: dict[tuple[int, int], Session] = {}
        self.identified_at: list[float] = []
        self._world = world
        self._connections: set[asyncio.Transport] = set()

    def dispatch(self, server_id: int, event: str, data: Json, intent: int = 0) -> None:
        for session in self.sessions.values():
            if session.serves(server_id) and session.intents & intent == intent:
                session.dispatch(event, data)

    def cut(self) -> None:
        """Drops every connection without a word, as a failing network does."""
        for transport in self._connections:
            transport.abort()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        transport = request.transport
        assert transport is not None
        self._connections.add(transport)
        outbox: Outbox = asyncio.Queue()
        outbox.put_nowait((0, {"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        writer = asyncio.create_task(self._write(socket, outbox, request.query.get("compress")))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and not self._receive(frame.json(), outbox):
                    await socket.close(code=4004)
        finally:
            writer.cancel()
            self._connections.discard(transport)
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    def _receive(self, frame: Json, outbox: Outbox) -> bool:
        """Says whether the connection may stay."""
        if frame["op"] in (IDENTIFY, RESUME) and frame["d"]["token"] != BOT_TOKEN:
            return False
        if frame["op"] == HEARTBEAT:
            outbox.put_nowait((time.monotonic(), {"op": HEARTBEAT_ACK}))
        elif frame["op"] == IDENTIFY:
            self._identify(frame["d"], outbox)
        elif frame["op"] == RESUME:
            self._resume(frame["d"], outbox)
        return True

    def _identify(self, asked: Json, outbox: Outbox) -> None:
        number, count = asked.get("shard", (0, 1))
        session = Session(str(self._world.snowflake()), (number, count), asked["intents"], outbox)
        self.sessions[session.shard] = session
        self.identified_at.append(time.monotonic())
        servers = list(filter(session.serves, self._world.channels_in))
        ready = {
            "v": 10,
            "user": payloads.user(BOT_ID),
            "application": {"id": str(BOT_ID), "flags": 0},
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
        }
        session.dispatch("READY", ready)
        for server_id in servers:
            session.dispatch("GUILD_CREATE", payloads.server(self._world, server_id))

    def _resume(self, asked: Json, outbox: Outbox) -> None:
        session = next((s for s in self.sessions.values() if s.id == asked["session_id"]), None)
        if session is None or session.sent[0]["s"] > asked["seq"] + 1:
            outbox.put_nowait((0, {"op": INVALID_SESSION, "d": False}))
            return
        session.outbox = outbox
        session.resumes += 1
        for event in session.sent:
            if event["s"] > asked["seq"]:
                outbox.put_nowait((0, event))
        session.dispatch("RESUMED", {})

    async def _write(self, socket: web.WebSocketResponse, outbox: Outbox, compression: str | None) -> None:
        stream = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                queued_at, frame = await outbox.get()
                if (wait := queued_at + self._world.conditions.latency / 2 - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                text = json.dumps(frame)
                if compression == "zlib-stream":
                    await socket.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await socket.send_str(text)
