"""What the cogs share: the way through the desk, and routing presses by their ids."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.desk import Desk, Request
from bot.ui.ids import NO_TABLE, PREFIX, Action, Press
from bot.ui.screen import MOST_MENU_ITEMS
from games.core.words import folded
from games.registry import GAMES

Arguments = ParamSpec("Arguments")
AnyCog = TypeVar("AnyCog", bound="HallCog")
PressHandler = Callable[[Request, Press], Awaitable[None]]

ANSWERED_PRIVATELY = frozenset({Action.HAND, Action.DETAILS, Action.RULES, Action.RETURN, Action.START})

# `guild_only` would not do: discord.py fills in whatever it leaves unsaid from the bot's own contexts.
servers_only = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


class HallCog(commands.Cog):
    """A cog that has been renamed gives its released `name`, under which `get_cog` finds it."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.sessions = desk.sessions
        self.hands = desk.stage.hands
        self.publisher = desk.stage.publisher

    def presses(self) -> Mapping[Action, PressHandler]:
        return {}


def served(
    handler: Callable[Concatenate[AnyCog, Request, Arguments], Awaitable[None]],
) -> Callable[Concatenate[AnyCog, discord.Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Makes a slash command of a method that takes a Request."""

    @functools.wraps(handler)
    async def command(
        cog: AnyCog, interaction: discord.Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        await cog.desk.serve(interaction, lambda request: handler(cog, request, *args, **kwargs))

    return command


async def suggest_games(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if isinstance(cog := getattr(interaction.command, "binding", None), HallCog):
        await cog.desk.speak_to_reader(interaction)
    return [
        app_commands.Choice(name=f"{box.name} ({box.player_range})", value=box.id)
        for box in GAMES.values()
        if folded(typed) in folded(box.name) or folded(typed) in folded(box.id)
    ][:MOST_MENU_ITEMS]


class PressRouter(commands.Cog):
    """One listener for every button, menu and form, so that none depends on a view that a restart forgot."""

    def __init__(self, desk: Desk, cogs: list[HallCog]) -> None:
        self._desk = desk
        self._handlers = {action: handler for cog in cogs for action, handler in cog.presses().items()}
        assert set(self._handlers) == set(Action), "every action needs a handler"

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if data.get("custom_id", "").startswith(PREFIX):
            await self._desk.serve(interaction, lambda request: self._route(request, data))

    async def _route(self, request: Request, data: dict[str, Any]) -> None:
        typed = [field["component"]["value"] for field in data.get("components", ()) if "component" in field]
        press = Press.parse(data["custom_id"], *data.get("values", ()), *typed)
        publisher, pressed = self._desk.stage.publisher, request.interaction.message
        publisher.observe(press.table_id, request.interaction)
        # One more call now saves a quarter of an hour of edits that Discord would count against the bot.
        if (
            pressed
            and press.action in ANSWERED_PRIVATELY
            and publisher.wants_token(press.table_id, pressed.id)
        ):
            publisher.lend(press.table_id, await request.reply.acknowledge())
        if press.table_id and request.interaction.guild_id:
            await self._desk.sessions.play.notice_press(press.table_id, request.person)
        in_a_lesson = press.action is Action.MOVE and press.table_id == NO_TABLE
        await self._handlers[Action.LESSON if in_a_lesson else press.action](request, press)
