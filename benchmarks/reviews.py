"""How long a review takes, and how many of its mistakes have a reason and stand up to ten times the work.

    python -m benchmarks.reviews [GAME ...] [--games N] [--seed SEED]

In each game, a player who is `easy` or `normal` by turns meets `normal`, and is reviewed. A mistake is then
searched afresh with ten times the work of the review's largest search. Times are the processor's.
"""

import argparse
import asyncio
import hashlib
import time
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from games.computer.levels import Level, choose
from games.computer.review import CHECKS, CLEAR_COST, Decision, Search, review, steps_to_judge
from games.core.box import AnyBox
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.registry import GAMES, find_game

TIMES_THE_WORK = 10


@dataclass
class Figures:
    """`costs` are those of the named mistakes, by the larger search."""

    reviews: list[float] = field(default_factory=list)
    searches: list[float] = field(default_factory=list)
    costs: list[float] = field(default_factory=list)
    reasons: Counter[str] = field(default_factory=Counter)

    def row(self, name: str) -> str:
        worse = sum(cost > 0 for cost in self.costs)
        clearly = sum(cost >= CLEAR_COST for cost in self.costs)
        kinds = ", ".join(f"{kind} {times}" for kind, times in self.reasons.most_common())
        return (
            f"| {name} | {len(self.reviews)} | {median(self.reviews):.1f} s | {max(self.reviews):.1f} s "
            f"| {max(self.searches):.2f} s | {len(self.costs)} | {worse} | {clearly} "
            f"| {self.reasons.total()} | {kinds} |"
        )


def played_decisions(box: AnyBox, seed: str, number: int) -> tuple[Playthrough, list[Decision]]:
    seat, level = number // 2 % 2, (Level.EASY, Level.NORMAL)[number % 2]
    chance = FastChance(f"{seed}:{number}")
    play = Playthrough.deal(box, box.options(), 2, hashlib.sha256(f"{seed}:{number}".encode()).digest())
    positions = []
    while play.to_move:
        mover = play.to_move[0]
        moves = list(play.legal(mover).values())
        move = choose(box, level if mover == seat else Level.NORMAL, mover, play.view(mover), moves, chance)
        positions.append(play)
        play = play.play(mover, box.rules.code(move))
    return play, [Decision.at(positions[step], play.moves[step]) for step in steps_to_judge(play.moves, seat)]


async def measure(box: AnyBox, games: int, seed: str) -> Figures:
    figures = Figures()

    async def timed(search: Search) -> dict[str, float]:
        began = time.process_time()
        found = search.run(box)
        figures.searches.append(time.process_time() - began)
        return found

    for number in range(games):
        decisions = {each.step: each for each in played_decisions(box, seed, number)[1]}
        began = time.process_time()
        judged = await review(box, list(decisions.values()), timed)
        figures.reviews.append(time.process_time() - began)
        for mistake in judged.mistakes:
            if reason := decisions[mistake.step].reason_for(box, mistake.better):
                figures.reasons[reason.kind] += 1
            pair, work = (mistake.played, mistake.better), TIMES_THE_WORK * max(CHECKS)
            found = Search(decisions[mistake.step], pair, work, "benchmark").run(box)
            figures.costs.append(found[mistake.better] - found[mistake.played])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("boxes", metavar="GAME", nargs="*", type=find_game)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", default="final")
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be at least 1")
    print(
        "| Game | Reviews | Median | Slowest | Longest search | Mistakes | Still worse | Still clearly |",
        end="",
    )
    print(" With a reason | Kinds |", "|---" * 10 + "|", sep="\n")
    for box in asked.boxes or GAMES.values():
        print(asyncio.run(measure(box, asked.games, asked.seed)).row(box.name), flush=True)


if __name__ == "__main__":
    main()
