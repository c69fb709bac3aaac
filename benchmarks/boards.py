"""How well each order of the leaderboard finds the strong players of a young server.

python -m benchmarks.boards [--servers N]

Six people play twenty tables in a week, and the boards are read after 4, 8 and 20. Half are duels, and half
are Havoc for three to six. Some people play up to four times as readily as others. Strengths are evenly
spaced, and a performance is strength plus normal luck, so that the best beats the worst 96 times in 100, and
each beats the next 64 times.
"""

import argparse
import asyncio
import random
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from bot.runtime.clock import DAY
from bot.sessions.records import scorekeeping
from bot.sessions.records.records import has_medal
from bot.storage.engine.database import Connection
from bot.storage.engine.opening import open_database
from bot.storage.records import standings
from bot.storage.records.standings import ALL_GAMES, PEOPLE, BoardKey, Order
from bot.table import Player, Result, Table, TurnClock, Verdict
from games.core.game import places_by
from games.registry import GAMES

FRIENDS = range(1, 7)  # Their user ids, from the weakest.
TABLES, LUCK = 20, 2
READ_AFTER = (4, 8, 20)


class Findings(NamedTuple):
    """By the number of tables: each order's rank correlation with strength, and the default's faults."""

    correlations: dict[int, dict[Order, float]]
    upside_down: dict[int, float]
    empty_medals: int


def week_of_tables(server: int) -> Iterator[Table]:
    luck = random.Random(server)
    keenness = {friend: luck.choice([1, 2, 4]) for friend in FRIENDS}
    for number in range(TABLES):
        seats = luck.choice([2, luck.randint(3, 6)])
        box = luck.choice(list(GAMES.values())) if seats == 2 else GAMES["havoc"]
        seated = sorted(FRIENDS, key=lambda friend: luck.expovariate(keenness[friend]))[:seats]
        places = places_by([luck.gauss(friend, LUCK) for friend in seated])
        results = tuple(Result(place, None, Verdict.WIN if place == 1 else Verdict.LOSS) for place in places)
        players = tuple(map(Player, seated))
        table_id = server * TABLES + number
        yield Table(table_id, server, 0, box, box.options(), TurnClock.NORMAL, players, results=results)


def correlation(merits: Sequence[float]) -> float:
    """Spearman's, with strength. Those who are level share the mean of their ranks."""
    ranks = [sum(other < merit for other in merits) + merits.count(merit) / 2 for merit in merits]
    return statistics.correlation(ranks, FRIENDS) if len(set(ranks)) > 1 else 0


async def young_server(connection: Connection, server: int) -> Findings:
    await connection.executemany(
        "INSERT INTO people VALUES (:server, :user, '')",
        [{"server": server, "user": each} for each in FRIENDS],
    )
    correlations, upside_down, empty_medals = defaultdict(dict), {}, 0
    for number, table in enumerate(week_of_tables(server), 1):
        await scorekeeping.record_results(connection, table, 7 * DAY * (number - 1) / TABLES)
        for order in Order if number in READ_AFTER else ():
            board = BoardKey(server, PEOPLE, "season 1", ALL_GAMES)
            entries = await standings.page(connection, board, order, 0, len(FRIENDS))
            ranks = {entry.user_id: entry.rank for entry in entries}
            correlations[number][order] = correlation(
                [-ranks.get(each, len(FRIENDS) + 1) for each in FRIENDS]
            )
            empty_medals += sum(has_medal(entry, order) and not entry.standing.beaten for entry in entries)
            if order is Order.NET:
                pairs = combinations((entry.standing for entry in entries), 2)
                upside_down[number] = any(above.net < 0 < below.net for above, below in pairs)
    return Findings(correlations, upside_down, empty_medals)


async def simulate(servers: int) -> Findings:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        database = await open_database(Path(folder, "boards.db"))
        try:
            # Only the results of these tables are stored.
            await database.writer.execute("PRAGMA foreign_keys = OFF")
            for server in range(servers):
                async with database.transaction() as connection:
                    found.append(await young_server(connection, server))
        finally:
            await database.close()
    return Findings(
        {
            n: {order: statistics.mean(each.correlations[n][order] for each in found) for order in Order}
            for n in READ_AFTER
        },
        {n: statistics.mean(each.upside_down[n] for each in found) for n in READ_AFTER},
        sum(each.empty_medals for each in found),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    found = asyncio.run(simulate(max(1, parser.parse_args().servers)))
    for tables, by_order in found.correlations.items():
        print(
            f"after {tables} tables:",
            ", ".join(f"{order} {figure:.3f}" for order, figure in by_order.items()),
        )
        print(f"  a losing record above a winning one on the default board: {found.upside_down[tables]:.0%}")
    print(f"medals for people who never finished above anyone: {found.empty_medals}")


if __name__ == "__main__":
    main()
