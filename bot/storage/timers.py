"""Things to do at a moment of wall time. A server has one timer for each kind and subject."""

import math
from typing import NamedTuple

from sqlalchemy import select

from bot.storage.engine.columns import FRACTION, WORDS
from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import SERVERS, TIMERS
from bot.storage.engine.queries import blank, insert, matching
from bot.storage.tables.damage import require


class Timer(NamedTuple):
    server_id: int
    kind: str
    subject: int = 0


_NAMED = matching(TIMERS, *Timer._fields)
_DUE = blank("due", FRACTION)
_IF_STORED = select(SERVERS.c.id, blank("kind", WORDS), blank("subject"), _DUE).where(
    SERVERS.c.id == blank("server_id")
)
_SET = (
    insert(TIMERS)
    .from_select([*Timer._fields, "due"], _IF_STORED)
    .on_conflict_do_update(index_elements=Timer._fields, set_={"due": _DUE})
)
_REMOVE = TIMERS.delete().where(_NAMED)
_SPEND = _REMOVE.where(matching(TIMERS, "due"))
_DUE_TIME = select(TIMERS.c.due).where(_NAMED)
_EVERY_ONE = select(*TIMERS.c[Timer._fields])


async def write(connection: Connection, timer: Timer, due: float | None) -> None:
    """With no `due`, the timer is taken away. A server of which nothing is stored gets none."""
    await connection.execute(_REMOVE if due is None else _SET, timer._asdict() | {"due": due})


async def due_time(connection: Connection, timer: Timer) -> float | None:
    due: float | None = await value(connection, _DUE_TIME, timer._asdict())
    require(due is None or (isinstance(due, float) and math.isfinite(due)), "due time")
    return due


async def spend(connection: Connection, timer: Timer, due: float) -> None:
    """One that has been set to another time meanwhile stays."""
    await connection.execute(_SPEND, timer._asdict() | {"due": due})


async def every_one(connection: Connection) -> list[Timer]:
    return [Timer(*row) for row in await rows(connection, _EVERY_ONE)]
