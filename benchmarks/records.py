"""Times every leaderboard, stats and history query on a database of a million results.

python -m benchmarks.records [--people N] [--tables N] [--postgres] [--json]

A tenth of the results are in one server. There, one person has played at every tenth table.
"""

import argparse
import asyncio
import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

from pydantic import SecretStr

from benchmarks.databases import Store, query, scratch_url, settings_for
from bot.runtime.clock import Clock
from bot.runtime.memory import tune_memory
from bot.sessions.manager import Sessions
from bot.sessions.records import BoardQuery, Records
from bot.sessions.records.periods import Period
from bot.storage.engine import schema
from bot.storage.records.standings import ALL_GAMES, PEOPLE, Order
from bot.table import Person
from games.registry import GAMES

TABLES = 500_000
BIG_SERVER, OTHER_SERVERS = 1, 900
REGULAR = 1
LAST_PAGE = 10**6

Query = Callable[[], Awaitable[object]]


def results(people: int, tables: int) -> Iterator[tuple[object, ...]]:
    luck, games = random.Random(0), list(GAMES)
    for table in range(1, tables + 1):
        server = BIG_SERVER if table % 10 == 0 else 2 + luck.randrange(OTHER_SERVERS)
        pair = luck.sample(range(2, people + 1 if server == BIG_SERVER else 52), 2)
        if table % 100 == 0:
            pair[luck.randrange(2)] = REGULAR
        game, ended = luck.choice(games), time.time()
        for seat, user in enumerate(pair):
            score, verdict, rating = luck.randrange(99), ("win", "loss")[seat], luck.randrange(700, 1300)
            yield table, seat, server, game, ended, user, seat + 1, score, verdict, rating


def fill(path: Path, people: int, tables: int = TABLES) -> None:
    """Everyone is on every board, which is the most that a query can have to sort."""
    schema.prepare(path).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            """INSERT INTO results (table_id, seat, server_id, game, ended_at, user_id, place, score, verdict,
                                    rating, season, leaver, rating_before, provisional)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0, 1000, 0)""",
            results(people, tables),
        )
        connection.execute("INSERT INTO servers (id) SELECT DISTINCT server_id FROM results")
        connection.execute(
            """INSERT INTO tables (id, server_id, channel_id, game, version, options, clock, stake, status,
                                   hinted, revision, touched)
               SELECT table_id, server_id, 0, game, 1, '{}', 'normal', '', 'finished', 0, 0, 0
               FROM results WHERE seat = 0"""
        )
        connection.execute("INSERT INTO people SELECT DISTINCT server_id, user_id, user_id FROM results")
        for ladder, period, game in product((PEOPLE, "hard"), Period, ("game", "''")):
            connection.execute(
                f"""INSERT INTO standings
                    SELECT server_id, ?, ?, {game}, user_id, count(*), sum(place = 1), 25, 8, max(rating),
                           count(*) < 10, sum(place = 1), count(*), sum(place = 2)
                    FROM results GROUP BY server_id, user_id, {game}""",
                (ladder, period.key(time.time(), 1)),
            )


def move_to_postgres(path: Path, url: SecretStr) -> None:
    from bot.storage.upkeep.transfer import transfer

    asyncio.run(transfer(path, url, lambda done, steps: None))
    # As the server would soon do by itself.
    query(url, "VACUUM")


def queries(records: Records) -> dict[str, list[Query]]:
    regular, other = Person(BIG_SERVER, REGULAR, ""), Person(BIG_SERVER, 2, "")
    boards = [
        BoardQuery(game, ladder, period=period, page=page).by(order)
        for game, ladder, order, period, page in product(
            (ALL_GAMES, *GAMES), (PEOPLE, "hard"), Order, Period, (0, 100, LAST_PAGE)
        )
    ]
    return {
        "leaderboard": [partial(records.leaderboard, other, board) for board in boards],
        "stats": [partial(records.stats, asker, user) for asker, user in product((regular, other), (1, 2))],
        "history": [partial(records.history, BIG_SERVER, *who) for who in product((1, 2), (0, LAST_PAGE))],
    }


async def measure(store: Store) -> dict[str, dict[str, float]]:
    sessions = await Sessions.open(settings_for(store), Clock())
    figures = {}
    try:
        for name, asked in queries(sessions.records).items():
            times, work = [], []
            for ask in asked * 3:
                began, worked = time.perf_counter(), time.process_time()
                await ask()
                times.append(round((time.perf_counter() - began) * 1000, 1))
                work.append(round((time.process_time() - worked) * 1000, 1))
            figures[name] = {
                "runs": len(times),
                "median_ms": sorted(times)[len(times) // 2],
                "worst_ms": max(times),
                "worst_cpu_ms": max(work),
            }
    finally:
        await sessions.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=5000, help="in the large server")
    parser.add_argument("--tables", type=int, default=TABLES, help="each has two results")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL server")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, scratch_url(arguments.postgres) as url:
        path = Path(folder, "records.db")
        fill(path, arguments.people, arguments.tables)
        if url:
            move_to_postgres(path, url)
        tune_memory()
        figures = asyncio.run(measure(url or path))
    lines = (
        f"{name}: {f['runs']} runs, median {f['median_ms']} ms, worst {f['worst_ms']} ms, "
        f"most processor time {f['worst_cpu_ms']} ms"
        for name, f in figures.items()
    )
    print(json.dumps(figures) if arguments.json else "\n".join(lines))


if __name__ == "__main__":
    main()
