"""The search's model of a round, against the rules themselves with every fall of the dice."""

from collections import Counter
from itertools import product

import pytest

from games.core.strategy import FixedWork
from games.jh_duel.rules.battle import BattlePhase
from games.jh_duel.strategy.outlook import Outlook, crew_of
from games.jh_duel.strategy.search import move_worths
from tests.games.jh_duel.positions import RULES, legal, play, position

DIE = range(1, 7)
# A roll for each total of two dice, and the number of ways to that total.
TOTALS = Counter((sum(roll) // 2, (sum(roll) + 1) // 2) for roll in product(DIE, DIE))
HITS = {first + second: TOTALS[first] * TOTALS[second] / 36**2 for first, second in product(TOTALS, TOTALS)}
COUNTERS = dict.fromkeys(product(DIE, DIE), 1 / 36)


class PlayedOut:
    """Seat 0's chance once the real rules have finished the round, with both seats choosing their best."""

    def __init__(self, state):
        self.outlook, self.round = Outlook(RULES.view(state, 0)), state.series.battle.number
        self.known = {}

    def after(self, state, code):
        phase = state.series.battle.phase
        rolls = HITS if phase is BattlePhase.TAKE else COUNTERS if code == "counter" else {(): 1}
        return sum(odds * self.worth(play(state, code, *dice)) for dice, odds in rolls.items())

    def worth(self, state):
        _, _, hands, hauls, counters, _, battle = state.series
        if battle.number > self.round:
            return self.outlook.worth(
                self.outlook.ledger(hauls), *map(crew_of, hands), counters, battle.leader
            )
        key = hands, hauls, battle._replace(hits=())
        if key not in self.known:
            best = min if battle.mover else max
            self.known[key] = best(self.after(state, code) for code in legal(state))
        return self.known[key]


def assert_the_search_agrees_with_the_rules(state):
    seat, moves, played_out = state.series.battle.mover, legal(state), PlayedOut(state)
    seat_zeros = [played_out.after(state, code) for code in moves]
    searched = move_worths(RULES.view(state, seat), list(moves.values()), FixedWork(0))
    assert searched == pytest.approx([1 - worth if seat else worth for worth in seat_zeros])


def late_round(**changes):
    return position("AJ", ("KKQJA*", "KQQJA*"), ("10 7 7 5 3 2", "9 8 6 6 4 2"), **changes)


@pytest.mark.parametrize("counters", [(2, 1), (1, 0), (0, 0)])
@pytest.mark.parametrize(
    ("leader", "shown"), [(0, "10.5 8.4"), (0, "3.2 9.6"), (1, "9.8 7.3"), (0, "10.2 8.4"), (1, "8.4 10.2")]
)
def test_taking_a_prize_is_worth_what_the_hit_and_the_counter_bring(leader, shown, counters):
    assert_the_search_agrees_with_the_rules(play(late_round(leader=leader, counters=counters), shown))


def test_a_double_hits_twice_as_hard_in_the_search_too():
    assert_the_search_agrees_with_the_rules(play(late_round(doubles=True), "7.7 9.8"))


@pytest.mark.parametrize("dice", [(1, 1, 6, 6), (6, 6, 1, 1)])
def test_countering_and_yielding_are_worth_what_they_bring(dice):
    assert_the_search_agrees_with_the_rules(play(late_round(counters=(1, 2)), "10.5 8.4 Ace40", *dice))


@pytest.mark.parametrize("shown", ["", "9.8"])
def test_every_lead_and_answer_has_its_exact_worth_and_not_a_bound(shown):
    state = position("AJ", ("KKQJA*Q", "KQQJA*J"), ("10 7 7 2", "9 8 8 8"), counters=(1, 1), leader=1)
    assert_the_search_agrees_with_the_rules(play(state, shown))
