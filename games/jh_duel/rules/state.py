"""A game at one moment. The only secret is the order of the prize deck."""

from typing import NamedTuple

from games.core.game import Seat
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.battle import Battle, BattlePhase, Doubling
from games.jh_duel.rules.prizes import BOTH_JOKERS_SCORE, PRIZE_DECKS, Hauls, Prizes
from games.jh_duel.rules.raiders import Pair, Raiders

Scores = tuple[int, ...]


class Take(NamedTuple):
    """Names no suit, so that two equal prizes are one move."""

    rank: str
    points: int

    @property
    def code(self) -> str:
        return f"{self.rank}{self.points}"


class HitReply(NamedTuple):
    """To a lost HIT."""

    counters: bool

    @property
    def code(self) -> str:
        return "counter" if self.counters else "yield"


COUNTER, YIELD = HitReply(True), HitReply(False)

Move = Pair | Take | HitReply


class Series(NamedTuple):
    """`fought` is the log: the battles before `battle`."""

    number: int
    doubling: Doubling
    hands: tuple[Raiders, ...]
    hauls: Hauls
    counters: tuple[int, ...]
    fought: tuple[Battle, ...]
    battle: Battle

    @property
    def first_leader(self) -> Seat:
        return (self.number - 1) % 2


class State(NamedTuple):
    """`banked` has the scores of each finished series, and `previous` is the one before `series`."""

    options: DuelOptions
    banked: tuple[Scores, ...]
    previous: Series | None
    series: Series
    deck: Prizes


class View(NamedTuple):
    seat: Seat | None
    options: DuelOptions
    banked: tuple[Scores, ...]
    previous: Series | None
    series: Series

    @property
    def over(self) -> bool:
        return self.series.battle.phase is BattlePhase.OVER

    def lead_after_sweep(self, seat: Seat) -> int | None:
        """The seat's final lead if it took both Jokers now. None while another series would follow."""
        if self.series.number < self.options.series:
            return None
        banked = totals(self.banked)
        return banked[seat] + BOTH_JOKERS_SCORE[self.options.haus] - banked[1 - seat]

    def sweep_loses(self, seat: Seat) -> bool:
        """Whether both Jokers would end the game with their holder still behind."""
        return (self.lead_after_sweep(seat) or 0) < 0

    @property
    def unseen(self) -> Prizes:
        """The prizes that have yet to be turned up, in no telling order."""
        seen = {*self.series.battle.prizes}.union(*self.series.hauls)
        return tuple([prize for prize in PRIZE_DECKS[self.options.deck] if prize not in seen])


def totals(banked: tuple[Scores, ...]) -> Scores:
    return tuple(sum(scores[seat] for scores in banked) for seat in (0, 1))
