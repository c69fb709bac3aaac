"""Keeps each server's posted leaderboard current, and posts a season's podium."""

import hashlib
import logging
from functools import partial

from bot.runtime.alarms import EARLY
from bot.runtime.jobs import Jobs
from bot.sessions.answers import PostedBoard
from bot.sessions.manager import Sessions
from bot.sessions.records.seasons import Podium
from bot.ui.delivery.announcing import announce
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.tables.courier import Courier
from bot.ui.screen import Screen
from bot.ui.screens.records.leaderboard import podium_screen, posted_board_screen
from games.core.language import speaking

log = logging.getLogger(__name__)

SECONDS_BETWEEN_EDITS = 60
SECONDS_BETWEEN_TRIES = 15 * 60


class BoardPosts:
    def __init__(self, sessions: Sessions, courier: Courier) -> None:
        self._boards = sessions.posted_boards
        self._background = sessions.core.background
        self._now = sessions.clock.now
        self._courier = courier
        self.refreshing = Jobs(self._refresh, sessions.clock)
        self._boards.listeners.append(self.refreshing.request)
        sessions.seasons.posters.append(self._post_podium)

    async def adopt(self, server_id: int, channel_id: int, message_id: int, screen: Screen) -> None:
        """It takes the place of the server's last one, which would otherwise go stale."""
        board = PostedBoard(server_id, channel_id, message_id, _fingerprint(screen), self._now())
        if old := await self._boards.keep(board, is_new=True):
            await self._courier.delete(old.channel_id, old.message_id, server_id)
        self.refreshing.request(server_id)

    async def _refresh(self, server_id: int) -> None:
        if (board := await self._boards.of(server_id)) is None:
            return
        # A clock that was put back must not freeze it.
        if 0 <= (age := self._now() - board.edited_at) < SECONDS_BETWEEN_EDITS - EARLY:
            self.refreshing.request_later(server_id, SECONDS_BETWEEN_EDITS - age)
            return
        async with self._background.turn(server_id):
            standings = await self._boards.standings(server_id)
        with speaking(await self._courier.language(server_id)):
            screen, nameless = posted_board_screen(standings), posted_board_screen(standings, anonymous=True)
        if _fingerprint(screen) == board.shows:
            return
        fault = await self._edit(board, screen)
        if fault in (Fault.CONTENT_REFUSED, Fault.WORDS_BLOCKED):
            fault = await self._edit(board, nameless)
        if fault in (Fault.MESSAGE_GONE, Fault.CHANNEL_GONE):
            await self._boards.end(board)
            return
        shows = board.shows if fault else _fingerprint(screen)
        await self._boards.keep(board._replace(shows=shows, edited_at=self._now()))
        if fault in (Fault.PASSING, Fault.MESSAGE_FROZEN):
            self.refreshing.request_later(server_id, SECONDS_BETWEEN_TRIES)

    async def _edit(self, board: PostedBoard, screen: Screen) -> Fault | None:
        courier = self._courier
        message = courier.client.get_partial_messageable(board.channel_id).get_partial_message(
            board.message_id
        )
        try:
            async with courier.pacer.request(
                Lane(board.server_id, board.channel_id, "board", background=True)
            ):
                await message.edit(**courier.painter.in_words(screen).to_edit())
        except DISCORD_ERRORS as error:
            log.info("Could not edit the board of server %d: %s", board.server_id, fault_of(error).name)
            return fault_of(error)
        return None

    async def _post_podium(self, podium: Podium) -> bool:
        lay_out = partial(podium_screen, podium)
        return await announce(
            self._courier, podium.server_id, podium.channel_id, f"s{podium.season}", lay_out
        )


def _fingerprint(screen: Screen) -> str:
    return hashlib.sha256(screen.text.encode()).hexdigest()[:16]
