"""Reviews that have been worked out, so that none is worked out twice."""

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select

from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import REVIEWS, SEATS
from bot.storage.engine.queries import matching, upserting
from bot.table import Person
from games.computer.review import Review

_JSON = TypeAdapter(Review)
_READ = select(REVIEWS.c.findings).where(matching(REVIEWS, "table_id", "user_id"))
_SEATED = select(SEATS.c.seat).where(matching(SEATS, "table_id", "user_id"))
_WRITE = upserting(REVIEWS)


async def read(connection: Connection, table_id: int, person: Person) -> Review | None:
    """One that cannot be read counts as missing, since it can be worked out again."""
    findings = await value(connection, _READ, {"table_id": table_id, "user_id": person.user_id})
    try:
        return None if findings is None else _JSON.validate_json(findings)
    except ValidationError:
        return None


async def write(connection: Connection, table_id: int, person: Person, review: Review) -> None:
    """Keeps nothing for someone who was forgotten while it was being worked out."""
    row = {"table_id": table_id, "user_id": person.user_id, "server_id": person.server_id}
    if await rows(connection, _SEATED, row):
        await connection.execute(_WRITE, row | {"findings": _JSON.dump_json(review).decode()})
