"""Turns new tables away when the process is full, so that those in play stay good."""

from collections.abc import Callable

from bot.runtime.recent import Recent
from bot.sessions.refusals import FixedRefusal
from bot.table import Status, Table
from games.core.language import N_

SECONDS_A_TABLE_IS_BUSY = 60
SECONDS_TO_RECOVER = 30


class HallFull(FixedRefusal):
    sentence = N_(
        "I am hosting all the games that I can just now. Those in play go on. Try again in a minute."
    )


class Capacity:
    """A slow machine falls behind before it has `most_busy` tables, so that counts as full too."""

    def __init__(self, now: Callable[[], float], most_busy: int) -> None:
        self._now = now
        self._most_busy = most_busy
        self._busy: Recent[int, bool] = Recent(now, SECONDS_A_TABLE_IS_BUSY, most_busy * 2)
        self._recovered_at = 0.0

    @property
    def busy_tables(self) -> int:
        return self._busy.size

    def table_changed(self, table: Table) -> None:
        if table.status is Status.PLAYING and table.people:
            self._busy.put(table.id, True)
        else:
            self._busy.drop(table.id)

    def fell_behind(self) -> None:
        self._recovered_at = self._now() + SECONDS_TO_RECOVER

    def check_room(self) -> None:
        if self.busy_tables >= self._most_busy or self._now() < self._recovered_at:
            raise HallFull
