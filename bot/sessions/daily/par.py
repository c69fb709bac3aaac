"""Par: the lead that `hard` gets from the person's seat, against the same computers."""

import asyncio
from functools import partial

from bot.runtime.jobs import Jobs
from bot.sessions.daily import challenge
from bot.sessions.feature import Core, Part
from bot.sessions.playing.replies import answered, fixed_move
from bot.sessions.playing.search_pool import Priority
from bot.storage import daily
from bot.storage.daily import Day
from games.computer.levels import Level
from games.core.playthrough import Played


class Par(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.working = Jobs(self._work_out, core.clock)

    def want(self, day: Day) -> None:
        if day.par is None and not day.damage:
            self.working.request((day.server_id, day.day))

    async def _work_out(self, which: tuple[int, int]) -> None:
        """A move at a time, behind live turns. If the pool fails, the next to want par starts it again."""
        day = await daily.day(self._reader, *which)
        if day is None or day.par is not None:
            return
        play = challenge.dealt(day)
        while play.to_move:
            search = partial(_hard_move, day, play.moves)
            if self._core.pool.workers:
                code = await self._core.pool.run(search, Priority.PAR, None)
            else:
                code = await asyncio.to_thread(search)
            if code is None:
                return
            play = answered(play.play(challenge.SEAT, code), challenge.SEAT)
        await daily.set_par(self._database.writer, day, challenge.lead(play))


def _hard_move(day: Day, moves: tuple[Played, ...]) -> str:
    return fixed_move(challenge.dealt(day).after(moves), challenge.SEAT, Level.HARD)
