"""Plays many tables at once against the real bot, in its own process, on a loopback Discord. Needs Linux.

    python -m benchmarks.load --tables 300 --seconds 60 [--seats 6] [--no-floor] [--json]
    python -m benchmarks.load --neighbours

Each table has a channel and two people, or up to six at Havoc. It gets a move every ten seconds, whether or
not the bot keeps up. A lag runs from a move's press until the move is shown: on the public table, in the next
player's hand or a finished one (`hand_lag`), and in each waiting hand that it changes (`waiting_lag`).
No public table has a live interaction token, so every frame counts against Discord's 50 requests a second.
Before that, the bot's CPU is timed in turns with a bare handler that makes the same calls: the floor.
The bot is killed at the end, and what people saw is then looked for in its database.

With --neighbours, those quiet tables share the bot with four channels of 25 tables, a flood of /table,
the replay of a very long table, people who keep pressing Hint while another plays `hard`, the largest event
that one member can make, and a midnight of 3,000 servers. Measuring lasts until all are announced.
With --event, they share it with a game night of 100 entrants that starts its first round.
"""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

from pydantic import SecretStr

from benchmarks.crowd import capacity, game_night, neighbours
from benchmarks.crowd.figures import Report
from benchmarks.crowd.process import ROOT
from benchmarks.crowd.trial import Trial
from benchmarks.databases import scratch_url
from benchmarks.loopback.server import Loopback
from benchmarks.loopback.world import Conditions

TABLES, TABLES_WITH_NEIGHBOURS = 200, 50
# A crowded channel is silent for five seconds between its edits, so less would not show that all is done.
SECONDS_OF_SILENCE = 6


async def run(arguments: argparse.Namespace, folder: Path, url: SecretStr | None = None) -> Report:
    async with Loopback(Conditions(arguments.latency / 1000)) as discord:
        trial = Trial(
            discord,
            folder,
            arguments.seconds,
            arguments.bot.resolve(),
            database_url=url,
            seconds_of_silence=SECONDS_OF_SILENCE,
        )
        if arguments.event:
            measured = await game_night.measure(trial, arguments.tables)
        elif arguments.neighbours:
            measured = await neighbours.measure(
                trial, arguments.tables, neighbours.Sizes(servers_at_midnight=arguments.midnight)
            )
        else:
            measured = await capacity.measure(
                trial, arguments.tables, arguments.seats, floor=not arguments.no_floor
            )
    return {"tables": arguments.tables, "seats": arguments.seats, "seconds": arguments.seconds, **measured}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    company = parser.add_mutually_exclusive_group()
    company.add_argument("--neighbours", action="store_true")
    company.add_argument("--event", action="store_true")
    company.add_argument(
        "--seats", type=int, choices=range(2, 7), default=2, help="above 2, every table is Havoc"
    )
    parser.add_argument(
        "--tables", type=int, metavar="N", help=f"{TABLES}, or {TABLES_WITH_NEIGHBOURS} in company"
    )
    parser.add_argument("--seconds", type=float, default=60, metavar="S", help="after the warm-up")
    parser.add_argument(
        "--midnight",
        type=int,
        default=neighbours.Sizes().servers_at_midnight,
        metavar="N",
        help="the servers whose day ends, with --neighbours",
    )
    parser.add_argument("--latency", type=float, default=50, metavar="MS", help="a round trip to Discord")
    parser.add_argument(
        "--bot",
        type=Path,
        default=ROOT,
        metavar="FOLDER",
        help="another checkout to run, with the same database version and screens as this one",
    )
    parser.add_argument("--no-floor", action="store_true", help="leaves out the timing of the floor")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL server")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if arguments.tables is None:
        arguments.tables = TABLES_WITH_NEIGHBOURS if arguments.neighbours or arguments.event else TABLES
    if not (1 <= arguments.tables <= 10_000 and 0 < arguments.seconds <= 600 and arguments.latency >= 0):
        parser.error("it takes 1 to 10,000 tables, up to 600 seconds, and a latency of 0 or more")
    if not 0 <= arguments.midnight <= 10_000:
        parser.error("a midnight takes 0 to 10,000 servers")
    if not (arguments.bot / "bot" / "__main__.py").is_file():
        parser.error(f"{arguments.bot} is not a checkout of Cardhall")
    with tempfile.TemporaryDirectory() as folder, scratch_url(arguments.postgres) as url:
        report = asyncio.run(run(arguments, Path(folder), url))
    print(json.dumps(report) if arguments.json else "\n".join(f"{k:40}{v}" for k, v in report.items()))


if __name__ == "__main__":
    main()
