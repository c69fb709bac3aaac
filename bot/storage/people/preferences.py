"""What each person has chosen in `/settings`."""

from dataclasses import asdict

from bot.storage.engine.database import Connection, rows
from bot.storage.engine.layout import PREFERENCES
from bot.storage.engine.queries import blank, matching, upserting
from bot.table import Preferences

_READ = PREFERENCES.select().where(matching(PREFERENCES, "user_id"))
_WRITE = upserting(PREFERENCES)
_ERASE = PREFERENCES.delete().where(matching(PREFERENCES, "user_id"))


async def read(connection: Connection, user_id: int) -> Preferences:
    for row in await rows(connection, _READ, {"user_id": user_id}):
        return Preferences(bool(row["full_text"]), bool(row["invitations"]), row["language"])
    return Preferences()


async def write(connection: Connection, user_id: int, preferences: Preferences) -> None:
    """The defaults are not stored, so that nobody's id is kept for nothing."""
    change = _ERASE if preferences == Preferences() else _WRITE
    await connection.execute(change, {"user_id": user_id, **asdict(preferences)})


_FORGET = PREFERENCES.delete().where(PREFERENCES.c.user_id == blank("person"))


async def forget(connection: Connection, user_id: int) -> None:
    await connection.execute(_FORGET, {"person": user_id})
