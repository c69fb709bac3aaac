"""Replays stored moves a few at a time, so that a long table never holds the event loop."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from bot.runtime.clock import Clock
from bot.runtime.recent import Recent
from bot.table import Table
from games.core.playthrough import Played, Playthrough

MOVES_A_SLICE = 25
MOVES_BETWEEN_CHECKPOINTS = 50
MOST_CHECKPOINTS = 500
SECONDS_A_CHECKPOINT_STAYS = 15 * 60


class Replays:
    def __init__(self, clock: Clock) -> None:
        self._slicing = asyncio.Lock()
        self._rebuilding: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._checkpoints: Recent[tuple[int, int], Playthrough] = Recent(
            clock.now, SECONDS_A_CHECKPOINT_STAYS, MOST_CHECKPOINTS
        )

    async def play_on(self, position: Playthrough, moves: Sequence[Played]) -> Playthrough:
        """All replays take turns, so a turn of the loop has one slice however many there are."""
        for first in range(0, len(moves), MOVES_A_SLICE):
            async with self._slicing:
                position = position.after(moves[first : first + MOVES_A_SLICE])
                await asyncio.sleep(0)
        return position

    async def position(self, table: Table, step: int) -> Playthrough:
        """The table as it stood after so many moves."""
        moves = table.play.moves
        if step >= len(moves):
            return table.play
        # Presses that come during a long rebuild wait for its checkpoints, and do not make their own.
        async with self._rebuilding.setdefault(table.id, asyncio.Lock()):
            position = self._last_checkpoint(table, step)
            while (made := len(position.moves)) + MOVES_BETWEEN_CHECKPOINTS <= step:
                goal = made + MOVES_BETWEEN_CHECKPOINTS
                position = await self.play_on(position, moves[made:goal])
                self._checkpoints.put((table.id, goal), position)
        return await self.play_on(position, moves[made:step])

    def _last_checkpoint(self, table: Table, step: int) -> Playthrough:
        for made in range(step - step % MOVES_BETWEEN_CHECKPOINTS, 0, -MOVES_BETWEEN_CHECKPOINTS):
            if position := self._checkpoints.get((table.id, made)):
                return position
        return Playthrough.deal(table.box, table.options, len(table.players), table.play.seed)
