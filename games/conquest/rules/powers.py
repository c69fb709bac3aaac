"""What a card is worth in battle. Suits play no part, so all of this is in ranks."""

from collections.abc import Sequence

from games.core.cards import JACK

Ranks = tuple[int, ...]
# What each rank adds to a value, indexed by rank.
Points = tuple[int, ...]

# Two Queens, two Kings and two Jacks turn up eight cards between them.
LONGEST_CHAIN = 9


def points_with(queen: int, king: int) -> Points:
    return (*range(JACK), 0, queen, king)


def calls(ranks: Sequence[int]) -> list[int]:
    """For each card of the chain that the first of `ranks` starts, how many more it turns up."""
    called: list[int] = []
    face_up = 1
    for place, rank in enumerate(ranks):
        if place == face_up:
            break
        if rank < JACK:
            more = 0
        elif rank == JACK:
            more = min(2, len(ranks) - face_up)
        else:
            more = 1 if face_up < len(ranks) and min(ranks[:face_up]) >= JACK else 0
        called.append(more)
        face_up += more
    return called


def strike(ranks: Sequence[int], points: Points) -> tuple[int, int]:
    """The value of the first of `ranks` with the rest as its deck, and how many cards its chain uses."""
    if ranks[0] < JACK:
        return ranks[0], 1
    length = len(calls(ranks))
    return sum([points[rank] for rank in ranks[:length]]), length
