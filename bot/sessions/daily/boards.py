"""The daily's results, boards and streaks."""

from calendar import monthrange
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.sessions.daily import challenge, days
from bot.sessions.daily.par import Par
from bot.sessions.feature import Core, Part
from bot.storage import daily
from bot.storage.daily import DailyScore, Day
from bot.storage.engine.database import Connection
from bot.storage.finding import directory
from bot.table import Person, Table
from games.core.game import places_by


class Span(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    MONTH = "month"
    LAST_MONTH = "last-month"


class DailyEntry(NamedTuple):
    """`figure` is a lead, or a month's points."""

    place: int
    user_id: int
    name: str
    figure: int


class DailyBoard(NamedTuple):
    """Once a day is over, `best_table` and `own_table` are there to be replayed."""

    span: Span
    day: Day | None
    entries: list[DailyEntry]
    own: DailyEntry | None
    best_table: int | None = None
    own_table: int | None = None


class DailyResult(NamedTuple):
    """There is no `lead` if the game was given up or ended too late, and no `place` for the unlisted."""

    table: Table
    day: Day
    lead: int | None
    swings: list[int]
    place: int | None
    players: int
    streak: int
    shared: bool = False


class Streak(NamedTuple):
    present: int = 0
    best: int = 0


class Boards(Part):
    def __init__(self, core: Core, par: Par) -> None:
        super().__init__(core)
        self._par = par

    async def result(self, table: Table) -> DailyResult:
        user_id = table.players[challenge.SEAT].user_id
        day = await daily.day(self._reader, table.server_id, table.daily)
        assert day is not None, "the table is no daily"
        self._par.want(day)
        attempt = await daily.attempt(self._reader, table.server_id, day.day, user_id)
        entries = await placed_on(self._reader, day)
        own = _entry_of(user_id, entries)
        return DailyResult(
            table,
            day,
            attempt.lead if attempt else None,
            challenge.swings(table),
            own.place if own else None,
            len(entries),
            attempt.streak if attempt else 0,
            bool(attempt and attempt.shared),
        )

    async def board(self, asker: Person, span: Span) -> DailyBoard:
        today = await days.today(self._reader, asker.server_id, self._clock.now())
        if span in (Span.MONTH, Span.LAST_MONTH):
            within = today.date if span is Span.MONTH else today.date.replace(day=1) - timedelta(days=1)
            entries = await placed_in_the_month(self._reader, asker.server_id, within)
            return DailyBoard(span, today, entries, _entry_of(asker.user_id, entries))
        day = today if span is Span.TODAY else await daily.day_before(self._reader, today)
        entries = await placed_on(self._reader, day)
        if day and entries:
            self._par.want(day)
        board = DailyBoard(span, day, entries, _entry_of(asker.user_id, entries))
        if day and day.closed and entries:
            return board._replace(
                best_table=await self._table_of(day, entries[0].user_id),
                own_table=await self._table_of(day, asker.user_id),
            )
        return board

    async def streak(self, server_id: int, user_id: int) -> Streak:
        """Yesterday's streak stands for as long as today can be played."""
        today = await days.today(self._reader, server_id, self._clock.now())
        present = await daily.streak(self._reader, today, user_id)
        return Streak(present, await daily.best_streak(self._reader, server_id, user_id))

    async def _table_of(self, day: Day, user_id: int) -> int | None:
        attempt = await daily.attempt(self._reader, day.server_id, day.day, user_id)
        if attempt is None or attempt.lead is None:
            return None
        return await directory.with_origin(self._reader, day.server_id, attempt.origin)


async def placed_on(connection: Connection, day: Day | None) -> list[DailyEntry]:
    return _placed(await daily.leads(connection, day)) if day else []


async def placed_in_the_month(connection: Connection, server_id: int, day: date) -> list[DailyEntry]:
    first = day.replace(day=1).toordinal()
    last = first + monthrange(day.year, day.month)[1] - 1
    return _placed(await daily.points_between(connection, server_id, first, last))


def _placed(best_first: list[DailyScore]) -> list[DailyEntry]:
    places = places_by([score.figure for score in best_first])
    return [DailyEntry(place, *score) for place, score in zip(places, best_first, strict=True)]


def _entry_of(user_id: int | None, entries: list[DailyEntry]) -> DailyEntry | None:
    return next((entry for entry in entries if entry.user_id == user_id), None)
