"""Ratings, by openskill.

The Bradley-Terry model scores a table pair by pair, so a pair that must not count can be left out
without changing what the other pairs are worth, up to the limit on a table's weight.
"""

import math
from collections.abc import Iterable, Sequence

from openskill.models import BradleyTerryFull

from bot.storage.records.standings import Standing

PROVISIONAL_GAMES = 10
FIRST_RATING = 1000
POINTS_PER_MU = 20
MOST_DUELS_A_TABLE = 2

_MODEL = BradleyTerryFull()


def rated(ours: Standing, place: int, rivals: Sequence[tuple[Standing, int]]) -> Standing:
    """Our skill after a table, against rivals with their standings and places. `games` counts it already."""
    field = [(ours, place), *rivals]
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing, _ in field]
    mu, variance = teams[0][0].mu, teams[0][0].sigma ** 2
    ((skill,), *_) = _MODEL.rate(teams, ranks=[place for _, place in field])
    # One deal's luck decides every pair at a table, so five rivals tell less than five duels would.
    weight = MOST_DUELS_A_TABLE / max(len(rivals), MOST_DUELS_A_TABLE)
    mu += weight * (skill.mu - mu)
    variance += weight * (skill.sigma**2 - variance)
    # Only mu is shown: a figure that allowed for sigma could rise after a loss.
    rating = round(FIRST_RATING + POINTS_PER_MU * (mu - _MODEL.mu))
    return ours._replace(
        mu=mu, sigma=math.sqrt(variance), rating=rating, provisional=ours.games < PROVISIONAL_GAMES
    )


def overall(standings: Iterable[Standing]) -> Standing:
    """Over all games: the mean rating, weighted by games, which is provisional until one game's is not."""
    standings = list(standings)
    games, wins = sum(each.games for each in standings), sum(each.wins for each in standings)
    weighted = [each.rating * each.games for each in standings if each.rating is not None]
    rating = round(sum(weighted) / games) if weighted else None
    return Standing(
        games,
        wins,
        rating=rating,
        provisional=all(each.provisional for each in standings),
        beaten=sum(each.beaten for each in standings),
        rivals=sum(each.rivals for each in standings),
        lost_to=sum(each.lost_to for each in standings),
    )
