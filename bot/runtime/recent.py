from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Holds what was put in lately, up to an age and a number, so that memory stays bounded."""

    def __init__(self, now: Callable[[], float], seconds: float, most: int) -> None:
        self._now = now
        self._seconds = seconds
        self._most = most
        self._entries: OrderedDict[Key, tuple[float, Value]] = OrderedDict()

    @property
    def size(self) -> int:
        self._drop_the_old()
        return len(self._entries)

    def get(self, key: Key) -> Value | None:
        entry = self._entries.get(key)
        return entry[1] if entry and entry[0] > self._now() else None

    def put(self, key: Key, value: Value) -> None:
        self._entries[key] = (self._now() + self._seconds, value)
        self._entries.move_to_end(key)
        self._drop_the_old()

    def drop(self, key: Key) -> None:
        self._entries.pop(key, None)

    def drop_where(self, unwanted: Callable[[Key], bool]) -> None:
        for key in list(filter(unwanted, self._entries)):
            del self._entries[key]

    def values(self) -> list[Value]:
        return [value for _, value in self._entries.values()]

    def clear(self) -> None:
        self._entries.clear()

    def _drop_the_old(self) -> None:
        now, entries = self._now(), self._entries
        while entries and (len(entries) > self._most or next(iter(entries.values()))[0] <= now):
            entries.popitem(last=False)
