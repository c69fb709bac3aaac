"""Finding a table: one's own, one that wants players, or one to watch."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.runtime.recent import Recent
from bot.sessions import refusals
from bot.sessions.feature import Core, Feature
from bot.sessions.lobbies import seating
from bot.storage.finding import directory
from bot.storage.finding.directory import Listing
from bot.table import Person, Status, Table

SECONDS_IN_MEMORY = 15 * 60
MOST_IN_MEMORY = 20_000

# Says whether the asker can see a channel.
Sight = Callable[[int], bool]


class OwnTable(NamedTuple):
    """A damaged one has only its listing. `deadline` is the person's on their turn, or else the next."""

    listing: Listing
    table: Table | None = None
    their_turn: bool = False
    deadline: float | None = None


class Finder(Feature):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._in_play: Recent[tuple[int, int], set[int]] = Recent(
            core.clock.now, SECONDS_IN_MEMORY, MOST_IN_MEMORY
        )

    async def own(self, person: Person) -> list[OwnTable]:
        """Those that wait for the person come first, the most urgent at the top, and lobbies come last."""
        listings = await directory.live(self._reader, person.server_id, user_id=person.user_id)
        return sorted([await self._own(listing, person.user_id) for listing in listings], key=_urgency)

    async def yet_to_play_at(self, person: Person) -> Table | None:
        """A game with others that has started, and in which they have made no move of their own."""
        for table in (each.table for each in await self.own(person)):
            if table and table.status is Status.PLAYING and len(table.people) > 1:
                player = table.players[table.seat_of(person.user_id) or 0]
                if player.turns == player.stand_in_turns:
                    return table
        return None

    async def lobbies(self, person: Person, sees: Sight, game: str | None = None) -> list[Table]:
        """Those that the person could join: invitations first, and then the most lately active."""
        found = []
        for listing in await self._in_sight(person, sees, Status.LOBBY):
            if game in (None, listing.game):
                with suppress(refusals.DamagedTable, refusals.NoSuchTable):
                    found.append(await self._tables.get(listing.id))
        return sorted(
            (table for table in found if seating.may_join(table, person.user_id)),
            key=lambda table: (table.seat_of(person.user_id) is None, -table.touched),
        )

    async def to_watch(self, person: Person, sees: Sight) -> list[Listing]:
        """Other people's games: those between people first, and then the newest."""
        own = await directory.live(self._reader, person.server_id, user_id=person.user_id)
        others = set(await self._in_sight(person, sees, Status.PLAYING)) - set(own)
        return sorted(others, key=lambda listing: (len(listing.names) < 2, -listing.id))

    async def plays_elsewhere(self, table: Table, user_id: int) -> bool:
        return bool(await self.other_tables(table, user_id))

    async def other_tables(self, table: Table, user_id: int) -> set[int]:
        """Every hand asks, so the answer is kept in memory, where `table_changed` keeps it up."""
        in_play = self._in_play.get((table.server_id, user_id))
        if in_play is None:
            listings = await directory.live(self._reader, table.server_id, user_id=user_id)
            in_play = {listing.id for listing in listings if listing.status is Status.PLAYING}
            self._in_play.put((table.server_id, user_id), in_play)
        # A table that starts as it is opened has not been announced.
        if table.status is Status.PLAYING and user_id in table.present:
            in_play.add(table.id)
        return in_play - {table.id}

    def table_changed(self, table: Table) -> None:
        for player in table.players:
            in_play = self._in_play.get((table.server_id, player.user_id)) if player.user_id else None
            if in_play is None:
                continue
            if table.status is Status.PLAYING and not player.left:
                in_play.add(table.id)
            else:
                in_play.discard(table.id)

    def person_forgotten(self, user_id: int) -> None:
        self._in_play.drop_where(lambda key: key[1] == user_id)

    async def _in_sight(self, person: Person, sees: Sight, status: Status) -> list[Listing]:
        listings = await directory.live(self._reader, person.server_id)
        return [
            each for each in listings if each.status is status and not each.private and sees(each.channel_id)
        ]

    async def _own(self, listing: Listing, user_id: int) -> OwnTable:
        try:
            table = await self._tables.get(listing.id)
        except refusals.DamagedTable:
            return OwnTable(listing)
        seat = table.seat_of(user_id)
        if seat is not None and seat in table.awaited:
            return OwnTable(listing, table, True, table.players[seat].deadline)
        deadlines = (player.deadline for player in table.players if player.deadline is not None)
        return OwnTable(listing, table, False, min(deadlines, default=None))


def _urgency(own: OwnTable) -> tuple[bool, bool, float]:
    return not own.their_turn, own.listing.status is Status.LOBBY, own.deadline or math.inf
