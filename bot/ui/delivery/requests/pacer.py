"""Shares Discord's allowance of requests among servers, and within a server among its tables."""

import asyncio
from bisect import bisect_right
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiohttp

from bot.runtime.clock import Clock
from bot.runtime.fair_queue import FairQueue
from bot.runtime.shards import Shards

USUAL_ALLOWANCE = 50
# Discord bans a host that is refused too often.
KEPT_IN_HAND = 1
REQUESTS_A_SECOND = USUAL_ALLOWANCE - KEPT_IN_HAND
BURST = 4
SHARE_KEPT_FROM_THE_BACKGROUND = 0.25
# So that a bot that is always at its limit still posts in the end.
MOST_TURNS_GIVEN_UP = 25

_hand_back: ContextVar[Callable[[], None] | None] = ContextVar("hand_back", default=None)


class Lane(NamedTuple):
    """Discord limits each kind of request in each channel by itself.

    Nobody is waiting for a request in the `background`, so it gives way to all the others.
    """

    server_id: int = 0
    channel_id: int = 0
    kind: str = ""
    background: bool = False


class Pacer:
    """Spaces the bot's own requests, so that Discord has no cause to refuse any.

    A request queues for its lane, then for its server, and then with one from each other server. So servers
    take turns, and whatever waits for a channel holds nothing that another channel needs.

    It then takes a ticket, which may be used again a second after Discord has answered. So the limit holds
    where Discord counts it, however long a request was held up on the way.
    """

    def __init__(self, clock: Clock, requests_a_second: float = REQUESTS_A_SECOND) -> None:
        self._clock = clock
        self._interval = 1 / requests_a_second
        tickets = max(1, int(requests_a_second))
        self._tickets = asyncio.Semaphore(tickets)
        self._usable_at = deque([0.0] * tickets)
        self._tickets_kept = tickets * SHARE_KEPT_FROM_THE_BACKGROUND
        self._background = FairQueue(1)
        self._next = 0.0
        self._turnstile = asyncio.Lock()
        self._queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def request(self, lane: Lane | None = None) -> AsyncIterator[None]:
        turn = (
            self._lull(lane.server_id) if lane and lane.background else self._queue(lane and lane.server_id)
        )
        async with self._queue(lane or object()):
            async with turn, self._turnstile:
                hand_back = await self._take_a_ticket()
            token = _hand_back.set(hand_back)
            try:
                yield
            finally:
                _hand_back.reset(token)
                hand_back()

    def _queue(self, key: Hashable) -> asyncio.Lock:
        return self._queues.setdefault(key, asyncio.Lock())

    @asynccontextmanager
    async def _lull(self, server_id: int) -> AsyncIterator[None]:
        async with self._background.turn(server_id):
            for _ in range(MOST_TURNS_GIVEN_UP):
                now = self._clock.now()
                usable = bisect_right(self._usable_at, now)
                if usable > self._tickets_kept and self._next + self._interval <= now:
                    break
                await self._clock.sleep(self._interval)
            yield

    async def _take_a_ticket(self) -> Callable[[], None]:
        await self._tickets.acquire()
        held = True

        def hand_back() -> None:
            nonlocal held
            if held:
                held = False
                self._usable_at.append(self._clock.now() + 1)
                self._tickets.release()

        now = self._clock.now()
        turn = max(self._usable_at.popleft(), self._next, now - (BURST - 1) * self._interval)
        self._next = turn + self._interval
        try:
            if turn > now:
                await self._clock.sleep(turn - now)
        except BaseException:
            hand_back()
            raise
        return hand_back


def share_of(allowance: int, shards: Shards) -> float:
    """The requests a second of one process, when the whole bot may make `allowance`."""
    return (allowance - KEPT_IN_HAND) * shards.share


def ticket_trace() -> aiohttp.TraceConfig:
    """Frees a request's ticket once Discord has answered, though discord.py may then sleep out a limit."""

    async def answered(*_: object) -> None:
        if hand_back := _hand_back.get():
            hand_back()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    return trace
