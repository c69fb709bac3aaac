"""The daily's result in a finished hand, and its announcement in the channel that a server has chosen."""

from functools import partial

import discord

from bot.sessions.daily.announcing import Announcement
from bot.sessions.manager import Sessions
from bot.sources import DailySource
from bot.table import Table
from bot.ui.delivery.announcing import announce
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.hands import Hands
from bot.ui.screen import Screen
from bot.ui.screens.daily import announcement_screen, daily_result_screen


class DailyPosts:
    def __init__(self, sessions: Sessions, hands: Hands, courier: Courier) -> None:
        self._courier = courier
        self._servers = sessions.servers
        self._boards = sessions.daily.boards
        sessions.daily.announcing.posters.append(self.post)
        hands.endings[DailySource] = self._result

    async def _result(self, table: Table) -> Screen:
        return daily_result_screen(await self._boards.result(table))

    async def post(self, announcement: Announcement) -> bool:
        """Says False if trying again later may help."""
        today, channel_id = announcement.today, announcement.channel_id
        try:
            if not await self._allows_play(today.server_id, channel_id):
                return True
        except DISCORD_ERRORS as error:
            return fault_of(error) is not Fault.PASSING
        lay_out = partial(announcement_screen, announcement)
        return await announce(self._courier, today.server_id, channel_id, f"d{today.day}", lay_out)

    async def _allows_play(self, server_id: int, channel_id: int) -> bool:
        allowed, client = (await self._servers.house_rules(server_id)).channels, self._courier.client
        if not allowed or channel_id in allowed:
            return True
        # An archived thread is not cached.
        if (channel := client.get_channel(channel_id)) is None:
            async with self._courier.pacer.request(Lane(server_id, channel_id, "fetch", background=True)):
                channel = await client.fetch_channel(channel_id)
        return isinstance(channel, discord.Thread) and channel.parent_id in allowed
