"""Keeps this process in step with the others on its database."""

import asyncio

from bot.runtime.jobs import Jobs
from bot.sessions.feature import Core, Feature
from bot.sessions.people import People
from bot.sessions.processes.claims import OtherShardCount, ShardTaken, claim_on
from bot.sessions.tables import CHANGED_FOR_ITS_OWNER
from bot.sessions.tables.posts import StoredPosts
from bot.storage.engine.database import CannotSave
from bot.storage.tables import uptimes
from games.core.errors import Refusal

SECONDS_BETWEEN_TRIES = 1


class Processes(Feature):
    def __init__(self, core: Core, people: People, posts: StoredPosts) -> None:
        super().__init__(core)
        self.reloading = Jobs(self._reload, core.clock)
        self.catching_up = Jobs(self._catch_up, core.clock)
        self._people = people
        self._posts = posts
        self._displaced: asyncio.Future[Refusal] = asyncio.get_running_loop().create_future()
        core.database.subscribe(CHANGED_FOR_ITS_OWNER, self._table_changed)
        core.database.on_reconnect.append(self._reconnected)

    async def displaced(self) -> Refusal:
        """Waits until another process has taken this one's place, and says why this one must stop."""
        return await asyncio.shield(self._displaced)

    async def stop(self) -> None:
        await self.reloading.close(0)
        await self.catching_up.close(0)

    def _table_changed(self, message: str) -> None:
        server_id, table_id = map(int, message.split())
        if self._core.shards.is_ours(server_id):
            self.reloading.request(table_id)

    async def _reload(self, table_id: int) -> None:
        try:
            await self._tables.reload(table_id)
            # The table's end may have set one.
            await self._timers.look_again()
        except CannotSave:
            self.reloading.request_later(table_id, SECONDS_BETWEEN_TRIES)

    def _reconnected(self, claims_lost: set[str]) -> None:
        self._uptime.disown()
        for shard in self._core.shards.ours:
            if claim_on(shard, self._core.shards.count) in claims_lost:
                self._give_way(ShardTaken(shard))
        self.catching_up.request(None)

    def _give_way(self, reason: Refusal) -> None:
        if not self._displaced.done():
            self._displaced.set_result(reason)

    async def _catch_up(self, _: None) -> None:
        """While this process was cut off, it held no claims and heard no news."""
        try:
            if (count := await uptimes.shard_count(self._reader)) != self._core.shards.count:
                self._give_way(OtherShardCount(count, self._core.shards.count))
            await self._erasures.count(self._reader)
            self._people.unload()
            await self._tables.unload_where(lambda table: True)
            if self._displaced.done():
                return
            self._uptime.own()
            for table_id in await self._posts.unshown():
                await self._tables.reload(table_id)
            await self._timers.look_again()
        except CannotSave:
            self.catching_up.request_later(None, SECONDS_BETWEEN_TRIES)
