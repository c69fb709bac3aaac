"""Remembers the messages of this process's tables and events across a restart.

Losing any of this costs only a repeated message or edit, so a full disk is no error here.
"""

from collections.abc import Callable
from contextlib import suppress

from bot.runtime.shards import ONLY_SHARD, Shards
from bot.storage import calendar, events
from bot.storage.engine.database import CannotSave, Database
from bot.storage.events import EventPost
from bot.storage.tables import posts
from bot.storage.tables.posts import StoredPost

FRAMES_SAVED_AT_ONCE = 50


class StoredPosts:
    def __init__(self, database: Database, shards: Shards = ONLY_SHARD) -> None:
        self._shards = shards
        self._database = database
        self._shown: dict[int, int] = {}
        self.on_event_post: list[Callable[[int], None]] = []

    async def unsettled(self) -> list[StoredPost]:
        everywhere = await posts.unsettled(self._database.reader)
        return [post for post in everywhere if self._shards.is_ours(post.server_id)]

    async def unshown(self) -> list[int]:
        """The tables whose messages may lack their latest change."""
        await self.flush()
        reader, count = self._database.reader, self._shards.count
        return [each for shard in self._shards.ours for each in await posts.unshown(reader, shard, count)]

    async def showing_deadlines(self, shard: int) -> list[int]:
        return await posts.showing_deadlines(self._database.reader, shard, self._shards.count)

    async def message_of(self, table_id: int) -> int | None:
        return await posts.message_of(self._database.reader, table_id)

    async def set_message(self, table_id: int, message_id: int) -> None:
        with suppress(CannotSave):
            await posts.set_message(self._database.writer, table_id, message_id)

    async def set_ping(self, table_id: int, ping_id: int | None, pinged_for: int | None) -> None:
        with suppress(CannotSave):
            await posts.set_ping(self._database.writer, table_id, ping_id, pinged_for)

    async def set_shown(self, table_id: int, revision: int, *, last: bool) -> None:
        self._shown[table_id] = revision
        if last or len(self._shown) >= FRAMES_SAVED_AT_ONCE:
            await self.flush()

    async def flush(self) -> None:
        shown, self._shown = self._shown, {}
        with suppress(CannotSave):
            await posts.set_shown(self._database.writer, shown)

    async def unsettled_events(self) -> list[int]:
        unsettled = await events.unsettled(self._database.reader)
        return [event_id for event_id, server_id in unsettled if self._shards.is_ours(server_id)]

    async def event_post(self, event_id: int) -> EventPost:
        return await events.post(self._database.reader, event_id)

    async def set_event_post(self, event_id: int, post: EventPost) -> None:
        with suppress(CannotSave):
            await events.set_post(self._database.writer, event_id, post)
        for listener in self.on_event_post:
            listener(event_id)

    async def unsettled_entries(self) -> list[int]:
        return await calendar.unsettled(self._database.reader)

    async def calendar_entry(self, event_id: int) -> tuple[int | None, str]:
        return await calendar.entry(self._database.reader, event_id)

    async def set_calendar_entry(self, event_id: int, entry_id: int | None, shows: str) -> None:
        with suppress(CannotSave):
            await calendar.set_entry(self._database.writer, event_id, entry_id, shows)
