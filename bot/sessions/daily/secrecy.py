"""Keeps a day's deal from anyone who could still play it."""

from bot.sessions.daily.refusals import NoDownloadYet, StillSecret
from bot.storage import daily
from bot.storage.engine.database import Connection
from bot.table import Table


async def check_may_see(connection: Connection, table: Table, user_id: int | None, *, seed: bool) -> None:
    """For a finished table. `seed` says that the seed itself would be handed over."""
    if table.daily is None:
        return
    day = await daily.day(connection, table.server_id, table.daily)
    if day and day.closed:
        return
    if seed:
        raise NoDownloadYet
    attempt = await daily.attempt(connection, table.server_id, table.daily, user_id)
    if attempt is None or attempt.lead is None:
        raise StillSecret
