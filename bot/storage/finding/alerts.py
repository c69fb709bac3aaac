"""Who has asked to hear when someone in their server wants a game. Times are in wall time."""

from sqlalchemy import func, select

from bot.storage.engine.columns import FRACTION
from bot.storage.engine.database import Connection, rows, value
from bot.storage.engine.layout import ALERTS, SERVERS
from bot.storage.engine.queries import blank, inserting, matching, upserting

_THEIRS = matching(ALERTS, "server_id", "user_id")
_IN_SERVER = matching(ALERTS, "server_id")
_IN_FORCE = ALERTS.c.expires_at > blank("now", FRACTION)

_ADD_SERVER = inserting(SERVERS, "id").on_conflict_do_nothing()
_SET = upserting(ALERTS, "server_id", "user_id", "game", "expires_at")
_REMOVE = ALERTS.delete().where(_THEIRS, matching(ALERTS, "game"))


async def write(
    connection: Connection, server_id: int, user_id: int, game: str, expires_at: float | None
) -> None:
    """With no `expires_at`, the alert is taken away."""
    row = {"server_id": server_id, "user_id": user_id, "game": game, "expires_at": expires_at}
    if expires_at is None:
        await connection.execute(_REMOVE, row)
        return
    await connection.execute(_ADD_SERVER, {"id": server_id})
    await connection.execute(_SET, row)


_OF_PERSON = select(ALERTS.c.game, ALERTS.c.expires_at).where(_THEIRS, _IN_FORCE)


async def of_person(connection: Connection, server_id: int, user_id: int, now: float) -> dict[str, float]:
    found = await rows(connection, _OF_PERSON, {"server_id": server_id, "user_id": user_id, "now": now})
    return {row["game"]: row["expires_at"] for row in found}


_ANY_GAME = ALERTS.alias("any_game")
_TOLD_LATELY = select(_ANY_GAME.c.user_id).where(
    matching(_ANY_GAME, "server_id"), _ANY_GAME.c.told_at > blank("since", FRACTION)
)
_UNTOLD = select(ALERTS.c.user_id).where(
    _IN_SERVER, matching(ALERTS, "game"), _IN_FORCE, ALERTS.c.user_id.not_in(_TOLD_LATELY)
)


async def untold(connection: Connection, server_id: int, game: str, now: float, since: float) -> set[int]:
    """Those who want to hear of this game, and have been told of none `since`."""
    wanted = {"server_id": server_id, "game": game, "now": now, "since": since}
    return {user_id for (user_id,) in await rows(connection, _UNTOLD, wanted)}


_MARK_TOLD = (
    ALERTS.update()
    .where(ALERTS.c.server_id == blank("server"), ALERTS.c.user_id == blank("person"))
    .values(told_at=blank("now", FRACTION))
)


async def mark_told(connection: Connection, server_id: int, user_id: int, now: float) -> None:
    await connection.execute(_MARK_TOLD, {"server": server_id, "person": user_id, "now": now})


_ERASE_EXPIRED = ALERTS.delete().where(_IN_SERVER, ~_IN_FORCE)
_NEXT_EXPIRY = select(func.min(ALERTS.c.expires_at)).where(_IN_SERVER)


async def erase_expired(connection: Connection, server_id: int, now: float) -> float | None:
    """Gives the time at which the next will expire."""
    await connection.execute(_ERASE_EXPIRED, {"server_id": server_id, "now": now})
    next_expiry: float | None = await value(connection, _NEXT_EXPIRY, {"server_id": server_id})
    return next_expiry


_FORGET = ALERTS.delete().where(ALERTS.c.user_id == blank("person"))


async def forget(connection: Connection, user_id: int) -> None:
    await connection.execute(_FORGET, {"person": user_id})
