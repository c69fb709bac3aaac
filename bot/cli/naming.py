"""Finds the game that a command names."""

import sys

from games.core.box import AnyBox
from games.core.errors import UnknownGame
from games.core.words import folded
from games.registry import SKIPPED, find_game


def named_game(typed: str) -> AnyBox:
    """Says why any package was skipped, since that may be the one that is wanted."""
    try:
        box = find_game(typed)
    except UnknownGame as unknown:
        wanted = [each for each in SKIPPED if folded(each.name) == folded(typed)]
        lines = [wanted[0].line] if wanted else [str(unknown), *(each.line for each in SKIPPED)]
        raise UnknownGame(" ".join(lines)) from None
    for skipped in SKIPPED:
        print(f"cardhall: {skipped.line}", file=sys.stderr)
    return box
