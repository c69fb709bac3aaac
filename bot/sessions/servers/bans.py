"""Bars someone from a server's games, and takes them out of whatever they are in."""

from contextlib import suppress

from bot.sessions.events import Events, Manager
from bot.sessions.feature import Core, Part
from bot.sessions.lobbies import Lobbies
from bot.sessions.playing.play import Play
from bot.sessions.tables.limits import check_not_banned
from bot.storage import servers
from bot.storage.finding import directory
from bot.storage.records import standings
from bot.table import Closure, Person, Status
from games.core.errors import Refusal


class Bans(Part):
    def __init__(self, core: Core, lobbies: Lobbies, play: Play, events: Events) -> None:
        super().__init__(core)
        self._lobbies, self._play, self._events = lobbies, play, events

    async def check(self, person: Person) -> None:
        await check_not_banned(self._reader, person.server_id, person.user_id)

    async def set_banned(self, person: Person, banned: bool) -> bool:
        """Says whether that is news. Banning again finishes whatever a stop cut short."""
        async with self._database.transaction(person.server_id) as connection:
            changed = await servers.set_banned(connection, person.server_id, person.user_id, banned)
            await standings.tell_of_a_change(connection, person.server_id)
        if banned:
            await self._leave_events(person)
            await self._leave_tables(person)
        return changed

    async def _leave_events(self, person: Person) -> None:
        """Here and at tables, a refusal means that there is nothing left to leave."""
        for event in await self._events.live(person.server_id):
            with suppress(Refusal):
                await self._events.come_every_week(event.id, person, wanted=False)
            with suppress(Refusal):
                if event.organiser_id == person.user_id:
                    await self._events.cancel(event.id, Manager(person))
                else:
                    await self._events.withdraw(event.id, person)

    async def _leave_tables(self, person: Person) -> None:
        theirs = await directory.live(self._reader, person.server_id, user_id=person.user_id, or_invited=True)
        for listing in theirs:
            with suppress(Refusal):
                table = await self._tables.get(listing.id)
                if table.status is not Status.LOBBY:
                    await self._play.leave(table.id, person)
                elif table.host.user_id == person.user_id:
                    await self._tables.close(table.id, Closure.ADMIN)
                else:
                    await self._lobbies.leave(table.id, person)
