"""The daily's result in a finished hand, and its announcement in the channel that a server has chosen."""

import logging

import discord

from bot.sessions.daily.announcing import Announcement
from bot.sessions.manager import Sessions
from bot.sources import DailySource
from bot.table import Table
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.hands import Hands
from bot.ui.screen import Screen
from bot.ui.screens.daily import announcement_screen, daily_result_screen
from games.core.language import speaking

log = logging.getLogger(__name__)


class DailyPosts:
    def __init__(self, sessions: Sessions, hands: Hands, courier: Courier) -> None:
        self._courier = courier
        self._boards = sessions.daily.boards
        sessions.daily.announcing.posters.append(self.post)
        hands.endings[DailySource] = self._result

    async def _result(self, table: Table) -> Screen:
        return daily_result_screen(await self._boards.result(table))

    async def post(self, announcement: Announcement, *, anonymous: bool = False) -> bool:
        """Says False if trying again later may help."""
        today, channel_id = announcement.today, announcement.channel_id
        if self._courier.client.get_guild(today.server_id) is None:
            return True
        with speaking(await self._courier.language(today.server_id)):
            payload = self._courier.painter.in_words(announcement_screen(announcement, anonymous=anonymous))
        try:
            async with self._courier.pacer.request(
                Lane(today.server_id, channel_id, "send", background=True)
            ):
                # Discord drops a second message with the same nonce, so trying again cannot post twice.
                await self._courier.client.get_partial_messageable(channel_id).send(
                    nonce=f"d{today.day}:{today.server_id % 10**15}", **payload.to_send()
                )
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            log.info("Could not announce the daily of server %d: %s", today.server_id, fault.name)
            if fault in (Fault.CONTENT_REFUSED, Fault.WORDS_BLOCKED) and not anonymous:
                return await self.post(announcement, anonymous=True)
            return fault is not Fault.PASSING and not isinstance(error, discord.RateLimited)
        return True
