"""The `cardhall` command."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from games.core.errors import Refusal


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    """Looks the version up only when asked, which spares every other command the time."""

    def __call__(self, parser: argparse.ArgumentParser, *given: object, **named: object) -> NoReturn:
        from importlib import metadata

        try:
            print(f"cardhall {metadata.version('cardhall')}")
        except metadata.PackageNotFoundError:
            parser.exit(1, "cardhall: This copy is not installed, so it has no version.\n")
        parser.exit()


def _number(kind: Callable[[str], float], lowest: int, highest: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if lowest <= (number := kind(text)) <= highest:
                return number
        wanted = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text!r} is not {wanted} from {lowest:,} to {highest:,}")

    return read


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardhall",
        description="Card games for Discord. With no command: run if there is a token, else playground.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    commands.add_parser("run", help="connect to Discord")

    playground = commands.add_parser("playground", help="play in a browser, on a simulated Discord")
    playground.add_argument("--port", type=_number(int, 0, 65535), metavar="N", help="default: any free port")
    playground.add_argument("--no-browser", action="store_true", help="only print the address")

    simulate = commands.add_parser("simulate", help="play computers against each other")
    simulate.add_argument("game", metavar="GAME")
    simulate.add_argument("--players", default="random,normal", help="a level for each seat, with commas")
    simulate.add_argument("--games", type=_number(int, 1, 10**12), default=1000, metavar="N")
    simulate.add_argument("--seed", metavar="S", help="the same seed gives the same games")
    simulate.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    simulate.add_argument("--rotate", action="store_true", help="move the players one seat on for each game")
    simulate.add_argument(
        "--effort", type=_number(float, 0, 10**6), default=1, help="multiplies the work of a search"
    )
    simulate.add_argument(
        "--jobs", type=_number(int, 1, 10**4), metavar="N", help="processes (default and most: one a core)"
    )
    simulate.add_argument("--json", action="store_true")

    new = commands.add_parser("new", help="write a small game as a package, for you to make your own")
    new.add_argument("name", type=Path, metavar="NAME", help="the folder to make, which also names the game")
    check = commands.add_parser("check", help="see whether a game keeps the contract")
    check.add_argument("game", metavar="GAME")
    playtest = commands.add_parser("playtest", help="see whether a game is balanced, by self-play")
    playtest.add_argument("game", metavar="GAME")
    playtest.add_argument("--players", type=_number(int, 1, 10**3), metavar="N", help="default: the fewest")
    playtest.add_argument(
        "--games", type=_number(int, 1, 10**6), default=1000, metavar="N", help="of each variant (1000)"
    )
    playtest.add_argument("--compare", action="append", default=[], metavar="OPTION=A,B")
    playtest.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    playtest.add_argument("--seed", default="playtest", metavar="S", help="another seed gives other games")
    playtest.add_argument("--json", action="store_true")
    playtest.add_argument("--html", type=Path, metavar="FILE", help="also write a page with charts")

    commands.add_parser("replay", help="check and print a replay file").add_argument(
        "file", type=Path, metavar="FILE"
    )
    commands.add_parser("doctor", help="check the settings, database, token and install settings")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", metavar="FILE", help="default: beside the database")
    restore = commands.add_parser("restore", help="put a backup in the place of the database")
    restore.add_argument("file", type=Path, metavar="FILE")
    commands.add_parser("status", help="count servers, tables and games, and name the last backup")
    commands.add_parser("transfer", help="copy CARDHALL_DATABASE into the empty CARDHALL_DATABASE_URL")
    commands.add_parser("health", help="exit with 0 if the bot is serving")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Output that Windows redirects has a narrow encoding, which lacks suits and many names.
        sys.stdout.reconfigure(errors="replace")
    try:
        # Imported late, because every search worker imports this module and none of them needs discord.py.
        importlib.import_module(f"bot.cli.{arguments.command or 'default'}").main(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except Refusal as refusal:
        print(f"cardhall: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python flushes once more at exit, and must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
