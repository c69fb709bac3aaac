"""Who sits with whom, in a round of an event or from a lobby that is too large for one table."""

from collections.abc import Mapping, Sequence
from random import Random

from bot.events import Round
from bot.sessions.tables.grouping.groups import leaders_together, strangers_together
from bot.sessions.tables.grouping.history import PastRounds
from bot.sessions.tables.grouping.pairs import round_robin, swiss

__all__ = ["Round", "seat_round"]


def seat_round(
    ranked: Sequence[int],
    earlier: Sequence[Round],
    players: range,
    *,
    last: bool,
    seed: str,
    points: Mapping[int, float] | None = None,
) -> Round:
    """Seats `ranked`, who come leaders first. Without `points` their order counts for nothing."""
    if len(ranked) < 2 or len(set(ranked)) < len(ranked):
        raise ValueError("A round needs two or more entrants, each named once.")
    chance = Random(f"{seed}/{len(earlier)}")
    history = PastRounds(earlier)
    drawn = chance.sample(sorted(ranked), len(ranked))
    if max(players) > 2:
        if last and points is not None:
            met = Round(leaders_together(ranked, players))
        else:
            met = Round(strangers_together(drawn, history, chance, players))
    elif points is None:
        met = round_robin(drawn, earlier, history) or swiss(drawn, {}, history)
    else:
        met = swiss(ranked, points, history)
    return Round(tuple(history.fairest_order(table, chance) for table in met.tables), met.bye)
