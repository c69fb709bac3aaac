"""`Deal me in next`, and taking that back."""

from collections.abc import Mapping

from bot.cogs.base import HallCog, PressHandler
from bot.cogs.desk import Request
from bot.table import Status
from bot.ui.ids import Action, Press
from bot.ui.screen import Screen
from bot.ui.screens.finding import joined_screen
from bot.ui.screens.lobbies.latecomers import dealt_in_next_screen
from games.core.language import _


class NextGameCog(HallCog):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {Action.DEAL_ME_IN: self.deal_in_next, Action.COUNT_ME_OUT: self.withdraw}

    async def deal_in_next(self, request: Request, press: Press) -> None:
        person = request.person
        table = await self.sessions.latecomers.deal_in_next(press.table_id, person)
        if table.status is Status.LOBBY:
            await request.reply.private(
                joined_screen(table, self.desk.stage.link_to(table.server_id, table.id))
            )
        elif person.user_id in table.present:
            await self.hands.show(request.reply, table.id, person)
        else:
            await self.publisher.redraw_result(table)
            await request.reply.private(dealt_in_next_screen(table))

    async def withdraw(self, request: Request, press: Press) -> None:
        await self.publisher.redraw_result(
            await self.sessions.latecomers.withdraw(press.table_id, request.person)
        )
        await request.reply.replace(Screen(_("You are off the list for the next game.")))
