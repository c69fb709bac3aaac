import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairQueue:
    """Lets so many in at once, and only one for each server. So servers take turns."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, server_id: int) -> AsyncIterator[None]:
        async with self._servers.setdefault(server_id, asyncio.Lock()), self._places:
            yield
