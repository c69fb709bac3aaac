"""How `easy` and `normal` choose. Their luck comes only from `chance`, so that a playtest repeats.

A playtest is only as good as `normal`, so make it play sensibly.
"""

from collections.abc import Sequence

from games.core.chance import Chance

from .rules import View


def easy(view: View, moves: Sequence[int], chance: Chance) -> int:
    return chance.pick(moves)


def normal(view: View, moves: Sequence[int], chance: Chance) -> int:
    """Sets its highest card aside for the best prize, and so on down, but spends no more than it must."""
    board = view.board
    meant = sorted(moves)[sorted(board.prizes_left).index(board.prizes_left[0])]
    winning = [card for card in moves if all(card > laid.card for laid in board.trick)]
    if not winning:
        return min(moves)
    is_last = len(board.trick) == len(board.scores) - 1
    return min(winning) if is_last else max(meant, min(winning))
