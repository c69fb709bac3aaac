"""Finds tables without loading them."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import and_, exists, func, or_, select, union

from bot.storage.engine.columns import FLAG
from bot.storage.engine.database import Connection, DatabaseRow, rows, value
from bot.storage.engine.layout import ABSENTEES, LIVE, NOT_ENDED, PEOPLE, SEATS, TABLES
from bot.storage.engine.queries import blank, matching, on_shard, updating
from bot.table import Person, Status, Table


class Listing(NamedTuple):
    id: int
    channel_id: int
    game: str
    status: Status
    names: tuple[str, ...]
    private: bool = False


class Whereabouts(NamedTuple):
    server_id: int
    live: bool


class Crowd(NamedTuple):
    """Counts of live tables."""

    in_server: int
    in_channel: int


_IN_SERVER = matching(TABLES, "server_id")
_THEIRS = SEATS.alias("theirs")
_SEATED = exists().where(
    _THEIRS.c.table_id == TABLES.c.id,
    matching(_THEIRS, "user_id"),
    ~_THEIRS.c.has_left,
    or_(~_THEIRS.c.invited, blank("or_invited", FLAG)),
)
_LISTINGS = (
    select(*TABLES.c["id", "channel_id", "game", "status", "private"], PEOPLE.c.name)
    .outerjoin_from(TABLES, SEATS, and_(SEATS.c.table_id == TABLES.c.id, ~SEATS.c.invited))
    .outerjoin(PEOPLE, and_(matching(PEOPLE, "server_id"), PEOPLE.c.user_id == SEATS.c.user_id))
    .where(
        _IN_SERVER,
        NOT_ENDED,
        or_(blank("channel_id").is_(None), matching(TABLES, "channel_id")),
        or_(blank("user_id").is_(None), _SEATED),
    )
    .order_by(TABLES.c.id, SEATS.c.seat)
)


async def live(
    connection: Connection,
    server_id: int,
    *,
    user_id: int | None = None,
    channel_id: int | None = None,
    or_invited: bool = False,
) -> list[Listing]:
    wanted = {"server_id": server_id, "user_id": user_id, "channel_id": channel_id, "or_invited": or_invited}
    found = await rows(connection, _LISTINGS, wanted)
    return [
        Listing(table_id, channel, game, _live_status(status), _names(seats), bool(private))
        for (table_id, channel, game, status, private), seats in groupby(found, key=_without_the_name)
    ]


def _without_the_name(seat: DatabaseRow) -> tuple[Any, ...]:
    return tuple(seat)[:-1]


def _names(seats: Iterable[DatabaseRow]) -> tuple[str, ...]:
    return tuple(seat["name"] for seat in seats if seat["name"] is not None)


def _live_status(stored: str) -> Status:
    return Status.LOBBY if stored == Status.LOBBY else Status.PLAYING


_WHEREABOUTS = select(TABLES.c.server_id, NOT_ENDED).where(matching(TABLES, "id"))


async def whereabouts(connection: Connection, table_id: int) -> Whereabouts | None:
    found = await rows(connection, _WHEREABOUTS, {"id": table_id})
    return Whereabouts(found[0][0], bool(found[0][1])) if found else None


# Only tables that people open for themselves count against the limits.
_LIMITED = and_(LIVE, TABLES.c.origin.is_(None))
_CROWD = select(func.count(), func.count().filter(matching(TABLES, "channel_id"))).where(_IN_SERVER, _LIMITED)


async def crowd(connection: Connection, server_id: int, channel_id: int) -> Crowd:
    (counts,) = await rows(connection, _CROWD, {"server_id": server_id, "channel_id": channel_id})
    return Crowd(*counts)


_SEATS_HELD = select(func.count()).where(_IN_SERVER, _LIMITED, _SEATED)


async def seats_held(connection: Connection, server_id: int, user_id: int) -> int:
    wanted = {"server_id": server_id, "user_id": user_id, "or_invited": False}
    return int(await value(connection, _SEATS_HELD, wanted))


_LIVE_ANYWHERE = select(TABLES.c.id).join(SEATS).where(matching(SEATS, "user_id"), NOT_ENDED)


async def live_anywhere(connection: Connection, user_id: int) -> list[int]:
    """Every live table that names the person, in any server, even as invited or gone."""
    return [table_id for (table_id,) in await rows(connection, _LIVE_ANYWHERE, {"user_id": user_id})]


_TABLES_OF = select(TABLES.c.id, LIVE).where(
    _IN_SERVER,
    TABLES.c.id.in_(
        union(
            select(SEATS.c.table_id).where(matching(SEATS, "user_id")),
            select(ABSENTEES.c.table_id).where(matching(ABSENTEES, "server_id", "user_id")),
        )
    ),
)


async def tables_of(connection: Connection, person: Person) -> dict[int, bool]:
    """Every table of their server that names the person, and whether it is live."""
    found = await rows(connection, _TABLES_OF, asdict(person))
    return {table_id: bool(is_live) for table_id, is_live in found}


_RENAME = updating(PEOPLE, "name")


async def rename(connection: Connection, person: Person) -> None:
    await connection.execute(_RENAME, asdict(person))


_REMATCH = select(func.max(TABLES.c.id)).where(matching(TABLES, "rematch_of"), TABLES.c.status != "closed")


async def rematch(connection: Connection, table_id: int) -> int | None:
    rematch_id: int | None = await value(connection, _REMATCH, {"rematch_of": table_id})
    return rematch_id


_FROM_THE_SAME_LOBBY = (
    select(TABLES.c.id)
    .join(SEATS)
    .where(matching(SEATS, "user_id"), or_(matching(TABLES, "id"), matching(TABLES, "split_from")))
)


async def from_the_same_lobby(connection: Connection, table: Table, user_id: int) -> int | None:
    """Of the tables that were dealt together with this one, the person's."""
    lobby = table.split_from or table.id
    wanted = {"user_id": user_id, "id": lobby, "split_from": lobby}
    table_id: int | None = await value(connection, _FROM_THE_SAME_LOBBY, wanted)
    return table_id


_WITH_ORIGIN = select(TABLES.c.id).where(matching(TABLES, "server_id", "origin"))


async def with_origin(connection: Connection, server_id: int, origin: str | None) -> int | None:
    table_id: int | None = await value(connection, _WITH_ORIGIN, {"server_id": server_id, "origin": origin})
    return table_id


_DUE_TIMES = select(TABLES.c.id, TABLES.c.due).where(LIVE, on_shard(TABLES))


async def due_times(connection: Connection, shard: int = 0, count: int = 1) -> dict[int, float]:
    found = await rows(connection, _DUE_TIMES, {"shard": shard, "count": count})
    return {row["id"]: row["due"] for row in found}


_LAST_TOUCHED = select(func.max(TABLES.c.touched)).where(on_shard(TABLES))


async def last_touched(connection: Connection, shard: int = 0, count: int = 1) -> float:
    return float(await value(connection, _LAST_TOUCHED, {"shard": shard, "count": count}) or 0)
