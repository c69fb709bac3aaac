"""Records a finished daily, inside the transaction of its last move."""

from dataclasses import replace

from bot.sessions.daily import challenge
from bot.sessions.tables.placings import placings
from bot.storage import daily, servers
from bot.storage.engine.database import Connection
from bot.storage.records import forgotten_seats, results
from bot.table import Table, Unrated


async def record(connection: Connection, table: Table, now: float) -> Table:
    if table.daily is None:
        return table
    table = replace(table, results=tuple(replace(each, unrated=Unrated.DAILY) for each in placings(table)))
    season = (await servers.house_rules(connection, table.server_id)).season
    # Stats, history and ladders all look results up by person, and so never find these.
    await results.insert(connection, table.with_player(challenge.SEAT, user_id=None), season, now)
    await forgotten_seats.erase(connection, table.id)
    user_id = table.players[challenge.SEAT].user_id
    day = await daily.day(connection, table.server_id, table.daily)
    attempt = await daily.attempt(connection, table.server_id, table.daily, user_id)
    if table.play.outcome and attempt and day and day.is_open(now):
        streak = await daily.streak(connection, day, user_id) + 1
        await daily.save_attempt(connection, attempt._replace(lead=challenge.lead(table.play), streak=streak))
    return table
