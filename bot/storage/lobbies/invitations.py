"""Who has lately invited whom, and what came of it."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import and_, func, select, true

from bot.storage.engine.columns import FRACTION
from bot.storage.engine.database import Connection, Statement, rows
from bot.storage.engine.layout import ABSENTEES, INVITATIONS, SEATS, TABLES
from bot.storage.engine.queries import blank, inserting, matching
from bot.table import Table

MINUTES_REMEMBERED = 10


class Unaccepted(NamedTuple):
    declined: bool
    waiting: bool


_EXPIRE = INVITATIONS.delete().where(
    matching(INVITATIONS, "server_id"), INVITATIONS.c.sent_at <= blank("oldest", FRACTION)
)
_SEND = inserting(INVITATIONS)


def sent(table: Table) -> Iterator[Statement]:
    """For a table that has just been made."""
    if table.invited:
        yield _EXPIRE, {"server_id": table.server_id, "oldest": _oldest(table)}
    for guest in table.invited:
        yield _SEND, _between(table, guest.user_id) | {"table_id": table.id, "sent_at": table.touched}


_UNACCEPTED = (
    select(
        and_(~ABSENTEES.c.removed, ~ABSENTEES.c.waiting), and_(SEATS.c.invited, TABLES.c.status == "lobby")
    )
    .select_from(INVITATIONS.join(TABLES, TABLES.c.id == INVITATIONS.c.table_id))
    .outerjoin(SEATS, and_(SEATS.c.table_id == TABLES.c.id, SEATS.c.user_id == INVITATIONS.c.guest_id))
    .outerjoin(
        ABSENTEES, and_(ABSENTEES.c.table_id == TABLES.c.id, ABSENTEES.c.user_id == INVITATIONS.c.guest_id)
    )
    .where(
        matching(INVITATIONS, "server_id", "host_id", "guest_id"),
        INVITATIONS.c.sent_at > blank("oldest", FRACTION),
        func.coalesce(SEATS.c.invited, true()),
    )
)


async def unaccepted(connection: Connection, table: Table, guest_id: int | None) -> list[Unaccepted]:
    """The recent invitations from this table's host to one guest that led to no seat."""
    found = await rows(connection, _UNACCEPTED, _between(table, guest_id) | {"oldest": _oldest(table)})
    return [Unaccepted(bool(declined), bool(waiting)) for declined, waiting in found]


def _between(table: Table, guest_id: int | None) -> dict[str, object]:
    return {"server_id": table.server_id, "host_id": table.host.user_id, "guest_id": guest_id}


def _oldest(table: Table) -> float:
    return table.touched - MINUTES_REMEMBERED * 60
