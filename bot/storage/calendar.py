"""Each event's entry in its server's own list. `calendar_shows` is a hash, so that it keeps no name."""

from sqlalchemy import select

from bot.storage.engine.database import Connection, rows
from bot.storage.engine.layout import EVENTS, LIVE_EVENT
from bot.storage.engine.queries import constant, matching, updating

_ENTRY = select(*EVENTS.c["calendar_id", "calendar_shows"]).where(matching(EVENTS, "id"))
_SET_ENTRY = updating(EVENTS, "calendar_id", "calendar_shows")
_UNSETTLED = select(EVENTS.c.id).where(LIVE_EVENT | (EVENTS.c.calendar_shows != constant("")))


async def entry(connection: Connection, event_id: int) -> tuple[int | None, str]:
    for entry_id, shows in await rows(connection, _ENTRY, {"id": event_id}):
        return entry_id, shows
    return None, ""


async def set_entry(connection: Connection, event_id: int, entry_id: int | None, shows: str) -> None:
    await connection.execute(_SET_ENTRY, {"id": event_id, "calendar_id": entry_id, "calendar_shows": shows})


async def unsettled(connection: Connection) -> list[int]:
    return [event_id for (event_id,) in await rows(connection, _UNSETTLED)]
