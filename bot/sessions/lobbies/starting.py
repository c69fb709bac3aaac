"""Deals a lobby once it is ready, as one table or as several."""

import asyncio
import secrets
from contextlib import suppress

from bot.sessions import refusals
from bot.sessions.feature import Part
from bot.sessions.lobbies import readiness, seating, splitting
from bot.sessions.tables import turns
from bot.sessions.tables.capacity import HallFull
from bot.table import SEED_BYTES, Table
from games.core.chance import FastChance


class Starting(Part):
    async def create(self, table: Table) -> Table:
        self._core.capacity.check_room()
        return await self._tables.create(self._dealt(table) if is_complete(table) else table)

    async def start_if_ready(self, before: Table, table: Table, user_id: int = 0) -> Table:
        """For the holder of the lobby's lock. Of several tables it gives this person's or the host's."""
        table = readiness.ask(table, self._uptime.now_at(table))
        if table.asked:
            return await self._tables.save(before, table)
        if splitting.tables_needed(table) == 1:
            return await self._tables.save(before, self._dealt(table))
        self._core.capacity.check_room()
        lobbies = await asyncio.to_thread(splitting.split, table, secrets.token_hex(8))
        dealt = await self._tables.split(before, [self._dealt(lobby) for lobby in lobbies])
        return next((each for each in dealt if user_id in each.present), dealt[0])

    async def save_without(self, before: Table, rest: Table) -> Table:
        """For the holder of a lobby's lock, when someone has gone. It starts if it waited only for them."""
        if before.asked and rest.live and is_complete(rest):
            with suppress(refusals.TooManyTables, HallFull):
                return await self.start_if_ready(before, rest)
        return await self._tables.save(before, rest)

    def _dealt(self, table: Table) -> Table:
        dealt = seating.deal(table, secrets.token_bytes(SEED_BYTES), FastChance())
        return turns.settled(dealt, self._uptime.now_at(table))


def is_complete(table: Table) -> bool:
    return len(table.players) >= table.box.players[0] and not table.invited and not table.asked
