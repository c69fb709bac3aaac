"""Where a table comes from, and the terms that follow from that. Code asks the terms, not the source."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

DAILY_ORIGIN = "daily "


@dataclass(frozen=True, slots=True)
class Terms:
    # Its players chose them, so an unrated table is a friendly one.
    chosen: bool = False
    hints: bool = True
    # Unless it is private, others wait for its result: even one person has a clock, and no hints.
    awaited: bool = False
    # Nobody pressed anything to be dealt in, so they may not be looking.
    dealt_unasked: bool = False
    # The computers answer at once, and always alike.
    fixed_replies: bool = False
    # Others get the same deal, so its hash is not shown.
    shared_deal: bool = False
    # The feature that dealt it keeps its score, and the usual records do not.
    own_score: bool = False


@dataclass(frozen=True, slots=True)
class LobbySource:
    terms = Terms(chosen=True)


@dataclass(frozen=True, slots=True)
class ProgramSource:
    """Dealt by an outside program, under an origin of its own."""

    terms = Terms(awaited=True)


@dataclass(frozen=True, slots=True)
class DailySource:
    """`day` is the ordinal of a date."""

    terms = Terms(hints=False, fixed_replies=True, shared_deal=True, own_score=True)
    day: int
    attempt: int

    @property
    def origin(self) -> str:
        return f"{DAILY_ORIGIN}{self.day} {self.attempt}"


class EventSlot(NamedTuple):
    """Which table of an event this is. Rounds and positions count from 1."""

    event_id: int
    round: int
    position: int

    @property
    def terms(self) -> Terms:
        return Terms(awaited=True, dealt_unasked=True)

    @property
    def origin(self) -> str:
        return f"event {self.event_id} round {self.round} table {self.position}"


Source = LobbySource | ProgramSource | DailySource | EventSlot


@lru_cache(maxsize=4096)
def source_of(origin: str | None) -> Source:
    """An origin is the key under which a source is stored."""
    if origin is None:
        return LobbySource()
    if found := re.fullmatch(rf"{DAILY_ORIGIN}(\d+) (\d+)", origin):
        return DailySource(*map(int, found.groups()))
    if found := re.fullmatch(r"event (\d+) round (\d+) table (\d+)", origin):
        return EventSlot(*map(int, found.groups()))
    return ProgramSource()
