"""Whole turns on the grid, as the computer thinks of them: a few safe exchanges, then a last move."""

from collections.abc import Iterator
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from games.core.game import Seat
from games.core.strategy import Budget
from games.sword_shield.rules.cards import CARDS, value
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.moves import GridAction, GridMove, Trade
from games.sword_shield.strategy.survey import gainful_strikes, safe_exchanges

# Merits are in domains. A 0 beats every card, and a 1 only a 0.
HELD = [(0.7, 0.0, 0.2, 0.4, 0.55)[value(card)] for card in CARDS]
EXCHANGE_COST = 0.03


class Scheme(NamedTuple):
    """`opening` is its first move, and `ending` its last, which is made in the position `prepared`."""

    opening: GridMove
    prepared: Claiming
    ending: GridMove

    def result(self) -> Claiming:
        return self.prepared.after(self.ending)


def lead(claiming: Claiming, seat: Seat) -> float:
    """How far the seat is ahead, in domains and in the cards that it holds."""
    gold, blue = claiming.board.tally()
    (a, b), (c, d) = claiming.hands
    golds_lead = gold - blue + HELD[a] + HELD[b] - HELD[c] - HELD[d]
    return -golds_lead if seat else golds_lead


def plans(claiming: Claiming, exchanges: int, most: int, budget: Budget) -> list[Scheme]:
    """The most promising turns with up to so many more exchanges, best first. There is always one."""
    seat = claiming.mover
    strikes = []
    for opening, prepared in _preparations(claiming, exchanges):
        cells = prepared.board.cells
        first, second = prepared.hands[seat]
        merit = HELD[first] + HELD[second] - EXCHANGE_COST * prepared.exchanges
        strikes += [
            (merit + swing + HELD[cells[cell]] - HELD[card], opening, prepared, card, cell)
            for card, cell, swing in gainful_strikes(prepared.board, seat, prepared.playable)
        ]
        if not budget.spend(2):
            break
    if not strikes:
        endings = nlargest(most, claiming.endings(), key=lambda move: lead(claiming.after(move), seat))
        return [Scheme(move, claiming, move) for move in endings]
    best = []
    for _, opening, prepared, card, cell in nlargest(most, strikes, key=itemgetter(0)):
        strike = Trade(GridAction.STRIKE, card, cell)
        best.append(Scheme(opening or strike, prepared, strike))
    return best


def _preparations(claiming: Claiming, exchanges: int) -> Iterator[tuple[Trade | None, Claiming]]:
    """Each position that safe exchanges reach, by the shortest way, with the first exchange of that way."""
    yield None, claiming
    seen = {claiming.board.cells}
    frontier: list[tuple[Trade | None, Claiming]] = [(None, claiming)]
    for _ in range(exchanges):
        reached: list[tuple[Trade | None, Claiming]] = []
        for opening, position in frontier:
            for card, cell in safe_exchanges(position.board, position.mover, position.playable):
                exchange = Trade(GridAction.EXCHANGE, card, cell)
                prepared = position.after(exchange)
                if prepared.board.cells not in seen:
                    seen.add(prepared.board.cells)
                    reached.append((opening or exchange, prepared))
                    yield reached[-1]
        frontier = reached
