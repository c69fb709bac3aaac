from collections.abc import Mapping
from dataclasses import asdict

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served
from bot.cogs.desk import Request
from bot.languages import AUTOMATIC, language_names
from bot.table import Preferences
from bot.ui.ids import Action, Press, UnknownButton
from bot.ui.screen import Screen
from bot.ui.screens.people import confirm_forgetting, settings_screen
from games.core.language import N_, _

SWITCH = {"on": True, "off": False}


class PeopleCog(HallCog, name="PersonalSettings"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {Action.SETTING: self.choose, Action.FORGET: self.forget}

    @app_commands.command(description=N_("Your own choices, in every server"))
    @served
    async def settings(self, request: Request) -> None:
        preferences = await self.sessions.people.preferences(request.interaction.user.id)
        await request.reply.private(settings_screen(preferences))

    @app_commands.command(name="forget-me", description=N_("Erase your name and ratings from my records"))
    @served
    async def forget_me(self, request: Request) -> None:
        await request.reply.private(confirm_forgetting())

    async def forget(self, request: Request, press: Press) -> None:
        await self.sessions.privacy.forget(request.interaction.user.id)
        await request.reply.replace(Screen(_("I have forgotten you. If you play again, you start afresh.")))

    async def choose(self, request: Request, press: Press) -> None:
        name, value = press.text(0), press.text(1)
        values = _values_of(name)
        if value not in values:
            raise UnknownButton
        chosen = await self.sessions.people.choose(request.interaction.user.id, **{name: values[value]})
        await self.desk.speak_to_reader(request.interaction)
        await request.reply.replace(settings_screen(chosen))


def _values_of(setting: str) -> Mapping[str, bool | str]:
    """What is stored for each value in the setting's menu."""
    if setting == "language":
        return {AUTOMATIC: ""} | {code: code for code in language_names()}
    return SWITCH if setting in asdict(Preferences()) else {}
