"""`/tables`, `Next table`, joining from afar, and alerts."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, servers_only
from bot.cogs.desk import Desk, Request
from bot.sessions import refusals
from bot.table import Status
from bot.ui.delivery.requests.permissions import may_view
from bot.ui.ids import Action, Press, UnknownButton
from bot.ui.screens import finding as screens
from games.core.language import N_, _
from games.registry import find_game


async def own_tables(desk: Desk, request: Request) -> screens.Found:
    person = request.person
    own = await desk.sessions.finder.own(person)
    hidden = {each.listing.id for each in own if not may_view(request.interaction, each.listing.channel_id)}

    def link(table_id: int) -> str:
        return "" if table_id in hidden else desk.stage.link_to(person.server_id, table_id)

    return screens.Found(person.user_id, desk.sessions.uptime.of(person.server_id).wall_time, link, own)


async def all_tables(desk: Desk, request: Request) -> screens.Found:
    finder, sees = desk.sessions.finder, partial(may_view, request.interaction)
    return replace(
        await own_tables(desk, request),
        lobbies=await finder.lobbies(request.person, sees),
        games=await finder.to_watch(request.person, sees),
        events=[
            each
            for each in await desk.sessions.events.live(request.person.server_id)
            if sees(each.channel_id)
        ],
    )


class FindingCog(HallCog, name="Finding"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.FIND: self.browse,
            Action.JOIN_FOUND: self.join,
            Action.NEXT_TABLE: self.next_table,
            Action.ALERTS: self.alerts,
        }

    @app_commands.command(description=N_("Your tables, lobbies that want players, and games to watch"))
    @servers_only
    @served
    async def tables(self, request: Request) -> None:
        await request.reply.private(screens.overview_screen(await all_tables(self.desk, request)))

    async def browse(self, request: Request, press: Press) -> None:
        found = await all_tables(self.desk, request)
        if press.arguments:
            await request.reply.replace(
                screens.section_screen(found, press.read(0, screens.Section), press.number(1))
            )
        else:
            await request.reply.replace(screens.overview_screen(found))

    async def join(self, request: Request, press: Press) -> None:
        """After the terms, the id may name the presser's own lobby, which they give up for this one."""
        person, lobbies = request.person, self.sessions.lobbies
        table = await self.sessions.tables.get(press.table_id, person.server_id)
        if not may_view(request.interaction, table.channel_id):
            raise refusals.OutOfSight
        with self.hands.answering(table.id, person):
            if len(press.arguments) > 1:
                table = await lobbies.switch(press.number(1), table.id, person, press.text(0))
            else:
                table = await lobbies.join(table.id, person, press.text(0))
            own_closed = await lobbies.give_up_those_where_alone(person, table)
            if table.status is Status.PLAYING:
                await self.hands.show(request.reply, table.id, person, in_place=True)
                return
        stage = self.desk.stage
        if post := stage.posts.get(table.id):
            stage.pings.call_the_host(table.id, post)
        link = stage.link_to(table.server_id, table.id)
        await request.reply.replace(screens.joined_screen(table, link, own_closed=own_closed))

    async def next_table(self, request: Request, press: Press) -> None:
        """It answers in a new message, for the pressed one is still the hand of its own table."""
        found = await own_tables(self.desk, request)
        if not found.own:
            raise refusals.NotPlaying
        if found.own[0].their_turn:
            await self.hands.show(request.reply, found.own[0].listing.id, request.person)
        else:
            await request.reply.private(
                screens.section_screen(found, screens.Section.OWN, 0, _("None is waiting for you."))
            )

    async def alerts(self, request: Request, press: Press) -> None:
        if press.arguments:
            # A button has two arguments, and a menu's value holds both.
            typed, _colon, choice = ":".join(press.arguments).partition(":")
            game = find_game(typed).id
            if choice not in (screens.ON, screens.OFF):
                raise UnknownButton
            await self.sessions.alerts.choose(request.person, game, wanted=choice == screens.ON)
        await request.reply.replace(screens.alerts_screen(await self.sessions.alerts.of(request.person)))
