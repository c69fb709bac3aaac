"""Where each server's leaderboard is kept up."""

from typing import NamedTuple

from sqlalchemy import select

from bot.storage.engine.database import Connection, rows
from bot.storage.engine.layout import POSTED_BOARDS as BOARDS
from bot.storage.engine.layout import SERVERS
from bot.storage.engine.queries import inserting, matching, upserting


class PostedBoard(NamedTuple):
    server_id: int
    channel_id: int
    message_id: int
    shows: str
    edited_at: float


_ADD_SERVER = inserting(SERVERS, "id").on_conflict_do_nothing()
_READ = BOARDS.select().where(matching(BOARDS, "server_id"))
_WRITE = upserting(BOARDS)
_DROP = BOARDS.delete().where(matching(BOARDS, "server_id", "message_id"))
_SERVERS = select(BOARDS.c.server_id)


async def read(connection: Connection, server_id: int) -> PostedBoard | None:
    return next(map(PostedBoard._make, await rows(connection, _READ, {"server_id": server_id})), None)


async def write(connection: Connection, board: PostedBoard) -> None:
    await connection.execute(_ADD_SERVER, {"id": board.server_id})
    await connection.execute(_WRITE, board._asdict())


async def drop(connection: Connection, board: PostedBoard) -> None:
    await connection.execute(_DROP, board._asdict())


async def servers_with_one(connection: Connection) -> list[int]:
    return [server_id for (server_id,) in await rows(connection, _SERVERS)]
