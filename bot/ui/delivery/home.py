"""Posts the home screen in public: when the bot is added, and when it is mentioned."""

import logging

import discord

from bot.events import Event
from bot.runtime.allowance import Allowance
from bot.sessions.manager import Sessions
from bot.table import Person
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.permissions import may_post_in
from bot.ui.delivery.tables.courier import Courier
from bot.ui.screens.finding import Found
from bot.ui.screens.home import home_screen
from games.core.language import speaking

log = logging.getLogger(__name__)

Channel = discord.abc.GuildChannel | discord.Thread


class HomePosts:
    def __init__(self, sessions: Sessions, courier: Courier) -> None:
        self._sessions = sessions
        self._courier = courier
        self._by_channel = Allowance(sessions.clock.now, at_once=1, seconds=60)
        self._by_person = Allowance(sessions.clock.now, at_once=3, seconds=600)

    async def welcome(self, guild: discord.Guild) -> None:
        """Only where the server itself has asked for such news."""
        if guild.system_channel:
            await self._post(guild.system_channel)

    async def answer_mention(self, person: Person, channel: Channel) -> None:
        """Everyone in the channel reads it, so it tells only of what is on there."""
        if self._by_channel.next_free(channel.id) or self._by_person.next_free(person.user_id):
            return
        self._by_channel.spend(channel.id)
        self._by_person.spend(person.user_id)

        def is_here(channel_id: int) -> bool:
            return channel_id == channel.id

        lobbies = await self._sessions.finder.lobbies(person, is_here)
        open_to_all = [lobby for lobby in lobbies if not lobby.reserved]
        found = Found(person.user_id, float, lambda table_id: "", lobbies=open_to_all)
        await self._post(channel, found, await self._sessions.events.next_in_sight(person.server_id, is_here))

    async def _post(self, channel: Channel, found: Found | None = None, event: Event | None = None) -> None:
        server_id, courier = channel.guild.id, self._courier
        if not may_post_in(channel):
            return
        with speaking(await courier.language(server_id)):
            screen = home_screen(found, event, as_of=self._sessions.clock.now())
        pictures = channel.permissions_for(channel.guild.me).attach_files
        payload = await courier.painter.paint(screen, pictures=pictures, server_id=server_id)
        try:
            async with courier.pacer.request(Lane(server_id, channel.id, "send")):
                await courier.client.get_partial_messageable(channel.id).send(**payload.to_send())
        except DISCORD_ERRORS as error:
            log.info("Could not post the home screen in server %d: %s", server_id, fault_of(error).name)
