"""Each server's house rules and bans, and the erasing of servers and people."""

import json
from dataclasses import asdict, dataclass, fields

from sqlalchemy import and_, null, or_, select, union

from bot.storage.engine import layout
from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.queries import blank, inserting, matching, updating, upserting
from bot.table import TurnClock


@dataclass(frozen=True, slots=True)
class HouseRules:
    """With no `channels`, play is allowed everywhere. With no `language`, the server's own holds.

    With a `season_month`, counted from the year 0, the season ends when that month does.
    """

    clock: TurnClock = TurnClock.NORMAL
    stakes: bool = True
    threads: bool = False
    channels: tuple[int, ...] = ()
    season: int = 1
    timezone: str = "UTC"
    open_events: bool = True
    language: str = ""
    season_month: int = 0
    podium_channel_id: int | None = None


_HOUSE_RULES = layout.SERVERS.select().where(matching(layout.SERVERS, "id"))
_SET_HOUSE_RULES = upserting(layout.SERVERS, "id", *(field.name for field in fields(HouseRules)))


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
            row["season_month"],
            row["podium_channel_id"],
        )
    return HouseRules()


async def set_house_rules(connection: Connection, server_id: int, rules: HouseRules) -> None:
    row = asdict(rules) | {"id": server_id, "channels": json.dumps(rules.channels)}
    await connection.execute(_SET_HOUSE_RULES, row)


_ADD_SERVER = inserting(layout.SERVERS, "id").on_conflict_do_nothing()
_THEIR_BAN = matching(layout.BANS, "server_id", "user_id")
_FIND_BAN = layout.BANS.select().where(_THEIR_BAN)
_BAN = inserting(layout.BANS).on_conflict_do_nothing()
_LIFT_BAN = layout.BANS.delete().where(_THEIR_BAN)


async def is_banned(connection: Connection, server_id: int, user_id: int) -> bool:
    return bool(await rows(connection, _FIND_BAN, {"server_id": server_id, "user_id": user_id}))


async def set_banned(connection: Connection, server_id: int, user_id: int, banned: bool) -> bool:
    """Says whether anything changed."""
    await connection.execute(_ADD_SERVER, {"id": server_id})
    return (
        await connection.execute(_BAN if banned else _LIFT_BAN, {"server_id": server_id, "user_id": user_id})
        > 0
    )


_NAME = select(layout.PEOPLE.c.name).where(matching(layout.PEOPLE, "server_id", "user_id"))


async def name_of(connection: Connection, server_id: int, user_id: int) -> str | None:
    name: str | None = await value(connection, _NAME, {"server_id": server_id, "user_id": user_id})
    return name


_REMOVALS = select(layout.SERVERS.c.id, layout.SERVERS.c.removed_at)
_SET_REMOVED = updating(layout.SERVERS, "removed_at")


async def removals(connection: Connection) -> dict[int, float | None]:
    """Every server, and when the bot was removed from it."""
    return {row["id"]: row["removed_at"] for row in await rows(connection, _REMOVALS)}


async def set_removed(connection: Connection, server_id: int, removed_at: float | None) -> None:
    await connection.execute(_SET_REMOVED, {"id": server_id, "removed_at": removed_at})


_SOME_TABLES = select(layout.TABLES.c.id).where(matching(layout.TABLES, "server_id")).limit(blank("most"))
_ERASE_TABLES = layout.TABLES.delete().where(layout.TABLES.c.id.in_(_SOME_TABLES))
_ERASE_SERVER = layout.SERVERS.delete().where(matching(layout.SERVERS, "id"))


async def erase_some(connection: Connection, server_id: int, most_tables: int) -> bool:
    """Deletes part of a server's data, and says whether any is left."""
    if await connection.execute(_ERASE_TABLES, {"server_id": server_id, "most": most_tables}):
        return True
    await connection.execute(_ERASE_SERVER, {"id": server_id})
    return False


_PERSON = blank("person")
_SEATED_AT = select(layout.SEATS.c.table_id).where(layout.SEATS.c.user_id == _PERSON)
_ABSENT_FROM = select(layout.ABSENTEES.c.table_id).where(layout.ABSENTEES.c.user_id == _PERSON)
_SPLIT_FROM = select(layout.TABLES.c.split_from).where(layout.TABLES.c.id.in_(_SEATED_AT)).correlate(None)
_STAKED = (
    select(layout.TABLES.c.id, layout.TABLES.c.stake)
    .where(layout.TABLES.c.id.in_(union(_SEATED_AT, _ABSENT_FROM, _SPLIT_FROM)), layout.TABLES.c.stake != "")
    .cte("staked", recursive=True)
)
# A rematch copies the stake, as does each table of a large lobby, and either may go on without them.
_REMATCHES = select(layout.TABLES.c.id, layout.TABLES.c.stake).join(
    _STAKED,
    and_(
        or_(layout.TABLES.c.rematch_of == _STAKED.c.id, layout.TABLES.c.split_from == _STAKED.c.id),
        layout.TABLES.c.stake == _STAKED.c.stake,
    ),
)
_THEIR_STAKES = select(_STAKED.union(_REMATCHES).c.id)
_LIVE_COPIES = select(layout.TABLES.c.id).where(layout.TABLES.c.id.in_(_THEIR_STAKES), layout.LIVE)
_ERASE_STAKES = layout.TABLES.update().where(layout.TABLES.c.id.in_(_THEIR_STAKES)).values(stake="")
_FORGET = (
    layout.SEATS.update().where(layout.SEATS.c.user_id == _PERSON).values(user_id=null()),
    layout.PEOPLE.delete().where(layout.PEOPLE.c.user_id == _PERSON),
)


async def erase_stakes(connection: Connection, user_id: int) -> set[int]:
    """A stake may hold a name. Gives the live tables that have lost theirs."""
    live = {table_id for (table_id,) in await rows(connection, _LIVE_COPIES, {"person": user_id})}
    await connection.execute(_ERASE_STAKES, {"person": user_id})
    return live


async def forget(connection: Connection, user_id: int) -> None:
    """Seats stay, nameless, so that the others' records are whole."""
    for change in _FORGET:
        await connection.execute(change, {"person": user_id})
