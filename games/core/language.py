"""Puts what a player reads into the reader's language.

A message is one whole sentence or label, with named blanks: `_("{player} played {card}.", player=…, card=…)`.
`python -m bot.catalogues` finds messages by these four function names.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, ParamSpec, TypeVar

from babel import Locale

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is what is stored, such as `pt_BR`. `locale` shapes lists, numbers and dates."""

    code: str
    locale: Locale
    catalogue: NullTranslations


ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def spoken() -> Language:
    return _spoken.get()


def speak(language: Language) -> None:
    """For the rest of this task."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_this_language(function: Callable[[], T]) -> Callable[[], T]:
    """For words that are made later, or on another thread."""
    language = _spoken.get()

    def bound() -> T:
        with speaking(language):
            return function()

    return bound


def cached_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function that gives translated text. No reader gets what was kept for another's."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def kept(_language: Language, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            return kept(_spoken.get(), *args, **kwargs)  # type: ignore[arg-type]

        return cached

    return decorate


def _(message: str, /, **blanks: object) -> str:
    language = _spoken.get()
    text = message if language is ENGLISH or not message else language.catalogue.gettext(message)
    return text.format_map(blanks) if blanks else text


def ngettext(singular: str, plural: str, number: int, /, **blanks: object) -> str:
    """`number` picks the form, and fills the blank `{n}`."""
    return _spoken.get().catalogue.ngettext(singular, plural, number).format(n=number, **blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """For a short message that another language may need to tell from its twin."""
    return _spoken.get().catalogue.pgettext(context, message).format_map(blanks)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it through `_` where it is shown."""
    return message
