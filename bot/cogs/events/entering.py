"""The presses of an event's entrants."""

from collections.abc import Mapping

from bot.cogs.base import HallCog, PressHandler
from bot.cogs.desk import Request
from bot.ui.ids import Action, Press
from bot.ui.screens.events.scores import standings_screen
from bot.ui.screens.events.situation import STOP


class EnteringCog(HallCog):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.EVENT_JOIN: self.join,
            Action.EVENT_WEEKLY: self.come_every_week,
            Action.EVENT_LEAVE: self.withdraw,
            Action.EVENT_TABLE: self.show_table,
            Action.EVENT_STANDINGS: self.show_standings,
        }

    async def join(self, request: Request, press: Press) -> None:
        await self.sessions.events.join(press.number(0), request.person)
        await self.show_table(request, press)

    async def come_every_week(self, request: Request, press: Press) -> None:
        wanted = STOP not in press.arguments
        await self.sessions.events.come_every_week(press.number(0), request.person, wanted=wanted)
        await self._show_situation(request, press)

    async def withdraw(self, request: Request, press: Press) -> None:
        await self.sessions.events.withdraw(press.number(0), request.person)
        await self._show_situation(request, press)

    async def show_table(self, request: Request, press: Press) -> None:
        await self.desk.stage.event_hands.show(request.reply, press.number(0), request.person)

    async def show_standings(self, request: Request, press: Press) -> None:
        """Only a turn of the page takes the pressed message's place, since that may be a hand."""
        overview = await self.sessions.events.overview(press.number(0), request.person.server_id)
        turning = len(press.arguments) > 1
        screen = standings_screen(overview, request.person.user_id, press.number(1) if turning else 0)
        await (request.reply.replace if turning else request.reply.private)(screen)

    async def _show_situation(self, request: Request, press: Press) -> None:
        await self.desk.stage.event_hands.show(
            request.reply, press.number(0), request.person, as_a_hand=False
        )
