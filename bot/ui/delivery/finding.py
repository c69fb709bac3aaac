"""Tells of a new lobby those who asked to hear of one, in a message that goes once it is filled."""

import logging
import random
from contextlib import suppress

from bot.runtime.jobs import Jobs
from bot.sessions.lobbies.seating import wants_players
from bot.sessions.manager import Sessions
from bot.sessions.refusals import DamagedTable, NoSuchTable
from bot.table import Status, Table
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.permissions import is_open_to
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.post import Posts
from bot.ui.screens.playing.ping import alert_screen
from games.core.language import speaking

log = logging.getLogger(__name__)

# Time for the host to set the terms, or to start with computers or with friends who are at hand.
SECONDS_OF_GRACE = 30
MOST_TOLD = 10
MOST_LOOKED_UP = 25


class AlertPings:
    def __init__(self, sessions: Sessions, posts: Posts, courier: Courier) -> None:
        self.telling = Jobs(self._review, sessions.clock)
        self._sessions = sessions
        self._posts = posts
        self._courier = courier
        self._message_ids: dict[int, int] = {}
        self._games: dict[int, str] = {}

    def lobby_opened(self, table: Table) -> None:
        if table.status is Status.LOBBY and not table.reserved:
            self.telling.request_later(table.id, SECONDS_OF_GRACE)

    def table_changed(self, table: Table) -> None:
        if table.id in self._message_ids and self._is_outdated(table):
            self.telling.request(table.id)

    async def _review(self, table_id: int) -> None:
        if self._posts.get(table_id) is None and table_id not in self._message_ids:
            return
        with suppress(DamagedTable, NoSuchTable):
            table = await self._sessions.tables.get(table_id)
            if wants_players(table) and table_id not in self._message_ids:
                await self._tell(table)
                table = await self._sessions.tables.get(table_id)
            if table_id in self._message_ids and self._is_outdated(table):
                del self._games[table_id]
                await self._courier.delete(table.channel_id, self._message_ids.pop(table_id), table.server_id)

    def _is_outdated(self, table: Table) -> bool:
        return not wants_players(table) or self._games[table.id] != table.box.id

    async def _tell(self, table: Table) -> None:
        post = self._posts.get(table.id)
        if post is None or post.access.forbidden or not post.access.may_send:
            return
        user_ids = await self._able_to_see(table, await self._sessions.alerts.audience(table))
        if not user_ids:
            return
        try:
            async with self._courier.pacer.request(Lane(table.server_id, table.channel_id, "send")):
                # The lobby may have filled or started during the wait.
                table = await self._sessions.tables.get(table.id)
                if user_ids := await self._sessions.alerts.claim(table, user_ids):
                    await self._send(table, user_ids, post.access.anonymous)
        except DISCORD_ERRORS as error:
            log.info("Could not tell anyone of table %d: %s", table.id, fault_of(error).name)

    async def _send(self, table: Table, user_ids: list[int], anonymous: bool) -> None:
        with speaking(await self._courier.language(table.server_id)):
            screen = alert_screen(table, user_ids, anonymous=anonymous)
        self._message_ids[table.id] = await self._courier.ring(
            table.channel_id, screen, f"{table.id}:alert", user_ids
        )
        self._games[table.id] = table.box.id

    async def _able_to_see(self, table: Table, audience: set[int]) -> list[int]:
        """The bot is not told when someone's roles change, so it asks. Of too many, it draws lots."""
        guild, able = self._courier.client.get_guild(table.server_id), list[int]()
        if guild is None:
            return []
        for user_id in random.sample(sorted(audience), min(len(audience), MOST_LOOKED_UP)):
            with suppress(*DISCORD_ERRORS):
                async with self._courier.pacer.request(Lane(table.server_id, kind="member")):
                    member = await guild.fetch_member(user_id)
                if is_open_to(member, table.channel_id):
                    able.append(user_id)
            if len(able) == MOST_TOLD:
                break
        return able
