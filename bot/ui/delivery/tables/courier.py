"""Gets one frame of a table into its channel, and has an answer to each of Discord's errors."""

import logging
from collections.abc import Iterable
from contextlib import nullcontext

import discord

from bot.sessions.manager import Sessions
from bot.table import Closure, Status, Table
from bot.ui.delivery.requests.audience import server_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane, Pacer
from bot.ui.delivery.requests.painter import Painter, mentioning, plain
from bot.ui.delivery.requests.reply import Handle
from bot.ui.delivery.tables.post import Post
from bot.ui.screen import Screen
from bot.ui.screens.playing.table import table_screen, trouble_screen
from games.core.language import Language, speaking

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, sessions: Sessions, painter: Painter, pacer: Pacer) -> None:
        self.client = client
        self._sessions = sessions
        self.painter = painter
        self.pacer = pacer
        self._now = sessions.clock.now

    async def deliver(self, table: Table, post: Post) -> bool:
        """Says False if the attempt failed in a way that only waiting may cure."""
        if table.closure is Closure.MERGED and (message_id := post.message_id):
            # It would be the newest thing in the channel, below the lobby that everyone is now in.
            post.lose_message()
            await self.delete(post.channel_id, message_id, table.server_id)
            return True
        anew = post.needs_new_message(self._now())
        handle = None if anew else post.live_handle(self._now())
        lane = Lane(table.server_id, post.channel_id, "send" if anew else "edit")
        try:
            async with nullcontext() if handle else self.pacer.request(lane):
                # Both may have changed during the wait.
                table = await self._sessions.tables.get(table.id)
                handle = None if anew else post.live_handle(self._now())
                payload = await self.painter.paint(
                    await self.public_screen(table, post),
                    pictures=post.access.pictures,
                    server_id=table.server_id,
                )
                channel = self.client.get_partial_messageable(post.channel_id)
                message_id = post.message_id
                if handle:
                    await handle.edit(payload)
                elif message_id and not anew:
                    await channel.get_partial_message(message_id).edit(**payload.to_edit())
                else:
                    anew, message_id = True, (await channel.send(**payload.to_send())).id
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            log.info("Could not show table %d: %s", table.id, fault.name)
            if fault is Fault.PASSING:
                return False
            self.painter.note(fault, table.server_id)
            if fault is Fault.UPLOADS_LIMITED and payload.uploads:
                return True
            if post.access.simplify(fault, bool(payload.uploads), self._now()):
                return True
            if handle:
                post.lose_token()
            elif anew or message_id == post.message_id:
                return await self._mend(table, post, fault, anew)
            return True
        if anew and message_id:
            await self.adopt(table, post, message_id, None)
        if message_id == post.message_id:
            post.shown(table.revision)
        return True

    async def _mend(self, table: Table, post: Post, fault: Fault, was_new: bool) -> bool:
        """Every answer changes the next request, so none is simply repeated."""
        if fault is Fault.CHANNEL_GONE:
            post.access.forbid(self._now())
            await self._sessions.servers.move_or_close(table.id, post.channel_id)
        elif fault is Fault.MESSAGE_GONE and not was_new:
            await self.lose_message(table, post)
        elif fault is Fault.MESSAGE_FROZEN and not was_new:
            post.ask_for_a_new_message()
        elif fault in (Fault.MISSING_PERMISSION, Fault.NO_ACCESS):
            post.access.forbid(self._now())
        else:
            return False
        return True

    async def lose_message(self, table: Table, post: Post) -> None:
        """A lobby that was deleted is not wanted. A game must go on."""
        post.lose_message()
        if table.status is Status.LOBBY:
            post.access.forbid(self._now())
            await self._sessions.tables.close(table.id, Closure.DELETED)

    async def adopt(self, table: Table, post: Post, message_id: int, handle: Handle | None) -> None:
        old_id = post.moved_to(message_id, handle, self._now())
        await self._sessions.posts.set_message(table.id, message_id)
        if old_id:
            await self.delete(post.channel_id, old_id, table.server_id)

    async def ring(
        self, channel_id: int, screen: Screen, nonce: str, user_ids: Iterable[int], role_id: int | None = None
    ) -> int:
        """Discord drops a second message with the same nonce, so trying again cannot ring twice."""
        channel = self.client.get_partial_messageable(channel_id)
        mentions = mentioning(user_ids, role_id)
        return (await channel.send(nonce=nonce, allowed_mentions=mentions, **plain(screen))).id

    async def language(self, server_id: int) -> Language:
        return await server_language(self.client, self._sessions.servers, server_id)

    async def delete(self, channel_id: int, message_id: int, server_id: int = 0) -> None:
        """A message that stays behind does no harm, for its buttons still work."""
        channel = self.client.get_partial_messageable(channel_id)
        try:
            async with self.pacer.request(Lane(server_id, channel_id, "delete")):
                await channel.get_partial_message(message_id).delete()
        except DISCORD_ERRORS as error:
            log.info("Could not delete a message: %s", fault_of(error).name)

    async def public_screen(self, table: Table, post: Post) -> Screen:
        with speaking(await self.language(table.server_id)):
            return self.screen(table, post)

    def screen(self, table: Table, post: Post) -> Screen:
        try:
            return table_screen(
                table, self._sessions.uptime.of(table.server_id).wall_time, anonymous=post.access.anonymous
            )
        except Exception:
            log.exception("Could not lay out table %d", table.id)
            return trouble_screen(table)
