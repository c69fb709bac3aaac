"""Leaderboards, stats, history and replays. Every question is about one server."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

from bot.sessions import refusals
from bot.sessions.feature import Feature
from bot.sessions.records import scorekeeping
from bot.sessions.records.export import Export, export, export_dailies, export_events
from bot.sessions.records.periods import Period
from bot.sessions.records.ratings import FIRST_RATING
from bot.sessions.records.stats import GameStats, add_up
from bot.storage import events, servers
from bot.storage.engine.database import Connection
from bot.storage.records import results, standings, unlisted
from bot.storage.records.results import HeadToHead, PastTable
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardEntry, BoardKey, Order, Standing
from bot.table import FORGOTTEN, Person, Result, Status, Table
from games.core.playthrough import Playthrough

BOARD_PAGE = 10
HISTORY_PAGE = 5
MEDALLISTS = 3


class Paging(NamedTuple):
    """Pages count from 0."""

    page: int
    pages: int

    @classmethod
    def nearest(cls, page: int, items: int, per_page: int) -> "Paging":
        pages = max(1, -(-items // per_page))
        return cls(min(max(page, 0), pages - 1), pages)


@dataclass(frozen=True, slots=True)
class BoardQuery:
    """A season of 0 is the present one. A computer's ladder is always by wins."""

    game: str = ALL_GAMES
    ladder: str = PEOPLE
    by_rating: bool = True
    period: Period = Period.SEASON
    season: int = 0
    page: int = 0
    by_share: bool = False

    @property
    def order(self) -> Order:
        return Order.of(self.by_rating, self.by_share) if self.ladder == PEOPLE else Order.WINS


class Gap(NamedTuple):
    """How far it is to the next place, and who holds it."""

    name: str
    size: int


class Leaderboard(NamedTuple):
    """All from `own` on is about the asker. The last two say why they are not on the board."""

    query: BoardQuery
    present_season: int
    paging: Paging
    entries: list[BoardEntry]
    own: BoardEntry | None
    gap: Gap | None = None
    unlisted: bool = False
    last_result: Result | None = None


def has_medal(entry: BoardEntry, order: Order) -> bool:
    """Being one of the few who have played enough is no merit, so a medal also takes an even record."""
    standing = entry.standing
    if entry.rank > MEDALLISTS or entry.games_to_go:
        return False
    if order is Order.WINS:
        return standing.wins > 0
    return standing.beaten > 0 and entry.figure >= (50 if order is Order.SHARE else FIRST_RATING)


class Stats(NamedTuple):
    games: dict[str, GameStats]
    this_season: dict[str, Standing]
    head_to_head: HeadToHead | None
    season: int = 1
    all_time: Mapping[str, Standing] = MappingProxyType({})
    titles: int = 0


class History(NamedTuple):
    paging: Paging
    tables: list[PastTable]


class Records(Feature):
    async def table_finished(self, connection: Connection, table: Table, now: float) -> Table:
        return await scorekeeping.record(connection, table, now)

    async def erase_person(self, connection: Connection, user_id: int) -> None:
        for part in (standings, unlisted, results):
            await part.forget(connection, user_id)

    async def leaderboard(self, asker: Person, query: BoardQuery) -> Leaderboard:
        present = await self._season(asker)
        if not 0 <= query.season <= present:
            raise refusals.NoSuchSeason(present)
        order = query.order
        query = replace(
            query,
            season=query.season or present,
            by_rating=order is Order.RATING,
            by_share=order is Order.SHARE,
        )
        board = BoardKey(
            asker.server_id, query.ladder, query.period.key(self._clock.now(), query.season), query.game
        )
        paging = Paging.nearest(query.page, await standings.size(self._reader, board), BOARD_PAGE)
        skip = paging.page * BOARD_PAGE
        entries = await standings.page(self._reader, board, query.by_rating, skip, BOARD_PAGE, query.by_share)
        own = await standings.entry(self._reader, board, query.by_rating, asker.user_id, query.by_share)
        shown = Leaderboard(query, present, paging, entries, own)
        if own is None:
            return shown._replace(
                unlisted=await unlisted.holds(self._reader, asker.server_id, asker.user_id),
                last_result=await results.latest(self._reader, asker.server_id, asker.user_id),
            )
        if not own.games_to_go and (
            above := await standings.next_above(self._reader, board, order, own.figure)
        ):
            name, figure = above
            return shown._replace(gap=Gap(name, figure - own.figure))
        return shown

    async def stats(self, asker: Person, user_id: int) -> Stats:
        """The head-to-head is from the asker's side."""
        server_id, own, season = asker.server_id, user_id == asker.user_id, await self._season(asker)

        async def standings_in(period: Period) -> dict[str, Standing]:
            board = BoardKey(server_id, PEOPLE, period.key(self._clock.now(), season), ALL_GAMES)
            return await standings.of_person(self._reader, board, user_id)

        return Stats(
            add_up(await results.career(self._reader, server_id, user_id)),
            await standings_in(Period.SEASON),
            None if own else await results.head_to_head(self._reader, server_id, asker.user_id, user_id),
            season,
            await standings_in(Period.ALL),
            await events.titles(self._reader, server_id, user_id),
        )

    async def history(self, server_id: int, user_id: int, page: int) -> History:
        paging = Paging.nearest(page, await results.count_of(self._reader, server_id, user_id), HISTORY_PAGE)
        skip = paging.page * HISTORY_PAGE
        return History(paging, await results.history(self._reader, server_id, user_id, skip, HISTORY_PAGE))

    async def person(self, server_id: int, user_id: int) -> Person:
        return Person(
            server_id, user_id, await servers.name_of(self._reader, server_id, user_id) or FORGOTTEN
        )

    async def finished_table(
        self, table_id: int, server_id: int, asker_id: int | None = None, *, seed: bool = False
    ) -> Table:
        """For showing its hidden cards to the asker, or with `seed`, for handing over the seed itself."""
        table = await self._tables.get(table_id, server_id)
        if table.status is not Status.FINISHED:
            raise refusals.NotFinished
        for feature in self._core.features:
            await feature.check_may_reveal(table, asker_id, seed=seed)
        return table

    async def position(self, table: Table, step: int) -> Playthrough:
        return await self._tables.replays.position(table, step)

    async def export(self, server_id: int) -> Export:
        return await export(self._reader, server_id)

    async def export_events(self, server_id: int) -> Export:
        return await export_events(self._reader, server_id)

    async def export_dailies(self, server_id: int) -> Export:
        return await export_dailies(self._reader, server_id)

    async def _season(self, asker: Person) -> int:
        return (await servers.house_rules(self._reader, asker.server_id)).season
