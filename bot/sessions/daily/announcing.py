"""The once-a-day post of yesterday's podium, for a server that has asked for it."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from typing import NamedTuple

from bot.sessions.daily import days
from bot.sessions.daily.boards import DailyEntry, placed_in_the_month, placed_on
from bot.sessions.feature import Core, Part
from bot.sessions.lobbies import Place, house_rules_allowing
from bot.storage import daily
from bot.storage.daily import Channel, Day
from bot.table import Person

QUIET_AFTER_DAYS = 3


class Announcement(NamedTuple):
    """The first after a month's end has a day of that `month`, and its winners."""

    channel_id: int
    today: Day
    yesterday: Day | None
    entries: list[DailyEntry]
    month: date | None = None
    month_winners: Sequence[DailyEntry] = ()


# Says False if it could not post, and trying again may help.
Poster = Callable[[Announcement], Awaitable[bool]]


class Announcing(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.posters: list[Poster] = []
        # By server, so that an outage between a post and its record does not repeat the post.
        self._unrecorded: dict[int, int] = {}

    async def turn_on(self, admin: Person, place: Place) -> Day:
        """The first post comes when the day that this gives has ended."""
        await house_rules_allowing(self._database, admin, place)
        server_id, channel_id = admin.server_id, place.channel_id
        async with self._database.transaction(server_id) as connection:
            today = await days.begin_today(connection, server_id, self._clock.now())
            await daily.set_channel(connection, Channel(server_id, channel_id, today.day, today.day))
        self._timers.watch(days.end_of(today))
        return today

    async def turn_off(self, server_id: int) -> None:
        await daily.drop_channel(self._database.writer, server_id)

    async def announce(self, server_id: int) -> bool:
        """Says False if it should be tried again."""
        async with self._core.background.turn(server_id):
            announcement = await self._owed(server_id)
        if announcement is None:
            return True
        today = announcement.today
        if self._unrecorded.get(server_id) != today.day:
            for post in self.posters:
                if not await post(announcement):
                    return False
        self._unrecorded[server_id] = today.day
        await daily.set_posted(self._database.writer, today)
        del self._unrecorded[server_id]
        return True

    async def _owed(self, server_id: int) -> Announcement | None:
        """A quiet server begins no day, and so has no timer."""
        now, reader = self._clock.now(), self._reader
        async with self._database.transaction(server_id) as connection:
            channel = await daily.channel(connection, server_id)
            if channel is None:
                return None
            today = await days.today(connection, server_id, now)
            last_wanted = max(channel.chosen_day, await daily.last_played(connection, server_id, today.day))
            if channel.posted_day == today.day or today.day - last_wanted > QUIET_AFTER_DAYS:
                return None
            today = await days.begin_today(connection, server_id, now)
        self._timers.watch(days.end_of(today))
        yesterday = await daily.day_before(reader, today)
        announcement = Announcement(channel.channel_id, today, yesterday, await placed_on(reader, yesterday))
        if (month := date.fromordinal(channel.posted_day)) >= today.date.replace(day=1):
            return announcement
        winners = [each for each in await placed_in_the_month(reader, server_id, month) if each.place == 1]
        return announcement._replace(month=month, month_winners=winners)
