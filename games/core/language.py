"""Puts what a player reads into the reader's language.

A message is one whole sentence or label, with named blanks: `_("{player} played {card}.", player=…, card=…)`.
Babel's extractor knows these four function names.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_ENGLISH = NullTranslations()
_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    token = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(token)


def cached_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function that gives translated text. No reader gets what was kept for another's."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def kept(_language: NullTranslations, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            return kept(_catalogue.get(), *args, **kwargs)  # type: ignore[arg-type]

        return cached

    return decorate


def _(message: str, /, **blanks: object) -> str:
    catalogue = _catalogue.get()
    text = message if catalogue is _ENGLISH or not message else catalogue.gettext(message)
    return text.format_map(blanks) if blanks else text


def ngettext(singular: str, plural: str, number: int, /, **blanks: object) -> str:
    """`number` picks the form, and fills the blank `{n}`."""
    return _catalogue.get().ngettext(singular, plural, number).format(n=number, **blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """For a short message that another language may need to tell from its twin."""
    return _catalogue.get().pgettext(context, message).format_map(blanks)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it through `_` where it is shown."""
    return message
