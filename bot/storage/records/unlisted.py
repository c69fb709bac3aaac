"""Who has been taken off a server's leaderboards."""

from sqlalchemy import select, union_all

from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import BANS, PEOPLE, UNLISTED
from bot.storage.engine.queries import blank, insert, matching, same
from bot.table import Person

OFF_THE_BOARDS = union_all(
    *(select(each.c.user_id).where(matching(each, "server_id")) for each in (UNLISTED, BANS))
)

_PERSON = ("server_id", "user_id")
_FIND = select(blank("user_id").in_(OFF_THE_BOARDS))
_ADD = (
    insert(UNLISTED)
    .from_select(_PERSON, select(*PEOPLE.c[_PERSON]).where(matching(PEOPLE, *_PERSON)))
    .on_conflict_do_nothing()
)
_REMOVE = UNLISTED.delete().where(matching(UNLISTED, *_PERSON))
_EVERYONE = (
    select(PEOPLE.c.user_id, PEOPLE.c.name, UNLISTED.c.user_id.is_not(None).label("off"))
    .outerjoin_from(PEOPLE, UNLISTED, same(PEOPLE, UNLISTED, *_PERSON))
    .where(matching(PEOPLE, "server_id"))
)


async def holds(connection: Connection, server_id: int, user_id: int) -> bool:
    return bool(await value(connection, _FIND, {"server_id": server_id, "user_id": user_id}))


async def add(connection: Connection, server_id: int, user_id: int) -> bool:
    """Says whether anything changed. Someone who has just been forgotten is not stored again."""
    return await connection.execute(_ADD, {"server_id": server_id, "user_id": user_id}) > 0


async def remove(connection: Connection, server_id: int, user_id: int) -> bool:
    """Says whether anything changed."""
    return await connection.execute(_REMOVE, {"server_id": server_id, "user_id": user_id}) > 0


async def everyone(connection: Connection, server_id: int) -> dict[Person, bool]:
    """Each person known in the server, and whether they are unlisted. Those who are come first."""
    found = await rows(connection, _EVERYONE, {"server_id": server_id})
    # Sorted here, because each database orders text in its own way.
    found.sort(key=lambda row: (not row["off"], row["name"], row["user_id"]))
    return {Person(server_id, user_id, name): bool(off) for user_id, name, off in found}


_FORGET = UNLISTED.delete().where(UNLISTED.c.user_id == blank("person"))


async def forget(connection: Connection, user_id: int) -> None:
    await connection.execute(_FORGET, {"person": user_id})
