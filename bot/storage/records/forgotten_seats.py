"""What it is worth to finish above someone who was forgotten in mid-game, kept until their table ends."""

from pydantic import BaseModel
from sqlalchemy import select

from bot.storage.engine.database import Connection, rows
from bot.storage.engine.layout import FORGOTTEN_SEATS
from bot.storage.engine.queries import matching, upserting
from games.core.game import Seat

_WRITE = upserting(FORGOTTEN_SEATS)
_READ = select(*FORGOTTEN_SEATS.c["seat", "worth"]).where(matching(FORGOTTEN_SEATS, "table_id"))
_ERASE = FORGOTTEN_SEATS.delete().where(matching(FORGOTTEN_SEATS, "table_id"))


class Worth(BaseModel, frozen=True):
    """`skills` has mu and sigma by period, and `meetings` those with each other seat on `day`."""

    skills: dict[str, tuple[float | None, float | None]] = {}
    day: float = 0
    meetings: dict[Seat, int] = {}


async def write(connection: Connection, table_id: int, seat: Seat, worth: Worth) -> None:
    await connection.execute(_WRITE, {"table_id": table_id, "seat": seat, "worth": worth.model_dump_json()})


async def read(connection: Connection, table_id: int) -> dict[Seat, Worth]:
    found = await rows(connection, _READ, {"table_id": table_id})
    return {seat: Worth.model_validate_json(worth) for seat, worth in found}


async def erase(connection: Connection, table_id: int) -> None:
    await connection.execute(_ERASE, {"table_id": table_id})
