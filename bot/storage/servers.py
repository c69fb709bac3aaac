"""Each server's house rules, and the erasing of servers and people."""

import json
from dataclasses import asdict, dataclass, fields

from sqlalchemy import and_, null, select, union

from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import ABSENTEES, LIVE, PEOPLE, SEATS, SERVERS, TABLES
from bot.storage.engine.queries import blank, matching, updating, upserting
from bot.table import TurnClock


@dataclass(frozen=True, slots=True)
class HouseRules:
    """With no `channels`, play is allowed everywhere. With no `language`, the server's own holds."""

    clock: TurnClock = TurnClock.NORMAL
    stakes: bool = True
    threads: bool = False
    channels: tuple[int, ...] = ()
    season: int = 1
    timezone: str = "UTC"
    open_events: bool = True
    language: str = ""


_HOUSE_RULES = SERVERS.select().where(matching(SERVERS, "id"))
_SET_HOUSE_RULES = upserting(SERVERS, "id", *(field.name for field in fields(HouseRules)))


async def house_rules(connection: Connection, server_id: int) -> HouseRules:
    for row in await rows(connection, _HOUSE_RULES, {"id": server_id}):
        channels = tuple(json.loads(row["channels"]))
        return HouseRules(
            TurnClock(row["clock"]),
            bool(row["stakes"]),
            bool(row["threads"]),
            channels,
            row["season"],
            row["timezone"],
            bool(row["open_events"]),
            row["language"],
        )
    return HouseRules()


async def set_house_rules(connection: Connection, server_id: int, rules: HouseRules) -> None:
    row = asdict(rules) | {"id": server_id, "channels": json.dumps(rules.channels)}
    await connection.execute(_SET_HOUSE_RULES, row)


_NAME = select(PEOPLE.c.name).where(matching(PEOPLE, "server_id", "user_id"))


async def name_of(connection: Connection, server_id: int, user_id: int) -> str | None:
    name: str | None = await value(connection, _NAME, {"server_id": server_id, "user_id": user_id})
    return name


_REMOVALS = select(SERVERS.c.id, SERVERS.c.removed_at)
_SET_REMOVED = updating(SERVERS, "removed_at")


async def removals(connection: Connection) -> dict[int, float | None]:
    """Every server, and when the bot was removed from it."""
    return {row["id"]: row["removed_at"] for row in await rows(connection, _REMOVALS)}


async def set_removed(connection: Connection, server_id: int, removed_at: float | None) -> None:
    await connection.execute(_SET_REMOVED, {"id": server_id, "removed_at": removed_at})


_SOME_TABLES = select(TABLES.c.id).where(matching(TABLES, "server_id")).limit(blank("most"))
_ERASE_TABLES = TABLES.delete().where(TABLES.c.id.in_(_SOME_TABLES))
_ERASE_SERVER = SERVERS.delete().where(matching(SERVERS, "id"))


async def erase_some(connection: Connection, server_id: int, most_tables: int) -> bool:
    """Deletes part of a server's data, and says whether any is left."""
    if await connection.execute(_ERASE_TABLES, {"server_id": server_id, "most": most_tables}):
        return True
    await connection.execute(_ERASE_SERVER, {"id": server_id})
    return False


_PERSON = blank("person")
_SEATED_AT = select(SEATS.c.table_id).where(SEATS.c.user_id == _PERSON)
_ABSENT_FROM = select(ABSENTEES.c.table_id).where(ABSENTEES.c.user_id == _PERSON)
_STAKED = (
    select(TABLES.c.id, TABLES.c.stake)
    .where(TABLES.c.id.in_(union(_SEATED_AT, _ABSENT_FROM)), TABLES.c.stake != "")
    .cte("staked", recursive=True)
)
# A rematch copies the stake, and may go on without them.
_REMATCHES = select(TABLES.c.id, TABLES.c.stake).join(
    _STAKED, and_(TABLES.c.rematch_of == _STAKED.c.id, TABLES.c.stake == _STAKED.c.stake)
)
_THEIR_STAKES = select(_STAKED.union(_REMATCHES).c.id)
_LIVE_COPIES = select(TABLES.c.id).where(TABLES.c.id.in_(_THEIR_STAKES), LIVE)
_FORGET = (
    TABLES.update().where(TABLES.c.id.in_(_THEIR_STAKES)).values(stake=""),
    SEATS.update().where(SEATS.c.user_id == _PERSON).values(user_id=null()),
    PEOPLE.delete().where(PEOPLE.c.user_id == _PERSON),
)


async def live_copies_of_stakes(connection: Connection, user_id: int) -> list[int]:
    """The live tables that have the stake of one of the person's tables."""
    return [table_id for (table_id,) in await rows(connection, _LIVE_COPIES, {"person": user_id})]


async def forget(connection: Connection, user_id: int) -> None:
    """Seats stay, nameless, so that the others' records are whole. A stake may hold a name."""
    for change in _FORGET:
        await connection.execute(change, {"person": user_id})
