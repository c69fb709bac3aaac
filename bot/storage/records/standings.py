"""Leaderboards, kept up as results come in so that reading one adds nothing up."""

import math
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, case, func, select

from bot.storage.engine import layout
from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import STANDINGS
from bot.storage.engine.queries import Query, blank, constant, matching, upserting
from bot.storage.records.unlisted import OFF_THE_BOARDS
from games.core.game import places_by

PEOPLE = "people"
ALL_GAMES = ""
# Broadcast with a server's id.
BOARD_CHANGED = "board changed"


class BoardKey(NamedTuple):
    """`ladder` is PEOPLE or a computer's level."""

    server_id: int
    ladder: str
    period: str
    game: str


class Standing(NamedTuple):
    """`rivals` adds up the people who counted at each table. Some are `beaten`, and some `lost_to`."""

    games: int = 0
    wins: int = 0
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    provisional: bool = False
    beaten: int = 0
    rivals: int = 0
    lost_to: int = 0

    @property
    def net(self) -> int:
        return self.beaten - self.lost_to


class Order(StrEnum):
    NET = "net"
    SHARE = "share"
    RATING = "rating"
    WINS = "wins"


class BoardEntry(NamedTuple):
    """`figure` is what the board is ordered by. Whoever is not `placed` has beaten nobody, and comes last.

    `games_to_go` is always 0, and is there for programs that read it.
    """

    rank: int
    user_id: int
    name: str
    standing: Standing
    figure: int = 0
    games_to_go: int = 0
    placed: bool = True


_COLUMN = STANDINGS.c
_STANDING = _COLUMN[Standing._fields]
_ON_BOARD = and_(
    matching(STANDINGS, *BoardKey._fields),
    _COLUMN.user_id.not_in(OFF_THE_BOARDS),
)
_NAME = (
    select(layout.PEOPLE.c.name)
    .where(matching(layout.PEOPLE, "server_id"), layout.PEOPLE.c.user_id == _COLUMN.user_id)
    .scalar_subquery()
)
_FIGURES: dict[Order, ColumnElement[int]] = {
    Order.NET: _COLUMN.beaten - _COLUMN.lost_to,
    # In whole percent, so that rows that look level are level.
    Order.SHARE: case(
        (_COLUMN.rivals > 0, (200 * _COLUMN.beaten + _COLUMN.rivals) // (2 * _COLUMN.rivals)), else_=0
    ),
    Order.RATING: _COLUMN.rating,
    Order.WINS: _COLUMN.wins,
}

# Without the games named one by one, SQLite would read everyone's standings in the period.
_THEIR_GAMES = select(_COLUMN.game).where(matching(STANDINGS, "server_id", "ladder", "period", "user_id"))
_OF_PERSON = select(_COLUMN.game, *_STANDING).where(
    matching(STANDINGS, "server_id", "ladder", "period", "user_id"), _COLUMN.game.in_(_THEIR_GAMES)
)
_WRITE = upserting(STANDINGS)
_SIZE = select(func.count()).where(_ON_BOARD)


async def of_person(connection: Connection, board: BoardKey, user_id: int) -> dict[str, Standing]:
    """The person's standing in each game, on this board's ladder and in its period."""
    found = await rows(connection, _OF_PERSON, board._asdict() | {"user_id": user_id})
    return {game: Standing(*standing) for game, *standing in found if game != ALL_GAMES}


async def write(connection: Connection, user_id: int, standings: Mapping[BoardKey, Standing]) -> None:
    await connection.executemany(
        _WRITE,
        [
            {**board._asdict(), "user_id": user_id, **standing._asdict()}
            for board, standing in standings.items()
        ],
    )


async def size(connection: Connection, board: BoardKey) -> int:
    return int(await value(connection, _SIZE, board._asdict()))


async def page(
    connection: Connection, board: BoardKey, order: Order, skip: int, take: int
) -> list[BoardEntry]:
    """Equal merits share a rank."""
    found = await rows(connection, _queries(order).page, board._asdict() | {"take": take, "skip": skip})
    places = places_by([-math.inf if row["merit"] is None else row["merit"] for row in found])
    # The top of a page may be level with the foot of the one before.
    top = await _rank(connection, board, order, found[0]["merit"]) if skip and found else 1
    return [
        _entry(order, top if place == 1 else skip + place, *rest)
        for place, (_merit, *rest) in zip(places, found, strict=True)
    ]


async def entry(connection: Connection, board: BoardKey, order: Order, user_id: int) -> BoardEntry | None:
    for merit, *rest in await rows(connection, _queries(order).entry, board._asdict() | {"user_id": user_id}):
        return _entry(order, await _rank(connection, board, order, merit), *rest)
    return None


async def next_above(
    connection: Connection, board: BoardKey, order: Order, figure: int
) -> tuple[str, int] | None:
    """The name and figure of whoever holds the nearest place with a better figure."""
    for name, theirs in await rows(
        connection, _queries(order).next_above, board._asdict() | {"merit": figure}
    ):
        return name, theirs
    return None


class _Queries(NamedTuple):
    page: Query
    entry: Query
    next_above: Query
    count_above: Query


@cache
def _queries(order: Order) -> _Queries:
    # More is better. It is the figure itself for all who have a place.
    unplaced = case((and_(_COLUMN.beaten == constant(0), _COLUMN.wins == constant(0)), 1_000_000), else_=0)
    merit = (_FIGURES[order] if order is Order.NET else _FIGURES[order] - unplaced).label("merit")
    best_first = (merit.desc().nulls_last(), _COLUMN.beaten.desc(), _COLUMN.games, _COLUMN.user_id)
    above = and_(_ON_BOARD, merit > blank("merit"))
    entries = select(merit, _COLUMN.user_id, _NAME, _FIGURES[order].label("figure"), *_STANDING).where(
        _ON_BOARD
    )
    # People are chosen first, so that only those shown are named and only a few columns are sorted.
    shown = select(_COLUMN.user_id).where(_ON_BOARD).order_by(*best_first)
    nearest = select(_COLUMN.user_id).where(above).order_by(merit, _COLUMN.user_id).limit(1)
    return _Queries(
        entries.where(_COLUMN.user_id.in_(shown.limit(blank("take")).offset(blank("skip")))).order_by(
            *best_first
        ),
        entries.where(matching(STANDINGS, "user_id")),
        select(_NAME, merit).where(_ON_BOARD, _COLUMN.user_id.in_(nearest)),
        select(func.count()).where(above),
    )


def _entry(order: Order, rank: int, user_id: int, name: str, figure: int, *columns: Any) -> BoardEntry:
    standing = Standing(*columns)
    placed = order is Order.NET or bool(standing.beaten or standing.wins)
    return BoardEntry(rank, user_id, name, standing, figure, placed=placed)


async def _rank(connection: Connection, board: BoardKey, order: Order, merit: int) -> int:
    return 1 + int(await value(connection, _queries(order).count_above, board._asdict() | {"merit": merit}))


async def tell_of_a_change(connection: Connection, server_id: int) -> None:
    await connection.broadcast(BOARD_CHANGED, str(server_id))


_THEIR_SERVERS = select(layout.PEOPLE.c.server_id).where(layout.PEOPLE.c.user_id == blank("person"))
_FORGET = STANDINGS.delete().where(STANDINGS.c.user_id == blank("person"))


async def forget(connection: Connection, user_id: int) -> None:
    for (server_id,) in await rows(connection, _THEIR_SERVERS, {"person": user_id}):
        await tell_of_a_change(connection, server_id)
    await connection.execute(_FORGET, {"person": user_id})
