from collections.abc import Mapping
from dataclasses import asdict

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served
from bot.cogs.desk import Request
from bot.table import Preferences
from bot.ui.ids import Action, Press, UnknownButton
from bot.ui.screens.settings import settings_screen

SWITCH = {"on": True, "off": False}


class PersonalSettings(HallCog):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {Action.SETTING: self.choose}

    @app_commands.command(description="Your own choices, in every server")
    @served
    async def settings(self, request: Request) -> None:
        preferences = await self.sessions.people.preferences(request.interaction.user.id)
        await request.reply.private(settings_screen(preferences))

    async def choose(self, request: Request, press: Press) -> None:
        name, value = press.text(0), press.text(1)
        if name not in asdict(Preferences()) or value not in SWITCH:
            raise UnknownButton
        chosen = await self.sessions.people.choose(request.interaction.user.id, **{name: SWITCH[value]})
        await request.reply.replace(settings_screen(chosen))
