"""Single values that the bot remembers about itself."""

import json
from typing import Any

from sqlalchemy import select

from bot.storage.engine.database import Connection, value
from bot.storage.engine.layout import FACTS
from bot.storage.engine.queries import matching, upserting

_READ = select(FACTS.c.value).where(matching(FACTS, "name"))
_WRITE = upserting(FACTS)


async def read(connection: Connection, name: str) -> Any:
    return json.loads(await value(connection, _READ, {"name": name}) or "null")


async def write(connection: Connection, name: str, fact: str | float) -> None:
    await connection.execute(_WRITE, {"name": name, "value": json.dumps(fact)})
