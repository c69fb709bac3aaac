"""A lesson is a few positions for two seats, which the real rules play. The learner has the first seat."""

from dataclasses import dataclass
from typing import Any

LEARNER, RIVAL = 0, 1


@dataclass(frozen=True)
class Exercise:
    """One idea, and one thing to do. Its three sentences are marked with `N_`.

    `answers` are the codes of the right moves, and `moral` is read after one. With any `offered`, the
    learner has only those moves. `normal` then makes up to `replies` moves for the rival, where it takes
    those to show what came of it. `luck` picks how any dice fall.
    """

    state: Any
    idea: str
    task: str
    answers: tuple[str, ...]
    moral: str
    offered: tuple[str, ...] = ()
    replies: int = 0
    luck: int = 0
