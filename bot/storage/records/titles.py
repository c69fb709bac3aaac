"""Who won each season."""

from sqlalchemy import select

from bot.storage.engine.database import Connection, rows
from bot.storage.engine.layout import SEASON_TITLES as TITLES
from bot.storage.engine.queries import inserting, matching

_ADD = inserting(TITLES)
_WON = select(TITLES.c.season).where(matching(TITLES, "server_id", "user_id")).order_by(TITLES.c.season)


async def add(connection: Connection, server_id: int, user_id: int, season: int) -> None:
    await connection.execute(_ADD, {"server_id": server_id, "user_id": user_id, "season": season})


async def seasons_won(connection: Connection, server_id: int, user_id: int) -> list[int]:
    return [
        season for (season,) in await rows(connection, _WON, {"server_id": server_id, "user_id": user_id})
    ]
