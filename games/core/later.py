"""A field of a dataclass that may be worked out only when it is first read."""

from collections.abc import Callable
from typing import Generic, TypeVar

from games.core.language import in_this_language

T = TypeVar("T")


class Later(Generic[T]):
    """Takes its value, or a function that gives it. That runs once, in the language in which it was given."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: T | Callable[[], T]) -> None:
        instance.__dict__[self._name] = in_this_language(value) if callable(value) else value

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            # This tells `dataclass` that the field has no default.
            raise AttributeError(self._name)
        if callable(value := instance.__dict__[self._name]):
            value = instance.__dict__[self._name] = value()
        found: T = value
        return found
