"""Where each table's message and ping are, and how far the message has got."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import exists, or_, select

from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import LIVE, SEATS, TABLES
from bot.storage.engine.queries import matching, on_shard, updating


class StoredPost(NamedTuple):
    table_id: int
    channel_id: int
    message_id: int | None
    ping_id: int | None
    pinged_for: int | None
    behind: bool
    server_id: int = 0


_UNSHOWN = TABLES.c.shown_revision < TABLES.c.revision
_CLOCK_RUNNING = exists().where(SEATS.c.table_id == TABLES.c.id, SEATS.c.deadline.is_not(None))
_UNSETTLED = (
    select(
        *TABLES.c["id", "channel_id", "message_id", "ping_id", "pinged_for"],
        or_(_UNSHOWN, _CLOCK_RUNNING),
        TABLES.c.server_id,
    )
    .where(or_(LIVE, _UNSHOWN), ~TABLES.c.private)
    .order_by(TABLES.c.due.nulls_first())
)
_UNSHOWN_THERE = select(TABLES.c.id).where(_UNSHOWN, ~TABLES.c.private, on_shard(TABLES))
_TIMED_THERE = select(TABLES.c.id).where(LIVE, _CLOCK_RUNNING, on_shard(TABLES)).order_by(TABLES.c.due)
_MESSAGE = select(TABLES.c.message_id).where(matching(TABLES, "id"))
_SET_MESSAGE = updating(TABLES, "message_id")
_SET_PING = updating(TABLES, "ping_id", "pinged_for")
_SET_SHOWN = updating(TABLES, "shown_revision")


async def unsettled(connection: Connection) -> list[StoredPost]:
    """Live tables, and ended ones whose last frame may not have been shown.

    A table with a running clock counts as behind, because downtime moves the deadline that it shows.
    """
    return [StoredPost(*row) for row in await rows(connection, _UNSETTLED)]


async def unshown(connection: Connection, shard: int, count: int) -> list[int]:
    return [row[0] for row in await rows(connection, _UNSHOWN_THERE, {"shard": shard, "count": count})]


async def showing_deadlines(connection: Connection, shard: int, count: int) -> list[int]:
    """The most urgent first."""
    return [row[0] for row in await rows(connection, _TIMED_THERE, {"shard": shard, "count": count})]


async def message_of(connection: Connection, table_id: int) -> int | None:
    message_id: int | None = await value(connection, _MESSAGE, {"id": table_id})
    return message_id


async def set_message(connection: Connection, table_id: int, message_id: int) -> None:
    await connection.execute(_SET_MESSAGE, {"id": table_id, "message_id": message_id})


async def set_ping(
    connection: Connection, table_id: int, ping_id: int | None, pinged_for: int | None
) -> None:
    await connection.execute(_SET_PING, {"id": table_id, "ping_id": ping_id, "pinged_for": pinged_for})


async def set_shown(connection: Connection, revisions: Mapping[int, int]) -> None:
    await connection.executemany(
        _SET_SHOWN,
        [{"id": table_id, "shown_revision": shown} for table_id, shown in sorted(revisions.items())],
    )
