"""What the stand-in remembers: servers, the latest state of each message, and open interactions."""

import asyncio
import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

Json = dict[str, Any]

BOT_TOKEN = "loopback.bot-token.not-a-secret"
BOT_ID = 900_000_000_000_000_001
EPHEMERAL = 1 << 6
TOKEN_SECONDS = 15 * 60


@dataclass(slots=True)
class Conditions:
    """`latency` is a round trip. Discord does not publish a channel's limits; these are the usual ones."""

    latency: float = 0.05
    seconds_to_acknowledge: float = 3
    requests_a_second: int = 50
    channel_requests: int = 5
    channel_seconds: float = 5
    shards: int = 1
    threads: int = 50
    thread_seconds: float = 300


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if accessory := component.get("accessory"):
            yield accessory


@dataclass(frozen=True, slots=True)
class Message:
    """Only its `viewer` sees a message that has one."""

    id: int
    channel_id: int
    viewer: int | None = None
    flags: int = 0
    components: list[Json] = field(default_factory=list)
    uploads: dict[str, int] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "\n".join(part["content"] for part in walk(self.components) if "content" in part)

    @property
    def alt(self) -> str:
        pictures = (item for part in walk(self.components) for item in part.get("items", ()))
        return "\n".join(picture.get("description") or "" for picture in pictures)

    def buttons(self, prefix: str = "") -> list[str]:
        ids = (part.get("custom_id") for part in walk(self.components) if not part.get("disabled"))
        return [custom_id for custom_id in ids if custom_id and custom_id.startswith(prefix)]


@dataclass(slots=True)
class Interaction:
    """`answer` is the first message that is sent or changed through it, or nothing if it opens no message."""

    id: int
    token: str
    channel_id: int
    user_id: int
    source: Message | None
    sent_at: float
    expires_at: float
    answer: asyncio.Future[Message | None]
    acknowledged_at: float | None = None
    original_id: int | None = None


class Route(Enum):
    CALLBACK = auto()
    FOLLOW_UP = auto()
    TOKEN_EDIT = auto()
    SEND = auto()
    EDIT = auto()
    DELETE = auto()
    THREAD = auto()
    OTHER = auto()


@dataclass(slots=True)
class Call:
    """One REST request. `uploads` gives the size of each file."""

    method: str
    path: str
    json: Any
    uploads: dict[str, int]
    route: Route = Route.OTHER
    status: int = 200
    pressed: Message | None = None


class World:
    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions
        self.channels_in: dict[int, list[int]] = {}
        self.server_of: dict[int, int] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.on_call: list[Callable[[Call], None]] = []
        self.on_shown: list[Callable[[Message], None]] = []
        self._serials = itertools.count(1 << 38)

    def snowflake(self) -> int:
        return next(self._serials) << 22

    def share_servers_with(self, other: "World") -> None:
        """Their messages stay apart, and no id is given by both."""
        self.channels_in, self.server_of, self._serials = other.channels_in, other.server_of, other._serials

    def add_server(self) -> int:
        server_id = self.snowflake()
        self.channels_in[server_id] = []
        return server_id

    def add_channel(self, server_id: int) -> int:
        channel_id = self.snowflake()
        self.channels_in[server_id].append(channel_id)
        self.server_of[channel_id] = server_id
        return channel_id

    def show(self, message: Message) -> Message:
        self.messages[message.id] = message
        for listener in self.on_shown:
            listener(message)
        return message

    def open_interaction(self, channel_id: int, user_id: int, source: Message | None) -> Interaction:
        now, number = time.monotonic(), self.snowflake()
        answer = asyncio.get_running_loop().create_future()
        token = f"interaction-token-{number:x}".ljust(200, "x")
        interaction = Interaction(
            number, token, channel_id, user_id, source, now, now + TOKEN_SECONDS, answer
        )
        self.interactions[token] = interaction
        while (oldest := next(iter(self.interactions.values()))).expires_at < now:
            del self.interactions[oldest.token]
        return interaction
