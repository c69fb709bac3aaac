"""An estimate, between rounds, of seat 0's chance to win the game."""

from functools import lru_cache
from math import comb, sqrt, tanh
from typing import NamedTuple

from games.core.game import Seat
from games.jh_duel.rules.battle import ROUNDS
from games.jh_duel.rules.prizes import (
    BOTH_JOKERS_SCORE,
    FIRST_LEAD_BONUS,
    JOKER,
    PRIZE_DECKS,
    Hauls,
    held,
    margin_worth,
)
from games.jh_duel.rules.raiders import TENTHS, Raiders, strongest
from games.jh_duel.rules.state import View, totals
from games.jh_duel.strategy.joker_race import both_jokers, second_joker

# These weights are fitted to self-play with the default options.
# What each advantage adds to the share of the prizes to come, over one round:
PIP = 0.15
COUNTER = 0.35
ANSWERING = 0.43
# In pips. High cards win sums and low ones lose them cheaply, so both are worth more than their rank.
FAR_FROM_SIX = 0.07
# In pips: what the other player must overspend to keep the second Joker from the holder of the first.
HOLDING_A_JOKER = 7.5
# How far the Joker race is trusted: its winner must go without those cards until the Jokers come.
SECOND_JOKER_TRUST = 0.96
BOTH_JOKERS_TRUST = 0.7

# In points: roughly the standard deviation of a whole series' margin.
SERIES_SPREAD = 150
# Keeps the computer playing for points when the game is as good as won or lost.
POINT_FOR_ITS_OWN_SAKE = 1e-5


class Crew(NamedTuple):
    """A hand's worth in pips, and its best two pairs."""

    pips: float
    best: Raiders


class Balance(NamedTuple):
    """Seat 0's expected margin if each prize to come were tossed for, and what is still at stake."""

    rounds: int
    margin: float
    spread: float
    stake: float
    jokers: tuple[int, ...]


@lru_cache(maxsize=16384)
def crew_of(hand: Raiders) -> Crew:
    """Pairs that would count double earn nothing here: a credit for them makes the search hoard them."""
    ranks = [card.rank for card in hand]
    pips = sum(card.value for card in hand) / TENTHS + FAR_FROM_SIX * sum((rank - 6) ** 2 for rank in ranks)
    return Crew(pips, strongest(hand, 2))


class Outlook:
    def __init__(self, view: View) -> None:
        options, banked = view.options, totals(view.banked)
        self._worths = {
            prize: margin_worth(prize, options.haus)
            for prize in PRIZE_DECKS[options.deck]
            if prize.rank != JOKER
        }
        lead = banked[0] - banked[1]
        self._head_start = lead + (-FIRST_LEAD_BONUS if view.series.first_leader else FIRST_LEAD_BONUS)
        self._later_variance = (options.series - view.series.number) * SERIES_SPREAD**2
        sweep = BOTH_JOKERS_SCORE[options.haus]
        self.swept_by = [_chance(lead + won, sqrt(self._later_variance)) for won in (sweep, -sweep)]

    def ledger(self, hauls: Hauls) -> Balance:
        """Leaves the Jokers' points out: a series that runs its length gives one to each player."""
        jokers = (held(hauls[0], JOKER), held(hauls[1], JOKER))
        rounds = 0 if 2 in jokers else ROUNDS - (len(hauls[0]) + len(hauls[1])) // 2
        left = self._worths.copy()
        won = [sum([left.pop(prize, 0) for prize in haul]) for haul in hauls]
        variance = self._later_variance + sum([worth * worth for worth in left.values()])
        return Balance(rounds, self._head_start + won[0] - won[1], sqrt(variance), sum(left.values()), jokers)

    def worth(
        self, ledger: Balance, crew_0: Crew, crew_1: Crew, counters: tuple[int, ...], leader: Seat
    ) -> float:
        rounds, margin, spread, stake, jokers = ledger
        if not rounds:
            return self.swept_by[jokers.index(2)] if 2 in jokers else _chance(margin, spread)
        (pips_0, best_0), (pips_1, best_1) = crew_0, crew_1
        uses = _COUNTER_USES[rounds]
        edge = PIP * (pips_0 - pips_1 + HOLDING_A_JOKER * (jokers[0] - jokers[1]))
        edge += COUNTER * (uses[counters[0]] - uses[counters[1]])
        if rounds > 1:
            edge += ANSWERING if leader else -ANSWERING
        on_points = _chance(margin + stake * tanh(edge / rounds), spread)
        if jokers == (1, 1):
            return on_points
        if jokers[0]:
            sweep = SECOND_JOKER_TRUST * second_joker(best_0, best_1)
        elif jokers[1]:
            sweep = -SECOND_JOKER_TRUST * second_joker(best_1, best_0)
        else:
            sweep = BOTH_JOKERS_TRUST * (both_jokers(best_0, best_1) - both_jokers(best_1, best_0)) / 2
        # Nobody is made to take the second Joker, and over several series playing on can be worth more.
        if sweep > 0:
            return on_points + sweep * max(0.0, self.swept_by[0] - on_points)
        return on_points + sweep * max(0.0, on_points - self.swept_by[1])


def _chance(margin: float, spread: float) -> float:
    ahead = tanh(margin / spread) if spread else (margin > 0) - (margin < 0)
    return (1 + ahead) / 2 + POINT_FOR_ITS_OWN_SAKE * margin


# By rounds and then counters left: how many will find a use, if half of all HITs are lost.
_COUNTER_USES = [
    [sum(comb(rounds, lost) * min(lost, left) for lost in range(rounds + 1)) / 2**rounds for left in range(4)]
    for rounds in range(ROUNDS + 1)
]
