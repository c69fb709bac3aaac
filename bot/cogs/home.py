"""`/help`, and the pages of the home screen."""

from collections.abc import Mapping
from functools import partial

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served
from bot.cogs.desk import Request
from bot.cogs.finding import all_tables
from bot.ui.delivery.requests.permissions import may_view
from bot.ui.ids import Action, Press
from bot.ui.screen import Screen
from bot.ui.screens.home import COMMANDS_PAGE, commands_screen, home_screen
from games.core.errors import Refusal
from games.core.language import N_


class HomeCog(HallCog):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {Action.HELP: self.turn_page}

    @app_commands.command(description=N_("The games, and what I can do"))
    @served
    async def help(self, request: Request) -> None:
        await request.reply.private(await self._home(request))

    async def turn_page(self, request: Request, press: Press) -> None:
        await request.reply.replace(
            commands_screen() if COMMANDS_PAGE in press.arguments else await self._home(request)
        )

    async def _home(self, request: Request) -> Screen:
        """In a DM, or while the database is away, it still says what Cardhall is."""
        try:
            found = await all_tables(self.desk, request)
            sees = partial(may_view, request.interaction)
            return home_screen(
                found, await self.sessions.events.next_in_sight(request.person.server_id, sees)
            )
        except Refusal:
            return home_screen()
