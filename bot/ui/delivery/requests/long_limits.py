"""Takes over from discord.py the two rate limits that it mishandles: on new threads, and on a token.

For a token, it sleeps out any wait. For threads, once it has seen that their bucket resets minutes from now,
it refuses to start another until then, however much room is left.
"""

import re
import time

import aiohttp
import discord

from bot.runtime.clock import DAY
from bot.runtime.recent import Recent
from bot.ui.delivery.requests.threads import ThreadStarted

SECONDS_WORTH_WAITING = 5
MOST_EMPTY_BUCKETS = 10_000
BUCKET = re.compile(r"/webhooks/\d+/[^/]+|(?P<threads>/channels/\d+/threads$)")


class LongLimits:
    """Raises `RateLimited` in place of a long wait, and asks Discord nothing more until the wait is over."""

    def __init__(self) -> None:
        self._empty_until: Recent[str, float] = Recent(time.monotonic, DAY, MOST_EMPTY_BUCKETS)

    def added_to(self, trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
        trace.on_request_start.append(self._asking)
        trace.on_request_end.append(self._answered)
        return trace

    async def _asking(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        bucket = BUCKET.search(request.url.path)
        if bucket and (until := self._empty_until.get(bucket[0])) and until > time.monotonic():
            raise discord.RateLimited(until - time.monotonic())

    async def _answered(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if not (bucket := BUCKET.search(request.url.path)):
            return
        response = request.response
        wait = await _seconds_to_wait(response)
        if wait > SECONDS_WORTH_WAITING:
            self._empty_until.put(bucket[0], time.monotonic() + wait)
        if bucket["threads"] and response.status != 429 and "X-RateLimit-Remaining" in response.headers:
            # Only raising keeps the bucket from discord.py, which reads it from refusals too.
            body = await response.json()
            raise ThreadStarted(int(body["id"])) if response.ok else discord.HTTPException(response, body)
        if wait > SECONDS_WORTH_WAITING:
            raise discord.RateLimited(wait)


async def _seconds_to_wait(response: aiohttp.ClientResponse) -> float:
    """discord.py also sleeps after a request that went through, if that one emptied the bucket."""
    if response.status == 429 and response.content_type == "application/json":
        return float((await response.json()).get("retry_after", 0))
    if response.headers.get("X-RateLimit-Remaining") == "0":
        return float(response.headers.get("X-RateLimit-Reset-After", 0))
    return 0
