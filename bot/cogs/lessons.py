from collections.abc import Mapping

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, suggest_games
from bot.cogs.desk import Request
from bot.ui.ids import Action, Press
from bot.ui.screens.lessons import COMMANDS_PAGE, commands_screen, games_screen, help_screen, rules_screen
from games.core.language import N_
from games.registry import find_game


class LessonsCog(HallCog, name="Teaching"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.RULES: self.how_to_play,
            Action.RULES_PAGE: self.turn_page,
            Action.HELP: self.turn_help,
        }

    @app_commands.command(description=N_("Learn a game in a minute"))
    @app_commands.describe(game=N_("Which game"))
    @app_commands.autocomplete(game=suggest_games)
    @served
    async def rules(self, request: Request, game: str | None = None) -> None:
        await request.reply.private(rules_screen(find_game(game), 0) if game else games_screen())

    @app_commands.command(description=N_("The games, and what I can do"))
    @served
    async def help(self, request: Request) -> None:
        await request.reply.private(help_screen())

    async def turn_help(self, request: Request, press: Press) -> None:
        await request.reply.replace(commands_screen() if COMMANDS_PAGE in press.arguments else help_screen())

    async def how_to_play(self, request: Request, press: Press) -> None:
        await request.reply.private(rules_screen(find_game(press.text(0)), 0))

    async def turn_page(self, request: Request, press: Press) -> None:
        box, way_back = find_game(press.text(0)), press.arguments[2:]
        await request.reply.replace(rules_screen(box, press.number(1), press.table_id, way_back))
