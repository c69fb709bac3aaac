"""Adds a person's results up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.storage.records.results import CareerLine
from bot.table import Unrated, Verdict

_AGAINST_COMPUTERS = (Unrated.ALONE, Unrated.HINTED)


@dataclass(slots=True)
class GameStats:
    """Record and streaks are of rated tables only, so that they cannot be farmed either.

    `seasons` has the season of each of the `ratings`.
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    best_score: int | None = None
    unrated: int = 0
    computer_games: int = 0
    computer_wins: int = 0
    ratings: list[int] = field(default_factory=list)
    seasons: list[int] = field(default_factory=list)


def winning_streak(career: Sequence[CareerLine]) -> int:
    """Of rated tables, at any game."""
    verdicts = (line.verdict for line in reversed(career) if line.rating is not None)
    return len(list(takewhile(Verdict.WIN.__eq__, verdicts)))


def add_up(career: Iterable[CareerLine]) -> dict[str, GameStats]:
    by_game: dict[str, GameStats] = defaultdict(GameStats)
    win, draw = Verdict.WIN.value, Verdict.DRAW.value
    for game, verdict, score, leaver, unrated, rating, season in career:
        stats = by_game[game]
        if score is not None and not leaver and (stats.best_score is None or score > stats.best_score):
            stats.best_score = score
        if rating is None:
            if unrated in _AGAINST_COMPUTERS:
                stats.computer_games += 1
                stats.computer_wins += verdict == win
            else:
                stats.unrated += 1
            continue
        stats.ratings.append(rating)
        stats.seasons.append(season)
        if verdict == win:
            stats.wins += 1
            stats.streak += 1
            stats.best_streak = max(stats.best_streak, stats.streak)
        elif verdict == draw:
            stats.draws += 1
            stats.streak = 0
        else:
            stats.losses += 1
            stats.streak = 0
    return dict(by_game)
