"""Puts someone who has no seat into a group's next game."""

from dataclasses import replace

from bot.sessions import refusals
from bot.sessions.feature import Core, Part
from bot.sessions.lobbies import seating
from bot.sessions.lobbies.lobbies import Lobbies
from bot.sessions.tables.limits import check_not_banned
from bot.storage.finding import directory
from bot.table import MOST_IN_A_LOBBY, Absentee, Person, Status, Table


class Latecomers(Part):
    """Whichever of the group's tables was pressed, each method acts on its newest, and gives that."""

    def __init__(self, core: Core, lobbies: Lobbies) -> None:
        super().__init__(core)
        self._lobbies = lobbies

    async def deal_in_next(self, table_id: int, person: Person, terms: str = "") -> Table:
        """If the next game's lobby is open already, they join it. `terms` are those that they have seen."""
        await check_not_banned(self._reader, person.server_id, person.user_id)
        async with self._tables.locked(table_id, person.server_id) as table:
            following = await self._following(table)
            if following is None:
                own = await self._lobbies.own_table_beside(table, person.user_id)
                if own.seat_of(person.user_id) is None:
                    table = await self._tables.save(table, _waiting(table, person))
                elif table.status is not Status.LOBBY:
                    raise refusals.InTheGroupAlready
        if following:
            return await self.deal_in_next(following, person, terms or table.fingerprint)
        return await self._lobbies.join(table.id, person, terms) if table.status is Status.LOBBY else table

    async def withdraw(self, table_id: int, person: Person) -> Table:
        async with self._tables.locked(table_id, person.server_id) as table:
            following = await self._following(table)
            rest = tuple(
                each for each in table.absentees if not (each.waiting and each.user_id == person.user_id)
            )
            if rest != table.absentees and table.status is not Status.LOBBY:
                table = await self._tables.save(table, replace(table, absentees=rest))
        if following:
            return await self.withdraw(following, person)
        if table.seat_of(person.user_id) is not None:
            return await self._lobbies.leave(table.id, person)
        return table

    async def _following(self, table: Table) -> int | None:
        return await directory.rematch(self._reader, table.id) if table.status is Status.FINISHED else None


def _waiting(table: Table, person: Person) -> Table:
    if table.status is Status.CLOSED:
        raise refusals.TableOver
    if not table.takes_latecomers:
        raise refusals.Reserved
    if any(each.removed and each.user_id == person.user_id for each in table.absentees):
        raise refusals.Removed
    others = {each.user_id for each in table.latecomers} - {person.user_id}
    if len(table.people) + len(others) >= MOST_IN_A_LOBBY:
        raise refusals.TableFull
    return seating.with_absentee(table, Absentee(person.user_id, person.name, waiting=True))
