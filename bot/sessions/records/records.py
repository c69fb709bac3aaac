"""Leaderboards, stats, history and replays. Every question is about one server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.sessions import refusals
from bot.sessions.feature import Feature
from bot.sessions.records import scorekeeping, seasons
from bot.sessions.records.export import Export, export, export_dailies, export_events
from bot.sessions.records.periods import Period
from bot.sessions.records.ratings import FIRST_RATING
from bot.sessions.records.stats import GameStats, add_up, winning_streak
from bot.storage import events, servers
from bot.storage.engine.database import Connection
from bot.storage.records import results, standings, titles, unlisted
from bot.storage.records.results import HeadToHead, PastTable
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardEntry, BoardKey, Order, Standing
from bot.table import FORGOTTEN, Person, Result, Status, Table
from games.computer.levels import Level
from games.core.playthrough import Playthrough

BOARD_PAGE = 10
HISTORY_PAGE = 5
MEDALLISTS = 3
TABLES_OF_FORM = 8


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
    by_net: bool = False

    @property
    def order(self) -> Order:
        asked = {Order.NET: self.by_net, Order.SHARE: self.by_share, Order.RATING: self.by_rating}
        return next((order for order in asked if asked[order] and self.ladder == PEOPLE), Order.WINS)

    def by(self, order: Order) -> "BoardQuery":
        return replace(
            self, by_net=order is Order.NET, by_share=order is Order.SHARE, by_rating=order is Order.RATING
        )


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
    season_ends_at: float | None = None


def has_medal(entry: BoardEntry, order: Order) -> bool:
    """Being one of only a few is no merit, so a medal also takes a good record."""
    least = {Order.SHARE: 50, Order.RATING: FIRST_RATING}.get(order, 1)
    return entry.placed and entry.rank <= MEDALLISTS and entry.figure >= least


class Stats(NamedTuple):
    """`place` is on this season's board of all games, among `players`. `titles` counts events won."""

    games: dict[str, GameStats]
    this_season: dict[str, Standing]
    head_to_head: HeadToHead | None
    season: int = 1
    all_time: Mapping[str, Standing] = MappingProxyType({})
    titles: int = 0
    place: BoardEntry | None = None
    players: int = 0
    form: Sequence[int] = ()
    streak: int = 0
    seasons_won: Sequence[int] = ()
    computers_beaten: Mapping[str, Level] = MappingProxyType({})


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
        rules = await servers.house_rules(self._reader, asker.server_id)
        if not 0 <= query.season <= rules.season:
            raise refusals.NoSuchSeason(rules.season)
        order = query.order
        query = replace(query.by(order), season=query.season or rules.season)
        period = query.period.key(self._clock.now(), query.season, ZoneInfo(rules.timezone))
        board = BoardKey(asker.server_id, query.ladder, period, query.game)
        paging = Paging.nearest(query.page, await standings.size(self._reader, board), BOARD_PAGE)
        entries = await standings.page(self._reader, board, order, paging.page * BOARD_PAGE, BOARD_PAGE)
        own = await standings.entry(self._reader, board, order, asker.user_id)
        shown = Leaderboard(
            query, rules.season, paging, entries, own, season_ends_at=seasons.end_of_the_season(rules)
        )
        if own is None:
            return shown._replace(
                unlisted=await unlisted.holds(self._reader, asker.server_id, asker.user_id),
                last_result=await results.latest(self._reader, asker.server_id, asker.user_id),
            )
        if own.placed and (above := await standings.next_above(self._reader, board, order, own.figure)):
            name, figure = above
            return shown._replace(gap=Gap(name, figure - own.figure))
        return shown

    async def stats(self, asker: Person, user_id: int) -> Stats:
        """The head-to-head is from the asker's side."""
        reader, server_id = self._reader, asker.server_id
        season = (await servers.house_rules(reader, server_id)).season
        board, career = seasons.board_of(server_id, season), await results.career(reader, server_id, user_id)
        ever = board._replace(period=Period.ALL.key(0, season))
        computers_beaten = {
            game: level
            for level in Level
            for game, standing in (
                await standings.of_person(reader, ever._replace(ladder=level), user_id)
            ).items()
            if standing.wins
        }
        own = user_id == asker.user_id
        return Stats(
            games=add_up(career),
            this_season=await standings.of_person(reader, board, user_id),
            head_to_head=None
            if own
            else await results.head_to_head(reader, server_id, asker.user_id, user_id),
            season=season,
            all_time=await standings.of_person(reader, ever, user_id),
            titles=await events.titles(reader, server_id, user_id),
            place=await standings.entry(reader, board, Order.NET, user_id),
            players=await standings.size(reader, board),
            form=await results.form(reader, server_id, user_id, TABLES_OF_FORM),
            streak=winning_streak(career),
            seasons_won=await titles.seasons_won(reader, server_id, user_id),
            computers_beaten=computers_beaten,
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
