"""An alert is someone's wish to be told when a lobby opens for a game."""

from collections.abc import Mapping

from bot.runtime.alarms import EARLY
from bot.runtime.clock import DAY
from bot.runtime.timers import Handler
from bot.sessions.feature import Feature
from bot.sessions.lobbies import seating
from bot.storage import timers
from bot.storage.engine.database import Connection
from bot.storage.finding import alerts
from bot.storage.timers import Timer
from bot.table import Person, Table

EXPIRY = "expire alerts"
DAYS_IN_FORCE = 7
SECONDS_BETWEEN_PINGS = 3600


class Alerts(Feature):
    def timer_handlers(self) -> Mapping[str, Handler]:
        return {EXPIRY: self.expire}

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        await alerts.forget(connection, user_id)

    async def of(self, person: Person) -> dict[str, float]:
        """When each of the person's alerts expires, by game."""
        return await alerts.of_person(self._reader, person.server_id, person.user_id, self._clock.now())

    async def choose(self, person: Person, game: str, *, wanted: bool) -> None:
        expires_at = self._clock.now() + DAYS_IN_FORCE * DAY if wanted else None
        async with self._database.transaction(person.server_id) as connection:
            await self._erasures.check(connection, [person.user_id])
            await alerts.write(connection, person.server_id, person.user_id, game, expires_at)
            await self._expire(connection, person.server_id)
        self._timers.watch(Timer(person.server_id, EXPIRY))

    async def audience(self, table: Table) -> set[int]:
        """Those who may be told of this lobby now."""
        return await self._audience(self._reader, table)

    async def claim(self, table: Table, user_ids: list[int]) -> list[int]:
        """Counts these people as told, and leaves out any whom another lobby has reached first."""
        async with self._database.transaction(table.server_id) as connection:
            audience = await self._audience(connection, table)
            claimed = [user_id for user_id in user_ids if user_id in audience]
            for user_id in claimed:
                await alerts.mark_told(connection, table.server_id, user_id, self._clock.now())
        return claimed

    async def expire(self, timer: Timer) -> None:
        async with self._database.transaction(timer.server_id) as connection:
            await self._expire(connection, timer.server_id)

    async def _expire(self, connection: Connection, server_id: int) -> None:
        next_expiry = await alerts.erase_expired(connection, server_id, self._clock.now() + EARLY)
        await timers.write(connection, Timer(server_id, EXPIRY), next_expiry)

    async def _audience(self, connection: Connection, table: Table) -> set[int]:
        if not seating.wants_players(table):
            return set()
        now = self._clock.now()
        untold = await alerts.untold(
            connection, table.server_id, table.box.id, now, now - SECONDS_BETWEEN_PINGS
        )
        named = {each.user_id for each in table.players} | {each.user_id for each in table.absentees}
        return {user_id for user_id in untold if user_id not in named and seating.may_join(table, user_id)}
