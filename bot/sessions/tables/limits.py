"""Who may sit down, how many tables may be live at once, and how often one person may invite another."""

from bot.sessions.refusals import Banned, InvitedTooOften, StillInvited, TooManyTables
from bot.settings import Settings
from bot.storage import servers
from bot.storage.engine.database import Connection
from bot.storage.finding import directory
from bot.storage.lobbies import invitations
from bot.table import Table
from games.core.language import _, ngettext

MOST_UNACCEPTED_INVITATIONS = 3


async def check_room_for_a_table(connection: Connection, table: Table, settings: Settings) -> None:
    crowd = await directory.crowd(connection, table.server_id, table.channel_id)
    if crowd.in_server >= settings.tables_per_server:
        raise TooManyTables(
            ngettext(
                "This server has {n} table open, its limit. Try again when it has ended.",
                "This server has {n} tables open, its limit. Try again when one has ended.",
                crowd.in_server,
            )
        )
    if crowd.in_channel >= settings.tables_per_channel:
        raise TooManyTables(
            ngettext(
                "This channel has {n} table open, its limit. Wait for it to end, or try another channel.",
                "This channel has {n} tables open, its limit. Wait for one to end, or try another channel.",
                crowd.in_channel,
            )
        )


async def check_room_to_split(connection: Connection, lobby: Table, tables: int, settings: Settings) -> None:
    """The lobby becomes one of the tables."""
    crowd = await directory.crowd(connection, lobby.server_id, lobby.channel_id)
    room = 1 + min(
        settings.tables_per_server - crowd.in_server, settings.tables_per_channel - crowd.in_channel
    )
    if tables > room:
        raise TooManyTables(
            _(
                "This lobby needs {tables} tables, and the limit here leaves room for {room}. "
                "Wait for others to end, or start with fewer people.",
                tables=tables,
                room=max(room, 1),
            )
        )


async def check_not_banned(connection: Connection, server_id: int, user_id: int) -> None:
    if await servers.is_banned(connection, server_id, user_id):
        raise Banned


async def check_room_for_people(
    connection: Connection, table: Table, joining: set[int], settings: Settings
) -> None:
    for user_id in joining:
        await check_not_banned(connection, table.server_id, user_id)
        held = await directory.seats_held(connection, table.server_id, user_id)
        if held >= settings.tables_per_person:
            raise TooManyTables(
                ngettext(
                    "You are at {n} table here, the limit. Finish or /leave it first.",
                    "You are at {n} tables here, the limit. Finish or /leave one first.",
                    held,
                )
            )


async def check_invitations(connection: Connection, table: Table) -> None:
    asked_to_come = {latecomer.user_id for latecomer in table.latecomers}
    for guest in (each for each in table.invited if each.user_id not in asked_to_come):
        earlier = await invitations.unaccepted(connection, table, guest.user_id)
        declined = any(invitation.declined for invitation in earlier)
        if declined or len(earlier) >= MOST_UNACCEPTED_INVITATIONS:
            raise InvitedTooOften(invitations.MINUTES_REMEMBERED, declined=declined)
        if any(invitation.waiting for invitation in earlier):
            raise StillInvited
