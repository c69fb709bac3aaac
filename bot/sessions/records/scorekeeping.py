"""Records a finished table's results, ratings and standings, inside the transaction of its last move."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from bot.sessions.records import meetings, ratings, seasons
from bot.sessions.records.meetings import Meetings
from bot.sessions.records.periods import Period
from bot.sessions.tables.placings import left_in_the_opening, placings
from bot.storage import servers
from bot.storage.engine.database import Connection
from bot.storage.records import forgotten_seats, results, standings
from bot.storage.records.forgotten_seats import Worth
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardKey, Order, Standing
from bot.storage.servers import HouseRules
from bot.table import Result, Table, Unrated, Verdict
from games.computer.levels import Level
from games.core.game import Seat

_RATED_PERIODS = (Period.SEASON, Period.ALL)


@dataclass(frozen=True)
class _Contender:
    """A person as they stood before this table: by period and game, and whom they have met today."""

    seat: Seat
    result: Result
    left_early: bool
    standings: dict[Period, dict[str, Standing]]
    met_today: Meetings

    def bar(self, other: "_Contender") -> Unrated | None:
        """Why the other does not count as this person's rival, if they do not."""
        beaten_by_them = other.result.place < self.result.place
        if other.left_early and not beaten_by_them:
            return Unrated.EARLY_LEAVER
        return self.met_today.bar(other.seat, beaten_by_them=beaten_by_them)


async def record(connection: Connection, table: Table, now: float) -> Table:
    if table.source.terms.own_score:
        return table
    return await record_results(connection, replace(table, results=placings(table)), now)


async def record_results(connection: Connection, table: Table, now: float) -> Table:
    """For a table whose places are settled."""
    rules = await seasons.rules_now(connection, table.server_id, now)
    boards = _boards(table, rules, now)
    forgotten = await _take_forgotten(connection, table)
    contenders = [await _contender(connection, table, seat, boards, forgotten, now) for seat in table.people]
    final = list(table.results)
    for person in contenders:
        if user_id := table.players[person.seat].user_id:
            others = [other for other in contenders if other is not person]
            final[person.seat], changed = _judge(table, person, others)
            if changed:
                await standings.write(connection, user_id, _rows(person, changed, boards))
    board = seasons.board_of(table.server_id, rules.season)
    for seat in (seat for seat, result in enumerate(final) if result.rating is not None):
        if entry := await standings.entry(connection, board, Order.NET, table.players[seat].user_id or 0):
            final[seat] = replace(final[seat], net=entry.figure, board_place=entry.rank)
    if any(result.board_place for result in final):
        await standings.tell_of_a_change(connection, table.server_id)
    table = replace(table, results=tuple(final))
    await results.insert(connection, table, rules.season, now)
    return table


async def keep_worth(connection: Connection, table: Table, seat: Seat, now: float) -> None:
    """For someone about to be forgotten, so that the others gain what they would from any leaver."""
    boards = _boards(table, await servers.house_rules(connection, table.server_id), now)
    held = await _standings(connection, table, seat, boards, Worth())
    skills = {
        boards[period].period: (standing.mu, standing.sigma)
        for period in _RATED_PERIODS
        if (standing := held[period].get(table.box.id))
    }
    met = {
        other: (await meetings.today(connection, table, other, {}, now)).known[seat] for other in table.people
    }
    worth = Worth(skills=skills, day=meetings.day_of(now), meetings=met)
    await forgotten_seats.write(connection, table.id, seat, worth)


async def _take_forgotten(connection: Connection, table: Table) -> dict[Seat, Worth]:
    kept = await forgotten_seats.read(connection, table.id)
    if kept:
        await forgotten_seats.erase(connection, table.id)
    return {seat: worth for seat, worth in kept.items() if table.players[seat].user_id is None}


def _boards(table: Table, rules: HouseRules, now: float) -> dict[Period, BoardKey]:
    ladder = PEOPLE if len(table.people) > 1 else _strongest_computer(table)
    return {
        period: BoardKey(
            table.server_id, ladder, period.key(now, rules.season, ZoneInfo(rules.timezone)), table.box.id
        )
        for period in Period
    }


def _strongest_computer(table: Table) -> Level:
    return max(filter(None, (player.level_played for player in table.players)), key=list(Level).index)


async def _contender(
    connection: Connection,
    table: Table,
    seat: Seat,
    boards: dict[Period, BoardKey],
    forgotten: Mapping[Seat, Worth],
    now: float,
) -> _Contender:
    return _Contender(
        seat,
        table.results[seat],
        left_in_the_opening(table.players[seat], table.results[seat]),
        await _standings(connection, table, seat, boards, forgotten.get(seat, Worth())),
        await meetings.today(connection, table, seat, forgotten, now),
    )


async def _standings(
    connection: Connection, table: Table, seat: Seat, boards: dict[Period, BoardKey], worth: Worth
) -> dict[Period, dict[str, Standing]]:
    if user_id := table.players[seat].user_id:
        return {period: await standings.of_person(connection, boards[period], user_id) for period in Period}
    skills = {period: worth.skills.get(board.period, (None, None)) for period, board in boards.items()}
    return {period: {table.box.id: Standing(mu=mu, sigma=sigma)} for period, (mu, sigma) in skills.items()}


def _judge(
    table: Table, person: _Contender, others: list[_Contender]
) -> tuple[Result, dict[Period, Standing]]:
    """The person's result, and their new standing in this game for each period if the table counts."""
    game, result = table.box.id, person.result

    def standing(contender: _Contender, period: Period) -> Standing:
        return contender.standings[period].get(game, Standing())

    if table.restored:
        return replace(result, unrated=Unrated.RESTORED), {}
    if not table.rated:
        return replace(result, unrated=Unrated.FRIENDLY), {}
    if table.hinted:
        return replace(result, unrated=Unrated.HINTED), {}
    rivals = [other for other in others if not person.bar(other)]
    if others and not rivals:
        return replace(result, unrated=person.bar(min(others, key=lambda other: other.result.place))), {}
    counted = {period: _counted(standing(person, period), result, rivals) for period in Period}
    if not others:
        return replace(result, unrated=Unrated.ALONE), counted
    for period in _RATED_PERIODS:
        field = [(standing(rival, period), rival.result.place) for rival in rivals]
        counted[period] = ratings.rated(counted[period], result.place, field)
    season = counted[Period.SEASON]
    for period in counted.keys() - _RATED_PERIODS:
        counted[period] = counted[period]._replace(rating=season.rating, provisional=season.provisional)
    was = standing(person, Period.SEASON).rating
    was = ratings.FIRST_RATING if was is None else was
    return replace(result, rating_before=was, rating=season.rating, provisional=season.provisional), counted


def _counted(before: Standing, result: Result, rivals: list[_Contender]) -> Standing:
    return before._replace(
        games=before.games + 1,
        wins=before.wins + (result.verdict is Verdict.WIN),
        beaten=before.beaten + sum(rival.result.place > result.place for rival in rivals),
        rivals=before.rivals + len(rivals),
        lost_to=before.lost_to + sum(rival.result.place < result.place for rival in rivals),
    )


def _rows(
    person: _Contender, changed: dict[Period, Standing], boards: dict[Period, BoardKey]
) -> dict[BoardKey, Standing]:
    rows = {}
    for period, board in boards.items():
        every_game = person.standings[period] | {board.game: changed[period]}
        rows[board] = changed[period]
        rows[board._replace(game=ALL_GAMES)] = ratings.overall(every_game.values())
    return rows
