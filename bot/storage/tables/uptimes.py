"""The number of shards and the uptime of each, in which the times of its servers' tables are kept."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Table, Update, select

from bot.storage import facts
from bot.storage.engine.columns import FRACTION
from bot.storage.engine.database import Connection
from bot.storage.engine.layout import INVITATIONS, NOT_ENDED, SEATS, TABLES
from bot.storage.engine.queries import blank, on_shard
from bot.storage.finding import directory


def _shifting(table: Table, which: ColumnElement[bool], *times: str) -> Update:
    return table.update().where(which).values({at: table.c[at] + blank("seconds", FRACTION) for at in times})


_LIVE_THERE = NOT_ENDED & on_shard(TABLES)
_SHIFTS = (
    _shifting(TABLES, _LIVE_THERE, "touched", "due"),
    _shifting(SEATS, SEATS.c.table_id.in_(select(TABLES.c.id).where(_LIVE_THERE)), "deadline", "agreed_at"),
    _shifting(INVITATIONS, on_shard(INVITATIONS), "sent_at"),
)


async def shard_count(connection: Connection) -> int:
    return int(await facts.read(connection, "shard count") or 1)


async def read(connection: Connection, shard: int, count: int) -> float:
    """After a crash, uptime goes on from the last thing written, which errs in the players' favour."""
    stored = float(await facts.read(connection, _uptime_fact(shard)) or 0)
    return max(stored, await directory.last_touched(connection, shard, count))


async def write(connection: Connection, readings: Mapping[int, float]) -> None:
    for shard, uptime in readings.items():
        await facts.write(connection, _uptime_fact(shard), uptime)


async def change_shard_count(connection: Connection, new_count: int) -> None:
    """Brings every shard's times forward to the latest uptime, from which all the new shards then start."""
    count = await shard_count(connection)
    uptimes = [await read(connection, shard, count) for shard in range(count)]
    latest = max(uptimes)
    for shard, uptime in enumerate(uptimes):
        if uptime < latest:
            for shift in _SHIFTS:
                await connection.execute(shift, {"shard": shard, "count": count, "seconds": latest - uptime})
    await write(connection, dict.fromkeys(range(new_count), latest))
    await facts.write(connection, "shard count", new_count)


def _uptime_fact(shard: int) -> str:
    """A database that has never been sharded has only the first."""
    return f"uptime {shard}" if shard else "uptime"
