"""Judges one player's decisions from what they could see.

Every decision gets a glance. Those that look costly are studied, which names a better move. The best of
many noisy estimates always looks too good, so that move must then beat the one that was played in each
of several fresh searches. Moves and decisions that the game's coach can explain are preferred.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from games.computer.estimates import chances
from games.core.box import AnyBox
from games.core.chance import FastChance
from games.core.coach import Reason
from games.core.game import Seat
from games.core.playthrough import Played, Playthrough
from games.core.strategy import FixedWork

MOST_DECISIONS = 150
MOST_SUSPECTS = 6
MOST_MISTAKES = 3
MOST_AS_GOOD = 4
OPENING_DECISIONS = 5
# In multiples of the game's effort. The checks differ in size, since some searches draw nothing by chance.
GLANCE, STUDY, CHECKS = 1, 3, (1, 2, 3)
# Both are differences in the chance of winning.
CLEAR_COST = 0.04
SOUND_TOTAL_COST = 0.1


@dataclass(frozen=True, slots=True)
class Decision:
    """All that a review may know of a move. `step` counts the table's earlier moves, `number` the seat's."""

    step: int
    number: int
    seat: Seat
    view: Any
    legal: dict[str, Any]
    played: str
    surely_theirs: bool = True

    @classmethod
    def at(cls, position: Playthrough, move: Played, *, had_stand_in: bool = False) -> "Decision":
        """Nothing records which moves were a stand-in's, so any that `normal` would make may have been."""
        seat, strategy = move.seat, position.box.strategy
        view, legal = position.view(seat), position.legal(seat)
        doubtful = (
            had_stand_in and strategy.normal(view, list(legal.values()), FastChance(0)) == legal[move.code]
        )
        shown = position.fair_view(seat)
        return cls(len(position.moves), position.decision(seat), seat, shown, legal, move.code, not doubtful)

    def reason_for(self, box: AnyBox, better: str) -> Reason | None:
        return box.coach.why(self.view, self.legal[better], self.legal[self.played]) if box.coach else None


class Search(NamedTuple):
    """One short piece of a review's work. Searches that differ in `name` draw independently."""

    decision: Decision
    codes: tuple[str, ...]
    work: int
    name: str

    def run(self, box: AnyBox) -> dict[str, float]:
        """The chance of winning after each of the moves."""
        decision = self.decision
        chance = FastChance(f"{self.name} {decision.seat} {decision.number} {' '.join(decision.legal)}")
        moves = [decision.legal[code] for code in self.codes]
        budget = FixedWork(box.strategy.effort * self.work)
        found = chances(box, decision.seat, decision.view, moves, chance, budget)
        return dict(zip(self.codes, found, strict=True))


Searcher = Callable[[Search], Awaitable[dict[str, float]]]


@dataclass(frozen=True, slots=True)
class Mistake:
    """`chances` has every legal move's, by code."""

    step: int
    played: str
    better: str
    chances: dict[str, float]

    @property
    def cost(self) -> float:
        return self.chances[self.better] - self.chances[self.played]

    def is_mended_by(self, code: str) -> bool:
        return self.chances[self.better] - self.chances[code] < CLEAR_COST / 2


@dataclass(frozen=True, slots=True)
class Review:
    """`chances` has the chance after each decision, by step. `mistakes` are in the order of play.

    Play was `sound` if it gave little away, even in small amounts. A game has `luck` if anything in it was
    hidden or left to chance.
    """

    chances: dict[int, float]
    mistakes: tuple[Mistake, ...]
    sound: bool
    luck: bool


def steps_to_judge(moves: Sequence[Played], seat: Seat) -> list[int]:
    """All of the seat's moves, or an even spread of a very long game's."""
    steps = [step for step, move in enumerate(moves) if move.seat == seat]
    kept = min(len(steps), MOST_DECISIONS)
    return [steps[place * len(steps) // kept] for place in range(kept)]


def most_work(decisions: Sequence[Decision]) -> int:
    return GLANCE * len(decisions) + min(MOST_SUSPECTS, len(decisions)) * (STUDY + sum(CHECKS))


async def review(box: AnyBox, decisions: Sequence[Decision], search: Searcher) -> Review:
    """`search` runs each piece of the work, wherever and whenever it sees fit."""
    line, costs = {}, {}
    for decision in decisions:
        found = await search(Search(decision, tuple(decision.legal), GLANCE, "glance"))
        line[decision.step] = found[decision.played]
        if decision.surely_theirs and len(found) > 1:
            costs[decision.step] = max(found.values()) - found[decision.played]
    suspects = [each for each in decisions if costs.get(each.step, 0) >= CLEAR_COST]
    suspects.sort(key=lambda each: -costs[each.step])
    explained: list[Mistake] = []
    unexplained: list[Mistake] = []
    for suspect in suspects[:MOST_SUSPECTS]:
        if len(explained) < MOST_MISTAKES and (mistake := await _examine(box, suspect, search)):
            lacks_a_reason = box.coach and not suspect.reason_for(box, mistake.better)
            (unexplained if lacks_a_reason else explained).append(mistake)
    worst = [*explained, *unexplained][:MOST_MISTAKES]
    return Review(
        line | {mistake.step: mistake.chances[mistake.played] for mistake in worst},
        tuple(sorted(worst, key=lambda mistake: mistake.step)),
        sound=bool(costs) and not worst and sum(costs.values()) < SOUND_TOTAL_COST,
        luck=any(_has_luck(box, decision) for decision in decisions[:OPENING_DECISIONS]),
    )


async def _examine(box: AnyBox, decision: Decision, search: Searcher) -> Mistake | None:
    played = decision.played
    studied = await search(Search(decision, tuple(decision.legal), STUDY, "study"))
    best_first = sorted(studied, key=lambda code: -studied[code])
    least = max(studied[best_first[0]] - CLEAR_COST / 2, studied[played] + CLEAR_COST)
    if not (as_good := [code for code in best_first[:MOST_AS_GOOD] if studied[code] >= least]):
        return None
    better = next((code for code in as_good if decision.reason_for(box, code)), as_good[0])
    checks = []
    for work in CHECKS:
        checks.append(await search(Search(decision, (played, better), work, f"check {work}")))
        if checks[-1][better] - checks[-1][played] < CLEAR_COST:
            return None
    checked = {code: fmean(check[code] for check in checks) for code in (played, better)}
    # The other moves keep their distance from the best.
    shift = checked[better] - studied[better]
    others = {code: min(max(0.0, chance + shift), checked[better]) for code, chance in studied.items()}
    return Mistake(decision.step, played, better, others | checked)


def _has_luck(box: AnyBox, decision: Decision) -> bool:
    def outcome(chance: FastChance) -> object:
        state = box.rules.imagine(decision.view, chance)
        return box.rules.play(state, decision.seat, decision.legal[decision.played], chance)

    return outcome(FastChance(0)) != outcome(FastChance(1))
