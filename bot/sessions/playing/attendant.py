"""What happens at a table when nobody presses anything: clocks run out, and computers and stand-ins move."""

import logging
from collections import Counter

from bot.runtime.alarms import EARLY
from bot.runtime.clock import Uptime
from bot.runtime.scheduler import Scheduler
from bot.sessions import refusals
from bot.sessions.playing.computers import Computers
from bot.sessions.playing.play import Play
from bot.sessions.tables import Tables, turns
from bot.storage.engine.database import CannotSave
from bot.table import Closure, Table
from games.computer.levels import Level
from games.core.game import Seat

log = logging.getLogger(__name__)

STAND_IN = Level.NORMAL
SECONDS_BETWEEN_TRIES = 10
TRIES = 3
SECONDS_BETWEEN_LOOKS_IN_AN_OUTAGE = 1


class Attendant:
    def __init__(self, tables: Tables, computers: Computers, scheduler: Scheduler, uptime: Uptime) -> None:
        self._tables = tables
        self._computers = computers
        self._scheduler = scheduler
        self._uptime = uptime
        self._play = Play(tables, computers, uptime)
        self._faults: Counter[int] = Counter()

    async def attend(self, table_id: int) -> None:
        """A table that keeps failing is closed, so that its players are told and their seats are freed.

        A damaged one is left as it is, for a repair or another release may yet make it readable.
        """
        try:
            if self._faults[table_id] >= TRIES:
                await self._tables.close(table_id, Closure.FAULT)
            else:
                await self._attend(table_id)
        except (refusals.NoSuchTable, refusals.DamagedTable, refusals.TableChanged):
            pass
        except Exception as error:
            if not isinstance(error, CannotSave):
                log.exception("Table %d failed", table_id)
                self._faults[table_id] += 1
            if self._faults[table_id] <= TRIES:
                self._scheduler.set_after(table_id, SECONDS_BETWEEN_TRIES)
                return
        self._faults.pop(table_id, None)

    async def _attend(self, table_id: int) -> None:
        async with self._tables.locked(table_id) as table:
            later = turns.run_down(table, self._uptime.now_at(table) + 2 * EARLY)
            if later is table and _automatic_seat(table) is None:
                self._wait_on(table)
                return
            if later is not table:
                table = await self._tables.save(table, later, announce=False)
        if table.private and not table.people:
            await self._play.play_out(table_id)
            return
        try:
            table = await self._play_the_turn(table)
        finally:
            self._tables.announce(table)

    def _wait_on(self, table: Table) -> None:
        due, uptime = turns.time_limit(table), self._uptime.of(table.server_id)
        if due is not None and uptime.stopped:
            due = max(due, uptime.now() + SECONDS_BETWEEN_LOOKS_IN_AN_OUTAGE)
        self._scheduler.set(table.id, due, table.server_id)

    async def _play_the_turn(self, table: Table) -> Table:
        """Each move is committed as it is made, but the turn is announced as one."""
        turn = table.play.turn if table.to_move else None
        while (seat := _automatic_seat(table)) is not None and table.play.turn == turn:
            position = table.play
            code, unsearched = await self._choose(table, seat)
            async with self._tables.locked(table.id) as table:
                if _automatic_seat(table) == seat and len(table.play.moves) == len(position.moves):
                    moved = turns.play(table, seat, code, self._uptime.now_at(table))
                    if unsearched:
                        moved = moved.with_player(
                            seat, unsearched_moves=moved.players[seat].unsearched_moves + 1
                        )
                    table = await self._tables.save(table, moved, announce=False)
        return table

    async def _choose(self, table: Table, seat: Seat) -> tuple[str, bool]:
        """The move, and whether `normal` had to make it for `hard`."""
        level = table.players[seat].level or STAND_IN
        if level is not Level.HARD:
            return await self._computers.move(table.play, seat, level), False
        if code := await self._computers.searched_move(table.play, seat, table.host.user_id):
            return code, False
        return await self._computers.move(table.play, seat, Level.NORMAL), True


def _automatic_seat(table: Table) -> Seat | None:
    return next((seat for seat in table.to_move if table.players[seat].automatic), None)
