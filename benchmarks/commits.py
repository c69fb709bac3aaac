"""How many moves a second one PostgreSQL server commits for several processes.

python -m benchmarks.commits [--processes N] [--tables N] [--seconds S] [--json]

Each process plays its tables from the deal to the scored end as fast as they are stored, with the bot's own
writes, and then deals them again. The moves are worked out beforehand, and nothing is drawn or sent. The
server is a throwaway one on this machine, and waits for the disk at each commit.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from threading import Barrier
from typing import NamedTuple

from pydantic import SecretStr

from benchmarks.crowd.seeding import TABLES_IN_A_SERVER, placed, random_game
from benchmarks.databases import query
from benchmarks.postgres import throwaway_postgres
from bot.sessions.records import scorekeeping
from bot.storage.engine.database import Database, run
from bot.storage.engine.opening import open_database
from bot.storage.tables import tables
from bot.table import Table

GAMES_WORKED_OUT = 10


class Work(NamedTuple):
    moves: int
    seconds: float
    cpu_seconds: float


async def keep_playing(database: Database, positions: list[Table], until: float) -> int:
    moves, server_id = 0, positions[0].server_id
    while True:
        async with database.transaction(server_id) as connection:
            table_id = (await tables.insert(connection, positions[0], None)).id
        stored = (replace(each, id=table_id, revision=number) for number, each in enumerate(positions))
        for before, table in pairwise(stored):
            if time.monotonic() >= until:
                return moves
            if table.live:
                await database.write(tables.changes(before, table, None))
            else:
                async with database.transaction(server_id) as connection:
                    await run(connection, tables.changes(before, table, None))
                    await scorekeeping.record(connection, table, time.time())
            moves += 1


async def play(url: SecretStr, numbers: range, seconds: float, together: Barrier) -> Work:
    games = [
        [
            placed(position, 1 + number // TABLES_IN_A_SERVER, number, (2 * number + 1, 2 * number + 2))
            for position in random_game(number % GAMES_WORKED_OUT)
        ]
        for number in numbers
    ]
    database = await open_database(url)
    try:
        await asyncio.to_thread(together.wait, 120)
        began, worked = time.monotonic(), time.process_time()
        moves = await asyncio.gather(*(keep_playing(database, game, began + seconds) for game in games))
        return Work(sum(moves), time.monotonic() - began, time.process_time() - worked)
    finally:
        await database.close()


def one_process(url: SecretStr, numbers: range, seconds: float, together: Barrier) -> Work:
    return asyncio.run(play(url, numbers, seconds, together))


def cpu_seconds(pid: int) -> float:
    """Of the server and of its children, past and present. It needs Linux."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    stats = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in (pid, *children)]
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


def measure(processes: int, tables_each: int, seconds: float) -> dict[str, float]:
    with throwaway_postgres() as server, multiprocessing.Manager() as manager:
        url, together = server.new_database(), manager.Barrier(processes + 1)
        with ProcessPoolExecutor(processes) as pool:
            shares = (range(n * tables_each, (n + 1) * tables_each) for n in range(processes))
            running = [pool.submit(one_process, url, share, seconds, together) for share in shares]
            together.wait(120)
            before = cpu_seconds(server.pid)
            done = [each.result() for each in running]
        ((stored,),) = query(url, "SELECT count(*) FROM moves")
        ((ended,),) = query(url, "SELECT count(DISTINCT table_id) FROM results")
        # Its children must have ended, so that none goes while they are being counted.
        time.sleep(0.5)
        server_seconds = cpu_seconds(server.pid) - before
    moves = sum(work.moves for work in done)
    return {
        "processes": processes,
        "moves": moves,
        "moves_missing": moves - stored,
        "tables_ended": ended,
        "moves_a_second": round(moves / max(work.seconds for work in done)),
        "bot_cpu_ms_a_move": round(1000 * sum(work.cpu_seconds for work in done) / moves, 2),
        "postgres_cpu_ms_a_move": round(1000 * server_seconds / moves, 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--processes", type=int, default=2, metavar="N")
    parser.add_argument("--tables", type=int, default=20, metavar="N", help="for each process")
    parser.add_argument("--seconds", type=float, default=20, metavar="S")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if not (
        1 <= arguments.processes <= 9 and 1 <= arguments.tables <= 1000 and 1 <= arguments.seconds <= 600
    ):
        parser.error("it takes 1 to 9 processes, 1 to 1,000 tables and 1 to 600 seconds")
    report = measure(arguments.processes, arguments.tables, arguments.seconds)
    print(json.dumps(report) if arguments.json else "\n".join(f"{k:28}{v}" for k, v in report.items()))


if __name__ == "__main__":
    main()
