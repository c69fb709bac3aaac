"""Times the seating of each of ten rounds, and prints the slowest.

python -m benchmarks.seating

The times are processor time. The first two-player figure includes importing networkx.
"""

import time
from random import Random

from bot.events import Round
from bot.sessions.tables.grouping import seat_round

ROUNDS = 10
FIELDS = (200, 199, 40, 21)
GAMES = {"two players": range(2, 3), "up to six": range(2, 7)}


def slowest_round(entrants: int, players: range) -> float:
    chance = Random(entrants)
    points = dict.fromkeys(range(entrants), 0.0)
    earlier: list[Round] = []
    slowest = 0.0
    for _round in range(ROUNDS):
        ranked = sorted(points, key=points.__getitem__, reverse=True)
        began = time.process_time()
        seated = seat_round(ranked, earlier, players, last=False, seed="", points=points if earlier else None)
        slowest = max(slowest, time.process_time() - began)
        earlier.append(seated)
        for table in seated.tables:
            for place, entrant in enumerate(chance.sample(table, len(table))):
                points[entrant] += 12 * place / (len(table) - 1)
    return slowest


def main() -> None:
    for name, players in GAMES.items():
        for entrants in FIELDS:
            print(f"{name}, {entrants} entrants: {1000 * slowest_round(entrants, players):.0f} ms")


if __name__ == "__main__":
    main()
