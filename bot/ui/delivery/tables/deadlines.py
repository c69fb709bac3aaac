"""An outage moves a shard's deadlines, so the messages that show them are drawn again."""

from contextlib import suppress
from functools import partial

from bot.runtime.jobs import Jobs
from bot.sessions.manager import Sessions
from bot.sessions.refusals import DamagedTable, NoSuchTable
from bot.ui.delivery.tables.hands import Hands
from bot.ui.delivery.tables.publisher import CATCH_UPS_A_SECOND, Publisher

# Discord often asks a shard to reconnect, which takes a moment and is not worth an edit of every table.
SECONDS_WORTH_AN_EDIT = 5


class Deadlines:
    def __init__(self, sessions: Sessions, publisher: Publisher, hands: Hands) -> None:
        self.reviewing = Jobs(self._review, sessions.clock)
        self.redrawing = Jobs(self._redraw, sessions.clock)
        self._sessions = sessions
        self._publisher = publisher
        self._hands = hands
        self._downtime_shown: dict[int, float] = {}

    def watch(self) -> None:
        """From when the bot is first ready. The publisher catches up on the downtime before that."""
        for shard, uptime in self._sessions.uptime.by_shard.items():
            if shard not in self._downtime_shown:
                self._downtime_shown[shard] = uptime.wall_time(0)
                uptime.on_running.append(partial(self.reviewing.request, shard))

    async def _review(self, shard: int) -> None:
        downtime = self._sessions.uptime.by_shard[shard].wall_time(0)
        if downtime - self._downtime_shown[shard] < SECONDS_WORTH_AN_EDIT:
            return
        timed = await self._sessions.posts.showing_deadlines(shard)
        self._downtime_shown[shard] = downtime
        for place, table_id in enumerate(timed):
            self.redrawing.request_later(table_id, place / CATCH_UPS_A_SECOND)

    async def _redraw(self, table_id: int) -> None:
        with suppress(NoSuchTable, DamagedTable):
            table = await self._sessions.tables.get(table_id)
            self._publisher.redraw(table)
            self._hands.redraw_awaited(table)
