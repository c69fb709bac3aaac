from collections.abc import Sequence

from games.core.chance import Chance
from games.core.strategy import Strategy
from games.havoc.rules.game import Move, State, View
from games.havoc.rules.scoring import honours, with_lost
from games.havoc.strategy.playout import playout, winning_chance


def easy(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Counts cards but not ranks, and sometimes does not look at all."""
    if chance.below(3) == 0:
        return chance.pick(moves)
    return min(moves, key=lambda move: len(view.lost_by(move)))


def normal(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Loses the least honour now, and keeps its high cards for when the line is long."""
    seat = view.seat
    assert seat is not None

    def worth(move: Move) -> float:
        lost = view.lost_by(move)
        honour = honours(with_lost(view.losses, seat, lost))[seat]
        return honour - len(lost) - (move[0].rank / 4 if view.marching else 0)

    return max(moves, key=worth)


STRATEGY: Strategy[State, View, Move] = Strategy(
    easy, normal, effort=700, playout=playout, winning_chance=winning_chance
)
