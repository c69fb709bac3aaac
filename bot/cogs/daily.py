"""The day's challenge. Its moves are those of any table."""

from collections.abc import Mapping

from discord import app_commands

from bot.cogs.base import HallCog, PressHandler, served, servers_only
from bot.cogs.desk import Request
from bot.sessions.daily.boards import Span
from bot.sessions.lobbies import Place
from bot.ui.ids import Action, Press
from bot.ui.screens.daily import SPANS, daily_board_screen, shared_screen
from games.core.language import N_


class DailyCog(HallCog, name="Daily"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.DAILY: lambda request, press: self._play(request),
            Action.DAILY_BOARD: lambda request, press: self._show_board(request, press.read(0, Span)),
            Action.DAILY_SHARE: self.share,
        }

    @app_commands.command(description=N_("Play today's deal, the same for everyone here"))
    @app_commands.describe(board=N_("Show a board instead"))
    @app_commands.choices(
        board=[app_commands.Choice(name=label, value=span.value) for span, label in SPANS.items()]
    )
    @servers_only
    @served
    async def daily(self, request: Request, board: str | None = None) -> None:
        await (self._show_board(request, Span(board)) if board else self._play(request))

    async def share(self, request: Request, press: Press) -> None:
        person = request.person
        result = await self.sessions.daily.result_to_share(press.table_id, person, _place(request))
        async with self.sessions.daily.sharing(result, person):
            await self.desk.share(request, lambda: shared_screen(result, person.name))

    async def _play(self, request: Request) -> None:
        table = await self.sessions.daily.table_for(request.person, _place(request))
        await self.hands.show(request.reply, table.id, request.person, in_place=True)

    async def _show_board(self, request: Request, span: Span) -> None:
        board = await self.sessions.daily.boards.board(request.person, span)
        await request.reply.replace(daily_board_screen(board))


def _place(request: Request) -> Place:
    """The daily is all replies, so it needs no permission in the channel."""
    interaction = request.interaction
    assert interaction.channel_id is not None
    return Place(interaction.channel_id, getattr(interaction.channel, "parent_id", None))
