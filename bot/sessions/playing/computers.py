"""Asks computers for moves. Searches run in other processes, and `normal` moves whenever one cannot."""

import asyncio
from functools import partial
from typing import Any

from bot.runtime.searching import moves_to_the_end, search_move
from bot.sessions.playing.search_pool import Priority, SearchPool
from bot.sessions.refusals import NoHintNow
from bot.table import Table
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.game import Seat
from games.core.playthrough import Played, Playthrough


class Computers:
    """`user_id` is the person whose share of the pool a search uses."""

    def __init__(self, workers: int, seconds: float) -> None:
        self.pool = SearchPool(workers, seconds)
        self._seconds = seconds
        self._thread = asyncio.Lock()

    async def move(self, play: Playthrough, seat: Seat, level: Level) -> str:
        if level is Level.HARD:
            return await self.searched_move(play, seat) or await self.move(play, seat, Level.NORMAL)
        return _quick_move(play, seat, level, play.view(seat))

    async def searched_move(self, play: Playthrough, seat: Seat, user_id: int | None = None) -> str | None:
        """The move of `hard` itself, if the pool can find it."""
        return await self._searched(play, seat, play.view(seat), Priority.MOVE, user_id)

    async def hint(self, play: Playthrough, seat: Seat, user_id: int | None = None) -> str:
        """From the best level that this bot runs. When that is busy, no weaker move is passed off as its."""
        view = play.fair_view(seat)
        if not self.pool.workers:
            return _quick_move(play, seat, Level.NORMAL, view)
        if code := await self._searched(play, seat, view, Priority.HINT, user_id):
            return code
        raise NoHintNow

    async def ending(self, table: Table) -> tuple[Played, ...]:
        """The rest of the game's moves. Servers take turns, and without a worker it takes one thread."""
        play, box = table.play, table.box
        work = partial(
            moves_to_the_end, box.id, box.version, table.options, play.players, play.seed, play.moves
        )
        # A thread slows the event loop, so a table that has waited too long moves up the pool's queue first.
        for priority in (Priority.PLAY_OUT, Priority.MOVE):
            if moves := await self.pool.run(work, priority, table.server_id):
                return moves
        async with self._thread:
            return await asyncio.to_thread(work)

    def close(self) -> None:
        self.pool.close()

    async def _searched(
        self, play: Playthrough, seat: Seat, view: Any, priority: Priority, user_id: int | None
    ) -> str | None:
        legal = play.legal(seat)
        if len(legal) == 1:
            return next(iter(legal))
        search = partial(
            search_move, play.box.id, play.box.version, seat, view, list(legal.values()), self._seconds
        )
        return await self.pool.run(search, priority, user_id)


def _quick_move(play: Playthrough, seat: Seat, level: Level, view: Any) -> str:
    moves = list(play.legal(seat).values())
    return play.box.rules.code(choose(play.box, level, seat, view, moves, FastChance()))
