"""Counts what a database holds. It takes no lock and migrates nothing, so it works beside a running bot."""

from pathlib import Path
from typing import NamedTuple

from pydantic import SecretStr
from sqlalchemy import ColumnElement, ScalarSelect, func, select

from bot.storage.engine import schema
from bot.storage.engine.columns import FRACTION
from bot.storage.engine.layout import NOT_ENDED, RESULTS, SERVERS, TABLES
from bot.storage.engine.queries import Compiler, Parameters, blank, constant
from bot.table import Status


class Census(NamedTuple):
    servers: int
    in_play: int
    lobbies: int
    ended_in_a_day: int
    ended_in_a_week: int


def _count(*conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).where(*conditions).scalar_subquery()


def _ended_since(moment: str) -> ScalarSelect[int]:
    return _count(RESULTS.c.seat == constant(0), RESULTS.c.ended_at > blank(moment, FRACTION))


_CENSUS = select(
    _count(SERVERS.c.removed_at.is_(None)),
    _count(NOT_ENDED, TABLES.c.status == constant(Status.PLAYING.value)),
    _count(NOT_ENDED, TABLES.c.status == constant(Status.LOBBY.value)),
    _ended_since("a_day_ago"),
    _ended_since("a_week_ago"),
)


async def take(database: Path | SecretStr, a_day_ago: float, a_week_ago: float) -> Census:
    moments = {"a_day_ago": a_day_ago, "a_week_ago": a_week_ago}
    if isinstance(database, SecretStr):
        return await _of_postgres(database, moments)
    call = Compiler(schema.DIALECT).call(_CENSUS, moments)
    with schema.reading(database) as connection:
        return Census(*connection.execute(call.sql, call.values).fetchone())


async def _of_postgres(url: SecretStr, moments: Parameters) -> Census:
    from bot.storage.engine.postgres.connecting import connected
    from bot.storage.engine.postgres.schema import DIALECT, version_of

    call = Compiler(DIALECT).call(_CENSUS, moments)
    async with connected(url) as connection:
        if not await version_of(connection):
            raise schema.BadDatabase("The PostgreSQL database is empty. The bot sets it up at its first run.")
        return Census(*await connection.fetchrow(call.sql, *call.values))
