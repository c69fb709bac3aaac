"""The result of each seat at each finished table."""

from collections import Counter
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import and_, exists, false, func, null, or_, select

from bot.storage.engine.columns import FRACTION
from bot.storage.engine.database import Connection, DatabaseRow, rows, value
from bot.storage.engine.layout import PEOPLE, RESULTS, SEATS
from bot.storage.engine.queries import blank, inserting, matching, same
from bot.table import FORGOTTEN, Result, Table, Unrated, Verdict


class CareerLine(NamedTuple):
    game: str
    verdict: str
    score: int | None
    leaver: bool
    unrated: str | None
    rating: int | None
    season: int = 1


class Rival(NamedTuple):
    name: str
    level: str | None


class PastTable(NamedTuple):
    id: int
    game: str
    ended_at: float
    result: Result
    rivals: tuple[Rival, ...]


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


_PERSONS = matching(RESULTS, "server_id", "user_id")
_NAMED = RESULTS.outerjoin(PEOPLE, same(RESULTS, PEOPLE, "server_id", "user_id"))
_INSERT = inserting(RESULTS, *(column.name for column in RESULTS.c if column.name != "id"))


async def insert(connection: Connection, table: Table, season: int, ended_at: float) -> None:
    shared = {
        "table_id": table.id,
        "server_id": table.server_id,
        "game": table.box.id,
        "season": season,
        "ended_at": ended_at,
    }
    await connection.executemany(
        _INSERT,
        [
            shared | asdict(result) | {"seat": seat, "user_id": player.user_id, "level": player.level_played}
            for seat, (player, result) in enumerate(zip(table.players, table.results, strict=True))
        ],
    )


_OF_TABLE = RESULTS.select().where(matching(RESULTS, "table_id")).order_by(RESULTS.c.seat)


async def of_table(connection: Connection, table_id: int) -> tuple[Result, ...]:
    return tuple(map(_result, await rows(connection, _OF_TABLE, {"table_id": table_id})))


_HAS_PLAYED = select(exists().where(_PERSONS, matching(RESULTS, "game")))


async def has_played(connection: Connection, server_id: int, user_id: int, game: str) -> bool:
    return bool(await value(connection, _HAS_PLAYED, _person(server_id, user_id) | {"game": game}))


_FIRST_ID = select(func.min(RESULTS.c.id)).where(_PERSONS)


async def first_id(connection: Connection, server_id: int, user_id: int) -> int | None:
    """Ids are in the order in which tables ended."""
    first: int | None = await value(connection, _FIRST_ID, _person(server_id, user_id))
    return first


_LATEST = RESULTS.select().where(_PERSONS).order_by(RESULTS.c.id.desc()).limit(1)


async def latest(connection: Connection, server_id: int, user_id: int) -> Result | None:
    found = await rows(connection, _LATEST, _person(server_id, user_id))
    return _result(found[0]) if found else None


_THEIRS = RESULTS.alias("theirs")
_LOSER_LEFT_EARLY = exists().where(
    SEATS.c.table_id == RESULTS.c.table_id,
    SEATS.c.turns - SEATS.c.stand_in_turns < blank("opening"),
    or_(
        and_(SEATS.c.seat == RESULTS.c.seat, RESULTS.c.leaver, RESULTS.c.place >= _THEIRS.c.place),
        and_(SEATS.c.seat == _THEIRS.c.seat, _THEIRS.c.leaver, _THEIRS.c.place >= RESULTS.c.place),
    ),
)
_MEETINGS = (
    select(_THEIRS.c.user_id, RESULTS.c.id)
    .join_from(RESULTS, _THEIRS, and_(same(RESULTS, _THEIRS, "table_id"), _THEIRS.c.id != RESULTS.c.id))
    .where(
        _PERSONS,
        matching(RESULTS, "game"),
        RESULTS.c.ended_at >= blank("since", FRACTION),
        RESULTS.c.unrated.is_(None),
        _THEIRS.c.level.is_(None),
        ~_LOSER_LEFT_EARLY,
    )
)


async def meetings_since(
    connection: Connection,
    server_id: int,
    user_id: int,
    game: str,
    since: float,
    opening_turns: int = 0,
    before: int | None = None,
) -> Counter[int | None]:
    """Rated meetings with each other person, below the result id `before`. The forgotten are under None.

    It was no meeting if the one who placed lower left in the opening, since neither could gain.
    """
    wanted = _person(server_id, user_id) | {"game": game, "since": since, "opening": opening_turns}
    found = await rows(connection, _MEETINGS, wanted)
    return Counter(other for other, result_id in found if before is None or result_id < before)


_CAREER = select(*RESULTS.c[CareerLine._fields]).where(_PERSONS).order_by(RESULTS.c.id)


async def career(connection: Connection, server_id: int, user_id: int) -> list[CareerLine]:
    """Oldest first."""
    return list(map(CareerLine._make, await rows(connection, _CAREER, _person(server_id, user_id))))


_NET_GAIN = (
    select(func.sum(func.sign(_THEIRS.c.place - RESULTS.c.place)))
    .where(same(RESULTS, _THEIRS, "table_id"), _THEIRS.c.level.is_(None))
    .scalar_subquery()
)
_FORM = (
    select(_NET_GAIN)
    .where(_PERSONS, RESULTS.c.unrated.is_(None))
    .order_by(RESULTS.c.id.desc())
    .limit(blank("take"))
)


async def form(connection: Connection, server_id: int, user_id: int, take: int) -> list[int]:
    """At each of their latest rated tables, the people below them less those above. Oldest first."""
    found = await rows(connection, _FORM, _person(server_id, user_id) | {"take": take})
    return [int(gain) for (gain,) in reversed(found)]


_PLACES = (
    select(
        func.max(RESULTS.c.place).filter(RESULTS.c.user_id == blank("user_id")).label("ours"),
        func.max(RESULTS.c.place).filter(RESULTS.c.user_id == blank("other")).label("theirs"),
    )
    .where(matching(RESULTS, "server_id"), RESULTS.c.user_id.in_([blank("user_id"), blank("other")]))
    .group_by(RESULTS.c.table_id)
    .subquery()
)
_HEAD_TO_HEAD = select(
    func.count().filter(_PLACES.c.ours < _PLACES.c.theirs),
    func.count().filter(_PLACES.c.ours == _PLACES.c.theirs),
    func.count().filter(_PLACES.c.ours > _PLACES.c.theirs),
)


async def head_to_head(connection: Connection, server_id: int, user_id: int, other_id: int) -> HeadToHead:
    (row,) = await rows(connection, _HEAD_TO_HEAD, _person(server_id, user_id) | {"other": other_id})
    return HeadToHead(*row)


_COUNT = select(func.count()).where(_PERSONS)


async def count_of(connection: Connection, server_id: int, user_id: int) -> int:
    return int(await value(connection, _COUNT, _person(server_id, user_id)))


_NEWEST_FIRST = RESULTS.c.id.desc()
_PAGE = (
    select(RESULTS.c.id).where(_PERSONS).order_by(_NEWEST_FIRST).limit(blank("take")).offset(blank("skip"))
)
_HISTORY = RESULTS.select().where(RESULTS.c.id.in_(_PAGE)).order_by(_NEWEST_FIRST)


async def history(
    connection: Connection, server_id: int, user_id: int, skip: int, take: int
) -> list[PastTable]:
    """Newest first."""
    found = await rows(connection, _HISTORY, _person(server_id, user_id) | {"take": take, "skip": skip})
    return [
        PastTable(row["table_id"], row["game"], row["ended_at"], _result(row), await _rivals(connection, row))
        for row in found
    ]


_EXPORT = (
    select(RESULTS, PEOPLE.c.name)
    .select_from(_NAMED)
    .where(matching(RESULTS, "server_id"), RESULTS.c.id < blank("before"))
    .where(or_(RESULTS.c.unrated.is_(None), RESULTS.c.unrated != Unrated.DAILY.value))
    .order_by(_NEWEST_FIRST)
    .limit(blank("take"))
)


async def export(connection: Connection, server_id: int, before: int | None, take: int) -> list[DatabaseRow]:
    """Newest first, from below the row id `before`."""
    wanted = {"server_id": server_id, "before": 2**62 if before is None else before, "take": take}
    return await rows(connection, _EXPORT, wanted)


_RIVALS = (
    select(PEOPLE.c.name, RESULTS.c.level)
    .select_from(_NAMED)
    .where(matching(RESULTS, "table_id"), RESULTS.c.seat != blank("seat"))
    .order_by(RESULTS.c.seat)
)


async def _rivals(connection: Connection, ours: DatabaseRow) -> tuple[Rival, ...]:
    found = await rows(connection, _RIVALS, {"table_id": ours["table_id"], "seat": ours["seat"]})
    return tuple(Rival(name or FORGOTTEN, level) for name, level in found)


def _person(server_id: int, user_id: int) -> dict[str, object]:
    return {"server_id": server_id, "user_id": user_id}


def _result(row: DatabaseRow) -> Result:
    """An older database may still hold the ratings of someone who was forgotten."""
    named = row["user_id"] is not None
    return Result(
        place=row["place"],
        score=row["score"],
        verdict=Verdict(row["verdict"]),
        leaver=bool(row["leaver"]),
        unrated=Unrated(row["unrated"]) if row["unrated"] else None,
        rating_before=row["rating_before"] if named else None,
        rating=row["rating"] if named else None,
        provisional=named and bool(row["provisional"]),
        net=row["net"],
        board_place=row["board_place"],
    )


_SEATED_AT = select(SEATS.c.table_id).where(SEATS.c.user_id == blank("person"))
_FORGET = (
    RESULTS.update()
    .where(RESULTS.c.user_id == blank("person"), RESULTS.c.table_id.in_(_SEATED_AT))
    .values(
        user_id=null(),
        rating_before=null(),
        rating=null(),
        provisional=false(),
        net=null(),
        board_place=null(),
    )
)


async def forget(connection: Connection, user_id: int) -> None:
    await connection.execute(_FORGET, {"person": user_id})
