"""Keeps each table's public message up to date. Only the newest frame is ever drawn."""

import logging
from contextlib import suppress

import discord

from bot.runtime.jobs import Jobs
from bot.sessions.manager import Sessions
from bot.sessions.refusals import DamagedTable, NoSuchTable
from bot.table import Status, Table
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, backoff, fault_of
from bot.ui.delivery.requests.reply import Handle, Reply
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.occasions import Occasion, occasion
from bot.ui.delivery.tables.pings import Pings
from bot.ui.delivery.tables.post import Ping, Post, Posts

log = logging.getLogger(__name__)

MOST_TRIES = 12
SECONDS_TO_GATHER_GUESTS = 1
CATCH_UPS_A_SECOND = 5
SECONDS_LEFT_OF_AN_OLD_TOKEN = 300


class Publisher:
    def __init__(self, sessions: Sessions, posts: Posts, courier: Courier, pings: Pings) -> None:
        self.drawing = Jobs(self._bring_up_to_date, sessions.clock)
        self._sessions = sessions
        self._posts = posts
        self._courier = courier
        self._pings = pings
        self._now = sessions.clock.now
        self._behind: list[int] = []

    async def recall(self) -> None:
        for stored in await self._sessions.posts.unsettled():
            last = None if stored.pinged_for is None else Occasion.from_stored(stored.pinged_for)
            ping = Ping([stored.ping_id] if stored.ping_id else [], last)
            self._posts.add(stored.table_id, Post(stored.channel_id, stored.message_id, ping))
            if stored.behind:
                self._behind.append(stored.table_id)

    def catch_up(self) -> None:
        """Redraws the tables that were behind at the start, the most urgent first."""
        behind, self._behind = self._behind, []
        for place, table_id in enumerate(behind):
            self.drawing.request_later(table_id, place / CATCH_UPS_A_SECOND)

    def table_changed(self, table: Table) -> None:
        post = self._posts.get(table.id)
        # Only a table that was dealt with no lobby is announced before its first change.
        if post is None and table.revision == 0:
            self.post_anew(table)
        if post and post.channel_id != table.channel_id:
            self._posts.drop(table.id)
            self.post_anew(table)
            return
        # A table that is backing off gets the newest frame when its wait is over.
        if post is None or (post.failures and self.drawing.is_put_off(table.id)):
            return
        if not self._put_off_for_more_guests(table, post):
            self.drawing.request(table.id)

    def redraw(self, table: Table) -> None:
        """For when the deadlines have moved, though the table is as it was."""
        if post := self._posts.get(table.id):
            post.outdate()
            self.table_changed(table)

    def observe(self, table_id: int, interaction: discord.Interaction) -> None:
        post = self._posts.get(table_id)
        if post and post.channel_id == interaction.channel_id:
            was_forbidden = post.access.forbidden
            post.access.observe(interaction, self._now())
            given_up = post.failures and not self.drawing.is_put_off(table_id)
            if given_up or (was_forbidden and not post.access.forbidden):
                self.drawing.request(table_id)

    def mend_last_frame(self, table: Table, pressed: discord.Message) -> None:
        """For a message that still shows play at a table that has ended, because that frame was refused."""
        if not pressed.flags.ephemeral:
            self._draw_once_more(table, pressed.id)

    async def redraw_result(self, table: Table) -> None:
        """Nothing else is kept up once it has ended, but a result lists its latecomers."""
        if message_id := await self._sessions.posts.message_of(table.id):
            self._draw_once_more(table, message_id)

    def _draw_once_more(self, table: Table, message_id: int) -> None:
        if not (table.private or table.live or self._posts.get(table.id)):
            self._posts.add(table.id, Post(table.channel_id, message_id, Ping(occasion=occasion(table))))
            self.drawing.request(table.id)

    def wants_token(self, table_id: int, message_id: int) -> bool:
        """Whether this is the table's message, and its token has little or no time left."""
        post = self._posts.get(table_id)
        if post is None or post.message_id != message_id:
            return False
        return post.live_handle(self._now() + SECONDS_LEFT_OF_AN_OLD_TOKEN) is None

    def lend(self, table_id: int, handle: Handle | None) -> None:
        """Takes a fresher token for the table's message."""
        post = self._posts.get(table_id)
        if post and handle:
            post.take_token(handle)

    def post_anew(self, table: Table) -> None:
        if table.private:
            return
        post = self._posts.add(table.id, Post(table.channel_id))
        post.ask_for_a_new_message()
        self.drawing.request(table.id)

    async def post_as_reply(self, table: Table, reply: Reply, interaction: discord.Interaction) -> bool:
        """Makes the reply the table's message. If that cannot be, posts it in the channel and says False."""
        post = self._posts.add(table.id, Post(table.channel_id))
        post.access.observe(interaction, self._now())
        try:
            with post.being_posted_as_a_reply():
                handle = await reply.public(await self._courier.public_screen(table, post))
        except DISCORD_ERRORS as error:
            log.warning("Could not reply with table %d: %s", table.id, fault_of(error).name)
            handle = None
        if handle is None:
            self.post_anew(table)
            return False
        post.shown(table.revision)
        await self._courier.adopt(table, post, handle.message_id, handle)
        self.drawing.request(table.id)
        return True

    def notice_message(self, channel_id: int, message_id: int) -> None:
        for post in self._posts.in_channel(channel_id).values():
            post.notice_message(message_id)

    async def notice_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for table_id, post in self._posts.in_channel(channel_id).items():
            if post.message_id in message_ids:
                worth_posting_again = post.notice_deletion(self._now())
                with suppress(DamagedTable):
                    await self._courier.lose_message(await self._sessions.tables.get(table_id), post)
                if worth_posting_again:
                    self.drawing.request(table_id)

    def _put_off_for_more_guests(self, table: Table, post: Post) -> bool:
        """A frame for each of a flurry of guests would use up the channel's edits just as the game starts."""
        if table.status is not Status.LOBBY or len(table.people) <= 2 or post.live_handle(self._now()):
            return False
        self.drawing.request_later(table.id, SECONDS_TO_GATHER_GUESTS)
        return True

    async def _bring_up_to_date(self, table_id: int) -> None:
        post = self._posts.get(table_id)
        if post is None or post.held:
            return
        try:
            table = await self._sessions.tables.get(table_id)
            while post.is_behind(table) and await self._courier.deliver(table, post):
                table = await self._sessions.tables.get(table_id)
                if post.is_behind(table) and self._put_off_for_more_guests(table, post):
                    return
        except NoSuchTable:
            self._posts.drop(table_id)
            return
        except DamagedTable as damaged:
            # A live one keeps its post, which will say so when the table is closed.
            if not damaged.live:
                self._posts.drop(table_id)
            return
        self._pings.review(table_id, post)
        if post.is_behind(table):
            if post.failed() < MOST_TRIES:
                self.drawing.request_later(table_id, backoff(post.failures))
                return
            log.warning("Table %d cannot be shown, and waits for a press", table_id)
        if table.live:
            await self._sessions.posts.set_shown(table_id, post.shown_revision, last=False)
        else:
            self._posts.drop(table_id)
            await self._sessions.posts.set_shown(table_id, table.revision, last=True)
