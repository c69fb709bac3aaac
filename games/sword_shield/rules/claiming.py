"""The first phase, in which cards are traded into the grid to claim domains."""

from typing import NamedTuple

from games.core.game import Seat
from games.sword_shield.rules.board import CELLS, DOMAINS_AT, Board, Cell
from games.sword_shield.rules.cards import STRIKES, SWAPS, Card, value
from games.sword_shield.rules.moves import PASS, GridAction, GridMove, Trade
from games.sword_shield.rules.rings import judged

MOST_EXCHANGES = 12

Hand = tuple[Card, Card]


class Claiming(NamedTuple):
    """`exchanges` counts those of this turn, and `passes` those in a row."""

    board: Board
    hands: tuple[Hand, Hand]
    turns_left: int
    mover: Seat = 0
    exchanges: int = 0
    passes: int = 0

    @property
    def over(self) -> bool:
        return not self.turns_left or self.passes == 2 or None not in self.board.orbs

    @property
    def playable(self) -> tuple[Card, ...]:
        """The mover's cards, of which two that are equal count as one."""
        first, second = hand = self.hands[self.mover]
        return (first,) if first == second else hand

    def moves(self) -> list[GridMove]:
        return [*self.endings(), *self._exchanges()]

    def endings(self) -> list[GridMove]:
        """The strikes and swaps, or else the pass."""
        return [*self._strikes(), *self.swaps()] or [PASS]

    def swaps(self) -> list[Trade]:
        cells = self.board.cells
        held = self.board.cells_held(0) | self.board.cells_held(1)
        return [
            Trade(GridAction.SWAP, card, cell)
            for card in self.playable
            for cell in CELLS
            if cell not in held and cells[cell] in SWAPS[card]
        ]

    def after(self, move: GridMove) -> "Claiming":
        board, hands, turns_left, mover, exchanges, passes = self
        if not isinstance(move, Trade):
            return Claiming(board, hands, turns_left - 1, 1 - mover, 0, passes + 1)
        action, card, cell = move
        first, second = hands[mover]
        kept, taken = second if card == first else first, board.cells[cell]
        hand = (kept, taken) if kept < taken else (taken, kept)
        hands = (hands[0], hand) if mover else (hand, hands[1])
        changed = board.with_card(card, cell, mover, claiming=action is GridAction.STRIKE)
        if action is GridAction.EXCHANGE and changed.orbs.count(None) == board.orbs.count(None):
            return Claiming(changed, hands, turns_left, mover, exchanges + 1, passes)
        return Claiming(changed, hands, turns_left - 1, 1 - mover)

    def _strikes(self) -> list[Trade]:
        return [
            Trade(GridAction.STRIKE, card, cell)
            for card in self.playable
            for cell, lying in enumerate(self.board.cells)
            if lying in STRIKES[card] and self._wins_ground(card, cell)
        ]

    def _wins_ground(self, card: Card, cell: Cell) -> bool:
        """Whether a strike would change any domain that is not the striker's own."""
        cells, rings, orbs = self.board
        rise = value(card) - value(cells[cell])
        for domain, place in DOMAINS_AT[cell]:
            orb = orbs[domain]
            is_own = orb and orb.seat == self.mover
            if not is_own and judged(orb, rings[domain] + rise * place, self.mover) != orb:
                return True
        return False

    def _exchanges(self) -> list[Trade]:
        if self.exchanges == MOST_EXCHANGES:
            return []
        board = self.board
        ours_alone = sorted(board.cells_held(self.mover) - board.cells_held(1 - self.mover))
        return [
            Trade(GridAction.EXCHANGE, card, cell)
            for card in self.playable
            for cell in ours_alone
            if board.cells[cell] != card
        ]
