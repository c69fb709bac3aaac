"""Gives an event's tables their threads, where the bot may make them."""

import asyncio
import logging
from collections.abc import Mapping, Sequence

import discord

from bot.events import Event
from bot.sessions.servers import Servers
from bot.ui.delivery.requests.audience import server_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.pacer import Lane, Pacer
from bot.ui.delivery.requests.threads import start_thread
from games.core.language import _, speaking

log = logging.getLogger(__name__)

# Everyone is waiting for their cards. A table that gets no thread in time is played in the channel.
SECONDS_FOR_A_THREAD = 4
SECONDS_FOR_THREADS = 20


async def make_threads(
    client: discord.Client, servers: Servers, pacer: Pacer, event: Event, positions: Sequence[int]
) -> Mapping[int, int]:
    channel, made = client.get_channel(event.channel_id), dict[int, int]()
    if not isinstance(channel, discord.TextChannel):
        return made
    held = channel.permissions_for(channel.guild.me)
    if not (held.create_public_threads and held.send_messages_in_threads):
        return made
    with speaking(await server_language(client, servers, event.server_id)):
        names = {position: _("Table {number}", number=position) for position in positions}
    lane = Lane(event.server_id, channel.id, "thread")
    try:
        async with asyncio.timeout(SECONDS_FOR_THREADS):
            for position, name in names.items():
                async with asyncio.timeout(SECONDS_FOR_A_THREAD), pacer.request(lane):
                    made[position] = await start_thread(channel, name)
    except DISCORD_ERRORS as error:
        log.warning("Could not make every thread for event %d: %s", event.id, fault_of(error).name)
    return made
