"""Things that the processes on one database must do one at a time."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.runtime.clock import Clock
from bot.storage.engine.database import CannotSave, Database

SECONDS_BETWEEN_TRIES = 0.2
# Discord asks for five. The rest is for the way there.
SECONDS_BETWEEN_IDENTIFYING = 5.25


@asynccontextmanager
async def alone(database: Database, clock: Clock, name: str) -> AsyncIterator[None]:
    """Waits until no other process is doing the thing of this name, even through an outage."""
    while True:
        with suppress(CannotSave):
            if await database.claim(name):
                break
        await clock.sleep(SECONDS_BETWEEN_TRIES)
    try:
        yield
    finally:
        await database.release(name)


class IdentifyLimit:
    """Discord admits one shard every five seconds from each of `max_concurrency` buckets."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.max_concurrency = 1
        self._database = database
        self._clock = clock
        self._queues: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._turns: set[asyncio.Task[None]] = set()

    async def wait(self, shard: int) -> None:
        begun = asyncio.get_running_loop().create_future()
        turn = asyncio.create_task(self._take_a_turn(shard % self.max_concurrency, begun))
        self._turns.add(turn)
        turn.add_done_callback(self._turns.discard)
        await begun

    async def close(self) -> None:
        for turn in self._turns:
            turn.cancel()
        await asyncio.gather(*self._turns, return_exceptions=True)

    async def _take_a_turn(self, bucket: int, begun: asyncio.Future[None]) -> None:
        async with self._queues[bucket]:
            async with alone(self._database, self._clock, f"identify {bucket}"):
                if begun.cancelled():
                    return
                begun.set_result(None)
                await self._clock.sleep(SECONDS_BETWEEN_IDENTIFYING)
            # Long enough for another process to go before this one's next shard.
            await self._clock.sleep(SECONDS_BETWEEN_TRIES)
