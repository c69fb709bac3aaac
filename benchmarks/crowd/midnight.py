"""Servers whose day ends at one moment, each with a podium to announce."""

import time
from collections import Counter

from benchmarks.crowd.figures import Report, Stretch
from benchmarks.loopback.payloads import name_of
from benchmarks.loopback.world import Message, World
from bot.runtime.clock import DAY
from bot.sessions.daily import days
from bot.storage import daily, timers
from bot.storage.daily import Attempt, Channel
from bot.storage.engine.columns import FRACTION
from bot.storage.engine.database import Connection, Database
from bot.storage.engine.layout import DAILY_DAYS, PEOPLE, TIMERS
from bot.storage.engine.queries import blank, inserting, matching

PODIUM = 3
_ADD_PERSON = inserting(PEOPLE)


class Midnight:
    """Every message in a server's channel counts, for the stand-in drops none as a repeat."""

    def __init__(self, world: World, servers: int) -> None:
        self.at = 0.0
        self._world = world
        self._channels = {world.add_channel(world.add_server()) for _ in range(servers)}
        self._posts: Counter[int] = Counter()
        self._times: list[float] = []
        world.on_shown.append(self._see)

    async def seed(self, database: Database, seconds_ahead: float) -> None:
        """The moment is set last, because seeding takes a while."""
        async with database.transaction() as connection:
            for channel_id in self._channels:
                await self._seed_server(connection, channel_id)
            self.at, moment = time.monotonic() + seconds_ahead, time.time() + seconds_ahead
            ending = blank("moment", FRACTION)
            await connection.execute(DAILY_DAYS.update().values(ends_at=ending), {"moment": moment})
            await connection.execute(
                TIMERS.update().where(matching(TIMERS, "kind")).values(due=ending),
                {"moment": moment, "kind": days.DAY_END},
            )

    def is_over(self) -> bool:
        return len(self._posts) == len(self._channels)

    def report(self, stretch: Stretch) -> Report:
        return {
            "midnight_servers": len(self._channels),
            "midnight_seconds_into_measuring": round(self.at - stretch.start, 1),
            "announced_once": sum(count == 1 for count in self._posts.values()),
            "announced_twice_or_more": sum(count > 1 for count in self._posts.values()),
            "never_announced": len(self._channels) - len(self._posts),
            "seconds_until_the_last_announcement": round(self._times[-1] - self.at, 1)
            if self._times
            else None,
        }

    async def _seed_server(self, connection: Connection, channel_id: int) -> None:
        server_id = self._world.server_of[channel_id]
        day = await days.today(connection, server_id, time.time() - DAY)
        await daily.add_day(connection, day)
        await timers.write(connection, days.end_of(day), day.ends_at)
        await daily.set_channel(connection, Channel(server_id, channel_id, day.day, day.day))
        for number in range(1, PODIUM + 1):
            user_id = self._world.snowflake()
            person = {"server_id": server_id, "user_id": user_id, "name": name_of(user_id)}
            await connection.execute(_ADD_PERSON, person)
            await daily.save_attempt(
                connection, Attempt(server_id, day.day, number, user_id, None, number, 1)
            )

    def _see(self, message: Message) -> None:
        if message.channel_id in self._channels:
            self._posts[message.channel_id] += 1
            self._times.append(time.monotonic())
