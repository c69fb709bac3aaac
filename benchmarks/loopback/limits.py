"""Discord's rate limits, and the headers and bodies that tell of them."""

import time
from collections.abc import Hashable

from benchmarks.loopback.world import Conditions, Json


class Refused(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.status = status
        self.body: Json = {"code": code, "message": message}


class Limits:
    """Each window opens with its first request."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._windows: dict[Hashable, tuple[float, int]] = {}
        self._on_tokens: dict[str, tuple[int, float]] = {}

    def spend_globally(self, headers: dict[str, str]) -> None:
        left, wait = self._spend("global", self._conditions.requests_a_second, 1)
        if left < 0:
            headers["X-RateLimit-Global"] = "true"
            raise _too_many(headers, wait, "global")

    def spend_in_channel(self, bucket: str, channel_id: int, headers: dict[str, str]) -> None:
        most, seconds = self._conditions.channel_requests, self._conditions.channel_seconds
        self._spend_in_bucket(bucket, channel_id, most, seconds, headers)

    def spend_on_a_thread(self, channel_id: int, headers: dict[str, str]) -> None:
        most, seconds = self._conditions.threads, self._conditions.thread_seconds
        self._spend_in_bucket("THREAD", channel_id, most, seconds, headers)

    def limit_token(self, token: str, requests: int, seconds: float) -> None:
        """Other tokens have no limit."""
        self._on_tokens[token] = (requests, seconds)

    def spend_on_a_token(self, token: str, headers: dict[str, str]) -> None:
        if token in self._on_tokens:
            self._spend_in_bucket("TOKEN", token, *self._on_tokens[token], headers)

    def _spend_in_bucket(
        self, bucket: str, owner: Hashable, most: int, seconds: float, headers: dict[str, str]
    ) -> None:
        left, wait = self._spend((bucket, owner), most, seconds)
        headers |= {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            raise _too_many(headers, wait, "user")

    def _spend(self, key: Hashable, most: int, seconds: float) -> tuple[int, float]:
        now = time.monotonic()
        closes, used = self._windows.get(key, (now, 0))
        if closes <= now:
            closes, used = now + seconds, 0
        self._windows[key] = (closes, used + 1)
        return most - used - 1, closes - now


def _too_many(headers: dict[str, str], wait: float, scope: str) -> Refused:
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    headers |= {"Via": "1.1 google", "Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    refusal = Refused(429, 0, "You are being rate limited.")
    refusal.body |= {"retry_after": wait, "global": scope == "global"}
    return refusal
