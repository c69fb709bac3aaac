"""The limit on how often the same two people count against each other in a day."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from bot.runtime.clock import DAY
from bot.sessions.tables.placings import OPENING_TURNS
from bot.storage.engine.database import Connection
from bot.storage.records import results
from bot.storage.records.forgotten_seats import Worth
from bot.table import Table, Unrated
from games.core.game import Seat

MEETINGS_A_DAY = 5


@dataclass(frozen=True)
class Meetings:
    """One person's meetings today with each seat: known ones, and those with someone since forgotten."""

    known: Counter[Seat] = field(default_factory=Counter)
    possible: Counter[Seat] = field(default_factory=Counter)

    def bar(self, rival: Seat, *, beaten_by_them: bool) -> Unrated | None:
        """Doubt denies a gain, or /forget-me would reset the limit. It never erases a loss."""
        if self.known[rival] >= MEETINGS_A_DAY:
            return Unrated.PAIR_LIMIT
        if not beaten_by_them and self.known[rival] + self.possible[rival] >= MEETINGS_A_DAY:
            return Unrated.FORGOTTEN_RIVAL
        return None


def day_of(now: float) -> float:
    return now - now % DAY


async def today(
    connection: Connection, table: Table, seat: Seat, forgotten: Mapping[Seat, Worth], now: float
) -> Meetings:
    user_id, meetings = table.players[seat].user_id, Meetings()
    if user_id is None:
        return meetings
    met_since = partial(
        results.meetings_since, connection, table.server_id, user_id, table.box.id, day_of(now), OPENING_TURNS
    )
    met = await met_since()
    for rival, worth in forgotten.items():
        if worth.day == day_of(now):
            meetings.known[rival] = worth.meetings.get(seat, 0)
    unexplained = met[None] - meetings.known.total()
    for rival, player in table.people.items():
        if player.user_id in (None, user_id):
            continue
        meetings.known[rival] = met[player.user_id]
        if unexplained > 0:
            # Being forgotten erases a record, so nobody can have been forgotten since their record began.
            first = await results.first_id(connection, table.server_id, player.user_id)
            meetings.possible[rival] = min(unexplained, (await met_since(before=first))[None])
    return meetings
