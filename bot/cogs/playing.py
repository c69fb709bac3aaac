"""The commands and presses of a table in play."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, servers_only
from bot.cogs.desk import Request
from bot.cogs.finding import own_tables
from bot.sessions import refusals
from bot.sessions.answers import Listing
from bot.sessions.tables import turns
from bot.table import Status
from bot.ui.ids import Action, Press, whole_number
from bot.ui.screen import Screen
from bot.ui.screens.finding import Section, section_screen
from bot.ui.screens.playing import questions
from bot.ui.screens.playing.browsing import DETAILS, Browsing
from bot.ui.screens.playing.hand import ACCEPTED, confirm_hint
from bot.ui.screens.playing.table import AGAIN, details_screen
from games.core.errors import IllegalMove, OffTurn
from games.core.language import N_, _

# After any of these, the pressed copy of the hand is out of date, so it is replaced with the present one.
OUT_OF_DATE = (refusals.StaleMove, refusals.StandInPlaying, refusals.TableOver, OffTurn, IllegalMove)


class PlayingCog(HallCog, name="Playing"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.MOVE: self.step,
            Action.QUEUE: self.line_up,
            Action.BACK: self.browse,
            Action.PAGE: self.browse,
            Action.DETAILS: self.details,
            Action.HINT: self.hint,
            Action.HAND: self.my_hand,
            Action.TABLE: lambda request, press: self._post_table(request, press.table_id),
            Action.ASK_LEAVE: lambda request, press: self._ask_to_leave(request, press.table_id),
            Action.RESIGN: self.resign,
            Action.RETURN: self.come_back,
            Action.CANCEL: self.cancel,
        }

    @app_commands.command(description=N_("Show your hand, privately"))
    @servers_only
    @served
    async def hand(self, request: Request) -> None:
        tables = await self._own_tables(request)
        if not tables and await self._show_event(request):
            return
        started = [table for table in tables if table.status is Status.PLAYING]
        if len(started) > 1:
            await request.reply.private(section_screen(await own_tables(self.desk, request), Section.OWN, 0))
            return
        await self._with_one_of(request, started or tables, self._show_hand, Action.HAND, _("My hand"))

    @app_commands.command(description=N_("Post your table again at the foot of the channel"))
    @servers_only
    @served
    async def table(self, request: Request) -> None:
        own = await self._own_tables(request, or_invited=True)
        tables = own or await self.sessions.servers.live_tables(
            request.person.server_id, channel_id=request.interaction.channel_id
        )
        public = [table for table in tables if not table.private] or own
        await self._with_one_of(request, public, self._post_table, Action.TABLE, _("Post it"))

    @app_commands.command(description=N_("Leave a table or lobby"))
    @servers_only
    @served
    async def leave(self, request: Request) -> None:
        tables = await self._own_tables(request, or_invited=True)
        if not tables and await self._show_event(request):
            return
        await self._with_one_of(request, tables, self._ask_to_leave, Action.ASK_LEAVE, _("Leave"))

    async def my_hand(self, request: Request, press: Press) -> None:
        """A large lobby's message becomes just one of its tables, so any of those finds the presser's own."""
        table = await self.sessions.tables.get(press.table_id, request.person.server_id)
        if pressed := request.interaction.message:
            self.publisher.mend_last_frame(table, pressed)
        table = await self.sessions.lobbies.own_table_beside(table, request.person.user_id)
        if table.seat_of(request.person.user_id) is None and table.playthrough and table.takes_latecomers:
            raise refusals.NotSeatedYet
        await self._show_hand(request, table.id)

    async def step(self, request: Request, press: Press) -> None:
        browsing = Browsing.read(press)
        async with self._at_the_hand(request, press):
            picked = await self.sessions.play.step(
                press.table_id, request.person, press.number(0), browsing.picked
            )
            if not picked:
                self.desk.excuse(request.person.user_id)
            await self._show_hand(request, press.table_id, browsing if picked else None)

    async def line_up(self, request: Request, press: Press) -> None:
        """An id with no move takes back the one that is lined up."""
        code, cost = (press.text(1), press.read(2, _cost)) if press.arguments[1:] else ("", 0)
        async with self._at_the_hand(request, press):
            await self.sessions.play.line_up(press.table_id, request.person, press.number(0), code, cost)
            await self._show_hand(request, press.table_id)

    async def browse(self, request: Request, press: Press) -> None:
        browsing = Browsing.read(press, paged=press.action is Action.PAGE)
        async with self._at_the_hand(request, press):
            table = await self.sessions.tables.get(press.table_id, request.person.server_id)
            if browsing.picked or browsing.hint or browsing.page:
                turns.mover(table, request.person.user_id, press.number(0))
            await self._show_hand(request, press.table_id, browsing)

    async def details(self, request: Request, press: Press) -> None:
        """A hand's button says where its owner is in their move, and a table's does not."""
        if len(press.arguments) > 1:
            await self.browse(request, press)
            return
        table = await self.sessions.tables.get(press.table_id, request.person.server_id)
        if table.status is Status.LOBBY:
            raise refusals.NotStarted
        if table.private and table.seat_of(request.person.user_id) is None:
            raise refusals.PrivateTable
        answer = request.reply.replace if AGAIN in press.arguments else request.reply.private
        await answer(details_screen(table, self.sessions.uptime.of(table.server_id).wall_time))

    async def hint(self, request: Request, press: Press) -> None:
        decision, browsing = press.number(0), Browsing(details=DETAILS in press.arguments)
        async with self._at_the_hand(request, press):
            table = await self.sessions.tables.get(press.table_id, request.person.server_id)
            has_a_price = table.solitary and not (table.hinted or table.friendly)
            if has_a_price and ACCEPTED not in press.arguments:
                turns.mover(table, request.person.user_id, decision)
                await request.reply.replace(confirm_hint(table, decision, browsing))
                return
            code = await self.sessions.play.hint(press.table_id, request.person, decision)
            await self._show_hand(request, press.table_id, replace(browsing, hint=code))

    async def come_back(self, request: Request, press: Press) -> None:
        with self.hands.answering(press.table_id, request.person):
            await self.sessions.play.come_back(press.table_id, request.person)
            await self._show_hand(request, press.table_id)

    async def resign(self, request: Request, press: Press) -> None:
        try:
            table = await self.sessions.play.leave(press.table_id, request.person)
        except refusals.DamagedTable as damaged:
            if not damaged.live:
                raise
            await self.sessions.servers.leave_damaged_table(press.table_id, request.person)
            await request.reply.replace(Screen(_("Table {number} is closed.", number=press.table_id)))
            return
        await request.reply.replace(Screen(_("You have left {game}.", game=table.box.name)))

    async def cancel(self, request: Request, press: Press) -> None:
        await request.reply.replace(Screen(_("Nothing has changed.")))

    @asynccontextmanager
    async def _at_the_hand(self, request: Request, press: Press) -> AsyncIterator[None]:
        with self.hands.answering(press.table_id, request.person):
            try:
                yield
            except OUT_OF_DATE as refusal:
                await self._show_hand(request, press.table_id, Browsing(notice=str(refusal)))

    async def _own_tables(self, request: Request, *, or_invited: bool = False) -> list[Listing]:
        return await self.sessions.servers.live_tables(
            request.person.server_id, user_id=request.person.user_id, or_invited=or_invited
        )

    async def _show_event(self, request: Request) -> bool:
        """Someone with no table may be waiting for one."""
        if event := await self.sessions.events.nearest_of(request.person):
            await self.desk.stage.event_hands.show(request.reply, event.id, request.person)
        return event is not None

    async def _with_one_of(
        self,
        request: Request,
        tables: list[Listing],
        act: Callable[[Request, int], Awaitable[None]],
        action: Action,
        verb: str,
    ) -> None:
        if not tables:
            raise refusals.NotPlaying
        if len(tables) > 1:
            await request.reply.private(questions.which_table(tables, action, verb))
            return
        self.publisher.observe(tables[0].id, request.interaction)
        await act(request, tables[0].id)

    async def _show_hand(self, request: Request, table_id: int, browsing: Browsing | None = None) -> None:
        await self.hands.show(request.reply, table_id, request.person, browsing, in_place=True)

    async def _post_table(self, request: Request, table_id: int) -> None:
        table = await self.sessions.tables.get(table_id, request.person.server_id)
        if not table.live:
            raise refusals.TableOver
        if table.private:
            raise refusals.PrivateTable
        here = table.channel_id == request.interaction.channel_id
        if not here and request.person.user_id not in table.present | {
            each.user_id for each in table.invited
        }:
            raise refusals.NotSeated
        if not self.desk.stage.public_posts.admit_moving(table, request.person):
            link = self.desk.stage.link_to(table.server_id, table.id)
            await request.reply.say(_("That table was posted only a moment ago: {link}", link=link))
            return
        if not here:
            self.publisher.post_anew(table)
        elif await self.publisher.post_as_reply(table, request.reply, request.interaction):
            return
        await request.reply.say(_("The table is at the foot of {channel}.", channel=f"<#{table.channel_id}>"))

    async def _ask_to_leave(self, request: Request, table_id: int) -> None:
        try:
            table = await self.sessions.tables.get(table_id, request.person.server_id)
        except refusals.DamagedTable as damaged:
            if not damaged.live:
                raise
            await self.sessions.servers.check_may_leave(table_id, request.person)
            await request.reply.replace(questions.confirm_leaving_damaged(table_id))
            return
        if table.status is not Status.LOBBY:
            turns.seat_of(table, request.person.user_id)
        invited = any(guest.user_id == request.person.user_id for guest in table.invited)
        await request.reply.replace(
            questions.confirm_declining(table) if invited else questions.confirm_leaving(table)
        )


def _cost(text: str) -> int:
    """A gain is below zero."""
    return -whole_number(text[1:]) if text.startswith("-") else whole_number(text)
