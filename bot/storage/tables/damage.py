"""Stored rows that do not make a table, or an event."""

from collections.abc import Iterator
from contextlib import contextmanager


class BadRows(Exception):
    """Names the part at fault, and never its value, which may be a card or a name."""


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Rules can fail in any way on values that they never made."""
    try:
        yield
    except Exception as error:
        raise BadRows(part) from error


def require(sound: bool, part: str) -> None:
    if not sound:
        raise BadRows(part)
