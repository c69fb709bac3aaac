"""Alpha-beta over whole rounds, in a few imagined deals with every card face up."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

from games.conquest.rules.armies import COLOURS
from games.conquest.rules.game import MOST_TIES, Move, View, deck_size, mover
from games.conquest.rules.powers import Points, Ranks, strike
from games.core.chance import Chance
from games.core.game import Seat
from games.core.strategy import Budget, OutOfBudget

DEALS = 8
DEALS_GLANCED_AT = 64
MOST_BATTLES = 40
WON, DRAWN, LOST = 1.0, 0.0, -1.0
# A chain one point higher counts for so many times as much.
MIGHT_OF_A_POINT = 1.4


def gain_by_attacking(view: View, chance: Chance, budget: Budget) -> float:
    """How much better the mover stands after attacking than after holding, as far as the budget sees."""
    worths = foreseen(view, chance, budget)
    return worths[Move.ATTACK] - worths[Move.HOLD] if Move.HOLD in worths else 0.0


def foreseen(view: View, chance: Chance, budget: Budget) -> dict[Move, float]:
    """What each legal move is worth to the mover. It is empty if the budget does not cover one battle."""
    opener, sign = view.round % 2, -1 if view.holds % 2 else 1
    moves = (Move.ATTACK, Move.HOLD) if deck_size(view, mover(view)) else (Move.ATTACK,)
    deals = Counter(
        (_imagined(view, opener, chance), _imagined(view, 1 - opener, chance)) for _ in range(DEALS)
    )
    worths: dict[Move, float] = {}
    with suppress(OutOfBudget):
        for battles in range(1, MOST_BATTLES + 1):
            lookahead = _Lookahead(view.points, budget)
            totals = dict.fromkeys(moves, 0.0)
            for (ours, theirs), times in deals.items():
                for move in moves:
                    totals[move] += times * lookahead.after(
                        move, ours, theirs, view.holds, view.ties, battles
                    )
            worths = {move: sign * total / DEALS for move, total in totals.items()}
            if not lookahead.has_guessed:
                break
    return worths


def standing(view: View, chance: Chance) -> float:
    """What the armies' might alone makes the game worth to the mover."""
    seat = mover(view)
    balances = [
        _balance(_imagined(view, seat, chance), _imagined(view, 1 - seat, chance), view.points)
        for _ in range(DEALS_GLANCED_AT)
    ]
    return sum(balances) / DEALS_GLANCED_AT


def _imagined(view: View, seat: Seat, chance: Chance) -> Ranks:
    return tuple([card.rank for card in view.armies[seat].imagined(COLOURS[seat], chance).cards])


class _Lookahead:
    """`ours` is the army of the round's opener, and every result is what the game is worth to them."""

    def __init__(self, points: Points, budget: Budget) -> None:
        self._points = points
        self._spend = budget.spend
        self.has_guessed = False

    def after(self, move: Move, ours: Ranks, theirs: Ranks, holds: int, ties: int, battles: int) -> float:
        if move is Move.ATTACK:
            return self._battle(ours, theirs, holds, ties, battles, LOST, WON)
        return self._round(ours, theirs, holds + 1, ties, battles, LOST, WON)

    def _round(
        self, ours: Ranks, theirs: Ranks, holds: int, ties: int, battles: int, floor: float, ceiling: float
    ) -> float:
        """Each mover in turn may attack, so each battle on offer narrows what the round can be worth."""
        while True:
            worth = self._battle(ours, theirs, holds, ties, battles, floor, ceiling)
            we_move = holds % 2 == 0
            if holds // 2 + 1 == len(ours if we_move else theirs):
                return min(max(worth, floor), ceiling)
            if we_move:
                floor = max(floor, worth)
            else:
                ceiling = min(ceiling, worth)
            if floor >= ceiling:
                return ceiling if we_move else floor
            holds += 1

    def _battle(
        self, ours: Ranks, theirs: Ranks, holds: int, ties: int, battles: int, floor: float, ceiling: float
    ) -> float:
        if not self._spend():
            raise OutOfBudget
        our_stakes, their_stakes = (holds + 1) // 2, holds // 2
        our_value, our_chain = strike(ours[our_stakes:], self._points)
        their_value, their_chain = strike(theirs[their_stakes:], self._points)
        we_used, they_used = our_stakes + our_chain, their_stakes + their_chain
        ties = ties + 1 if our_value == their_value else 0
        if ties and we_used == len(ours) and they_used == len(theirs):
            return DRAWN
        if ties == MOST_TIES:
            return DRAWN if len(ours) == len(theirs) else WON if len(ours) > len(theirs) else LOST
        ours = ours[we_used:] + ours[:we_used] if our_value >= their_value else ours[we_used:]
        theirs = theirs[they_used:] + theirs[:they_used] if their_value >= our_value else theirs[they_used:]
        if not (ours and theirs):
            return WON if ours else LOST
        if battles > 1:
            return -self._round(theirs, ours, 0, ties, battles - 1, -ceiling, -floor)
        self.has_guessed = True
        return _balance(ours, theirs, self._points)


def _balance(ours: Ranks, theirs: Ranks, points: Points) -> float:
    our_might, their_might = _might(ours, points), _might(theirs, points)
    return (our_might - their_might) / (our_might + their_might)


@lru_cache(maxsize=4096)
def _might(army: Ranks, points: Points) -> float:
    """A chain that wins goes under the deck whole and comes round again, so the highest ones decide."""
    might, place = 0.0, 0
    while place < len(army):
        value, length = strike(army[place:] + army[:place], points)
        might += MIGHT_OF_A_POINT**value
        place += length
    return might
