"""Finds what to set a hinted move against, so that there is something to say for it."""

from typing import Any

from games.core.box import AnyBox
from games.core.chance import FastChance
from games.core.coach import Reason

MOST_COMPARED = 8


def contrast(box: AnyBox, view: Any, legal: dict[str, Any], hinted: str) -> tuple[Any, Reason] | None:
    """Another move, and why the hinted one is better. What the weaker computers would do is most tempting."""
    moves, strategy = list(legal.values()), box.strategy
    tempting = [level(view, moves, FastChance(0)) for level in (strategy.normal, strategy.easy)]
    for other in [move for move in (*tempting, *moves) if move != legal[hinted]][:MOST_COMPARED]:
        if box.coach and (reason := box.coach.why(view, legal[hinted], other)):
            return other, reason
    return None
