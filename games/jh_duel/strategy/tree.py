"""All the ways that one round can go, with every roll weighed by its exact odds."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from math import comb, inf
from typing import NamedTuple

from games.core.game import Seat
from games.core.strategy import Budget, OutOfBudget
from games.jh_duel.rules.battle import Doubling, sum_winner
from games.jh_duel.rules.odds import counter_chance, hit_chance
from games.jh_duel.rules.prizes import Hauls, Prizes, ends_series, with_prize
from games.jh_duel.rules.raiders import Pair, Raiders, answers_to, pairs_in, without
from games.jh_duel.strategy.outlook import Balance, Crew, Outlook, crew_of

# Worths are for seat 0, so each seat wants the most of its sign times the worth.
SIGN = (1, -1)


class Setting(NamedTuple):
    outlook: Outlook
    doubling: Doubling
    budget: Budget


class Start(NamedTuple):
    """A round before its prizes are taken. The hands hold no pair that has been shown."""

    hands: tuple[Raiders, ...]
    hauls: Hauls
    counters: tuple[int, ...]
    leader: Seat
    prizes: Prizes
    unseen: Prizes


class Side(NamedTuple):
    """A pair that is shown, and the hand that it leaves."""

    pair: Pair
    power: int
    defence: int
    hand: Raiders
    crew: Crew


Sides = tuple[Side, Side]


class Tree:
    """Looks `depth` rounds beyond its own, and then asks the outlook. `choice` is a place in the prizes."""

    def __init__(self, setting: Setting, start: Start, depth: int) -> None:
        self._setting, self._start, self._depth = setting, start, depth
        self._choices = (0,) if start.prizes[0].points == start.prizes[1].points else (0, 1)
        self._sides: dict[tuple[Seat, Pair], Side] = {}
        self._endings: dict[tuple[Seat, int, Seat], tuple[Hauls, Balance]] = {}
        self._refutation: Pair | None = None

    def side(self, seat: Seat, pair: Pair) -> Side:
        if (seat, pair) not in self._sides:
            self._sides[seat, pair] = self._side(pair, without(self._start.hands[seat], pair))
        return self._sides[seat, pair]

    def shown(self, seat: Seat, pair: Pair) -> Side:
        return self._side(pair, self._start.hands[seat])

    def _side(self, pair: Pair, hand: Raiders) -> Side:
        return Side(pair, self._setting.doubling.power(pair), pair.defence, hand, crew_of(hand))

    def before_lead(self) -> float:
        leader, best = self._start.leader, -inf
        for lead in pairs_in(self._start.hands[leader]):
            best = max(best, self.lead_worth(self.side(leader, lead), best))
        return SIGN[leader] * best

    def lead_worth(self, lead: Side, floor: float) -> float:
        """To the leader, against the best answer. It stops at any answer that holds it to `floor`."""
        leader, worst = self._start.leader, inf
        answers = answers_to(lead.pair, self._start.hands[1 - leader])
        # What refuted one lead is likely to refute the next, and so is the cheapest way to win the sum.
        likely = [answer for answer in answers if answer is self._refutation]
        winners = [answer for answer in answers if answer.beats(lead.pair)]
        for answer in dict.fromkeys((*likely, *sorted(winners)[:1], *answers)):
            worth = SIGN[leader] * self.after_answer(lead, self.side(1 - leader, answer))
            if worth < worst:
                worst, self._refutation = worth, answer
                if worst <= floor:
                    break
        return worst

    def after_answer(self, lead: Side, answer: Side) -> float:
        leader = self._start.leader
        sides = (answer, lead) if leader else (lead, answer)
        taker = sum_winner(leader, lead.pair, answer.pair)
        worths = [self.after_take(sides, taker, choice) for choice in self._choices]
        return min(worths) if taker else max(worths)

    def after_take(self, sides: Sides, taker: Seat, choice: int) -> float:
        start = self._start
        if not self._setting.budget.spend():
            raise OutOfBudget
        if ends_series(start.hauls[taker], start.prizes[choice]):
            return self._setting.outlook.swept_by[taker]
        chance = hit_chance(sides[0].power, sides[1].power, taker == 0)
        won, lost = min(self.replies(sides, taker, choice, 1)), max(self.replies(sides, taker, choice, 0))
        return chance * won + (1 - chance) * lost

    def replies(self, sides: Sides, taker: Seat, choice: int, loser: Seat) -> tuple[float, ...]:
        """The worth if the HIT's loser yields, and then if they counter, where they can."""
        counters, winner = self._start.counters, 1 - loser
        yielded = self._after_round(sides, taker, choice, winner, counters)
        if not counters[loser]:
            return (yielded,)
        spent = (counters[0], counters[1] - 1) if loser else (counters[0] - 1, counters[1])
        chance = counter_chance(sides[loser].defence, sides[winner].defence)
        turned = self._after_round(sides, taker, choice, loser, spent)
        stood = self._after_round(sides, taker, choice, winner, spent)
        return yielded, chance * turned + (1 - chance) * stood

    def _after_round(
        self, sides: Sides, taker: Seat, choice: int, winner: Seat, counters: tuple[int, ...]
    ) -> float:
        hauls, ledger = self._endings.get((taker, choice, winner)) or self._ending(taker, choice, winner)
        if not self._depth or not ledger.rounds:
            return self._setting.outlook.worth(ledger, sides[0].crew, sides[1].crew, counters, winner)
        hands, unseen = (sides[0].hand, sides[1].hand), self._start.unseen
        worth = 0.0
        for prizes, chance, rest in _draws(unseen):
            start = Start(hands, hauls, counters, winner, prizes, rest)
            worth += chance * Tree(self._setting, start, self._depth - 1).before_lead()
        return worth

    def _ending(self, taker: Seat, choice: int, winner: Seat) -> tuple[Hauls, Balance]:
        prizes = self._start.prizes
        hauls = with_prize(with_prize(self._start.hauls, taker, prizes[choice]), winner, prizes[1 - choice])
        self._endings[taker, choice, winner] = ending = (hauls, self._setting.outlook.ledger(hauls))
        return ending


@lru_cache(maxsize=256)
def _draws(unseen: Prizes) -> tuple[tuple[Prizes, float, Prizes], ...]:
    """Two prizes for each two ranks that can turn up, their chance, and the prizes that they leave."""
    by_ranks: dict[tuple[str, str], list[Prizes]] = defaultdict(list)
    for first, second in combinations(unseen, 2):
        by_ranks[first.rank, second.rank].append((first, second))
    return tuple(
        (ways[0], len(ways) / comb(len(unseen), 2), tuple(prize for prize in unseen if prize not in ways[0]))
        for ways in by_ranks.values()
    )
