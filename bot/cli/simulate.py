import json
import secrets
import time
from argparse import Namespace
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Any

from tqdm import tqdm

from bot.cli.naming import named_game
from bot.runtime.workers import usable_cores, worker_pool
from games.computer.contest import Contest, Finish, Totals, interval
from games.computer.levels import Level, find_level
from games.core.options import assignments
from games.registry import find_game

# Without a search, fewer games than this are over before a pool has started.
FEWEST_GAMES_FOR_A_POOL = 500
GAMES_IN_A_BATCH = 50
BATCHES_QUEUED_A_JOB = 8

TimedFinish = tuple[Finish, float]


def main(arguments: Namespace) -> None:
    box = named_game(arguments.game)
    levels = [find_level(level) for level in arguments.players.split(",")]
    box.check_players(len(levels))
    options = box.options().changed(assignments(arguments.set))
    seed = secrets.token_hex(4) if arguments.seed is None else arguments.seed
    contest = Contest(options, levels, seed, arguments.rotate, arguments.effort)
    cores = usable_cores()
    games = _play_all(box.id, contest, arguments.games, min(arguments.jobs or cores, cores))
    summary = _summary(levels, tqdm(games, total=arguments.games, unit="game", leave=False, disable=None))
    print(json.dumps(summary) if arguments.json else _report(box.name, seed, summary))


def _play_all(game: str, contest: Contest, games: int, jobs: int) -> Iterator[TimedFinish]:
    numbers = range(games)
    searching = Level.HARD in contest.levels
    if jobs == 1 or (games < FEWEST_GAMES_FOR_A_POOL and not searching):
        yield from (_play_timed(game, contest, number) for number in numbers)
        return
    size = 1 if searching else GAMES_IN_A_BATCH
    pool = worker_pool(jobs)
    # The pool's own `map` would queue every batch before it gave the first result.
    queued: deque[Future[list[TimedFinish]]] = deque()
    try:
        for first in numbers[::size]:
            queued.append(pool.submit(_play_batch, game, contest, numbers[first : first + size]))
            if len(queued) > BATCHES_QUEUED_A_JOB * jobs:
                yield from queued.popleft().result()
        for batch in queued:
            yield from batch.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _play_batch(game: str, contest: Contest, numbers: range) -> list[TimedFinish]:
    return [_play_timed(game, contest, number) for number in numbers]


def _play_timed(game: str, contest: Contest, number: int) -> TimedFinish:
    box = find_game(game)
    started = time.process_time()
    return contest.play(box, number), time.process_time() - started


def _summary(levels: list[Level], timed: Iterable[TimedFinish]) -> dict[str, Any]:
    totals, seconds = Totals(len(levels)), 0.0
    for finish, taken in timed:
        totals.add(finish)
        seconds += taken
    return {
        "games": totals.games,
        "mean_moves": round(totals.moves / totals.games, 2),
        "moves_per_second": round(totals.moves / max(seconds, 1e-6)),
        "shared": totals.shared,
        "players": [
            {"level": level, "wins": wins, "mean_score": round(score / totals.games, 2)}
            for level, wins, score in zip(levels, totals.wins, totals.scores, strict=True)
        ],
    }


def _report(name: str, seed: str, summary: dict[str, Any]) -> str:
    decided = summary["games"] - summary["shared"]
    lines = [
        f"{name}, seed {seed}: {summary['games']:,} games, {summary['shared']:,} with first place shared",
        f"{summary['mean_moves']} moves a game, {summary['moves_per_second']:,} moves a second on each core",
        "",
        f"{'player':<10}{'wins':>7}{'of decided':>12}{'95% interval':>16}{'mean score':>12}",
    ]
    for number, player in enumerate(summary["players"], 1):
        low, high = interval(player["wins"], decided)
        rate = f"{player['wins'] / decided:.1%}" if decided else "-"
        name, span = f"{number} {player['level']}", f"{low:.1%}-{high:.1%}"
        lines.append(f"{name:<10}{player['wins']:>7}{rate:>12}{span:>16}{player['mean_score']:>12}")
    return "\n".join(lines)
