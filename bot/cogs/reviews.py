"""The presses of a review."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.cogs.base import HallCog, PressHandler
from bot.cogs.desk import Request
from bot.sessions.playing.play import moves_named
from bot.sessions.reviews import Reviewed
from bot.ui.delivery.requests.faults import DISCORD_ERRORS
from bot.ui.delivery.requests.reply import Handle
from bot.ui.ids import Action, Press, UnknownButton
from bot.ui.screen import Screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.table import AGAIN
from bot.ui.screens.reviews import answer_screen, progress_screen, retry_screen, review_screen
from games.core.errors import Refusal
from games.core.playthrough import Playthrough


class ReviewMessage:
    """The one private message that shows a review's progress, and then whatever comes of it."""

    def __init__(self, request: Request, *, in_place: bool) -> None:
        self._reply = request.reply
        self._send = request.reply.replace if in_place else request.reply.private
        self.handle: Handle | None = None

    async def show(self, screen: Screen) -> None:
        if self.handle:
            await self._reply.revise(self.handle, screen)
        else:
            self.handle = await self._send(screen)

    async def show_progress(self, steps_done: int) -> None:
        with suppress(*DISCORD_ERRORS):
            await self.show(progress_screen(steps_done))


class ReviewsCog(HallCog, name="Reviewing"):
    def presses(self) -> Mapping[Action, PressHandler]:
        return {
            Action.REVIEW: self.open_review,
            Action.RETRY: self.retry,
            Action.RETRY_BACK: self.retry,
            Action.RETRY_PAGE: self.retry,
            Action.BETTER_MOVE: self.better_move,
        }

    async def open_review(self, request: Request, press: Press) -> None:
        async def chart(reviewed: Reviewed, full: bool) -> Screen:
            positions = [
                await self._position(reviewed, index) for index in range(len(reviewed.review.mistakes))
            ]
            return review_screen(reviewed, positions, full=full)

        await self._show(request, press, chart, in_place=AGAIN in press.arguments)

    async def retry(self, request: Request, press: Press) -> None:
        index, browsing = press.number(0), Browsing.read(press, paged=press.action is Action.RETRY_PAGE)

        async def step(reviewed: Reviewed, full: bool) -> Screen:
            play = await self._position(reviewed, index)
            # A shortcut is judged by its first move.
            if press.action is Action.RETRY and (codes := moves_named(play, reviewed.seat, browsing.picked)):
                return answer_screen(reviewed, index, play, codes[0], full=full)
            return retry_screen(reviewed, index, play, browsing, full=full)

        await self._show(request, press, step)

    async def better_move(self, request: Request, press: Press) -> None:
        index = press.number(0)

        async def answer(reviewed: Reviewed, full: bool) -> Screen:
            return answer_screen(reviewed, index, await self._position(reviewed, index), full=full)

        await self._show(request, press, answer)

    async def _show(
        self,
        request: Request,
        press: Press,
        screen_of: Callable[[Reviewed, bool], Awaitable[Screen]],
        *,
        in_place: bool = True,
    ) -> None:
        message = ReviewMessage(request, in_place=in_place)
        preferences = await self.sessions.people.preferences(request.person.user_id)
        try:
            reviewed = await self.sessions.reviews.of(press.table_id, request.person, message.show_progress)
        except Refusal as refusal:
            if message.handle is None:
                raise
            await message.show(Screen(str(refusal)))
            return
        await message.show(await screen_of(reviewed, preferences.full_text))

    async def _position(self, reviewed: Reviewed, index: int) -> Playthrough:
        if index >= len(reviewed.review.mistakes):
            raise UnknownButton
        return await self.sessions.records.position(reviewed.table, reviewed.review.mistakes[index].step)
