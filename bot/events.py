"""An event and its entrants, as immutable values. Its times are wall time unless they say otherwise."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.table import TurnClock
from games.core.box import AnyBox
from games.core.options import GameOptions, Value
from games.registry import find_game

MOST_ENTRANTS = 200
MOST_COMPUTERS = 12
LONGEST_NAME = 60


class Pace(StrEnum):
    LIVE = "live"
    SLOW = "slow"


class Phase(StrEnum):
    OPEN = "open"
    CHECK_IN = "check-in"
    ROUND = "round"
    BREAK = "break"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Cause(StrEnum):
    """Why an event was called off, or finished before its last round."""

    TOO_FEW = "too-few"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"
    DOWNTIME = "downtime"
    NEVER_STARTED = "never-started"
    CHANNEL_GONE = "channel-gone"
    RESTORED = "restored"


class Presence(StrEnum):
    IN = "in"
    WITHDRAWN = "withdrawn"
    ABSENT = "absent"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person has a user id, unless they asked to be forgotten. `place` and `points` are set at the end.

    A regular comes `every_week`, and has stayed away for the last `missed_weeks`.
    """

    number: int
    user_id: int | None = None
    name: str = ""
    computer: bool = False
    presence: Presence = Presence.IN
    seen_at: float = 0
    place: int | None = None
    points: float | None = None
    every_week: bool = False
    missed_weeks: int = 0


class Round(NamedTuple):
    """Each table is its entrants' numbers, in order of seats."""

    tables: tuple[tuple[int, ...], ...]
    bye: int | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """A weekly event keeps the local time of `weekly_from`, and counts the weeks for which nobody came.

    Each week must pass the house rules again, for its `channels` and unless it is `by_an_admin`. Older plans
    stored neither, and so go on.
    """

    game: str
    options: dict[str, Value] = field(default_factory=dict)
    clock: TurnClock = TurnClock.NORMAL
    pace: Pace = Pace.LIVE
    rounds: int = 3
    weekly_from: float | None = None
    this_week: float | None = None
    quiet_weeks: int = 0
    channels: tuple[int, ...] = ()
    by_an_admin: bool = True
    role_id: int | None = None


@dataclass(frozen=True, slots=True)
class Progress:
    """`since` is when the present phase began, and `until` when it ends if nothing else happens.

    Whoever was last seen before `fresh_from` must check in. A `prompt` check-in ends as soon as all have.
    `until_uptime` is `until` in uptime, and `threads` has a thread for each position that got one.
    Until the end, `barred` has a hash for each person who was removed, which being forgotten does not undo.
    """

    since: float
    until: float
    starts_at: float | None = None
    fresh_from: float = 0
    prompt: bool = False
    until_uptime: float = 0
    rounds: tuple[Round, ...] = ()
    threads: dict[int, int] = field(default_factory=dict)
    cause: Cause | None = None
    repeats: bool = False
    barred: tuple[str, ...] = ()
    edited_at: float = 0


@dataclass(frozen=True, slots=True)
class Event:
    """A weekly event's `series` is the id of its first night, unless it is that night."""

    id: int
    server_id: int
    channel_id: int
    organiser_id: int | None
    organiser_name: str
    name: str
    plan: Plan
    progress: Progress
    phase: Phase = Phase.OPEN
    entrants: tuple[Entrant, ...] = ()
    revision: int = 0
    series: int | None = None

    @property
    def box(self) -> AnyBox:
        return find_game(self.plan.game)

    @property
    def options(self) -> GameOptions:
        return self.box.options.model_validate(self.plan.options)

    @property
    def live(self) -> bool:
        return self.phase not in (Phase.FINISHED, Phase.CALLED_OFF)

    @property
    def started(self) -> bool:
        return bool(self.progress.rounds)

    @property
    def entered(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.presence is Presence.IN)

    @property
    def to_check_in(self) -> tuple[Entrant, ...]:
        if self.phase is not Phase.CHECK_IN:
            return ()
        return tuple(
            each for each in self.entered if each.user_id and each.seen_at < self.progress.fresh_from
        )

    @property
    def ever_seated(self) -> set[int]:
        """The numbers of those who have been given a table or a bye."""
        rounds = self.progress.rounds
        byes = {each.bye for each in rounds if each.bye is not None}
        return byes | {number for each in rounds for table in each.tables for number in table}

    @property
    def champions(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if entrant.place == 1)

    def entrant(self, user_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user_id == user_id), None)

    def persona(self, computer: Entrant) -> int:
        """Picks its name, which it keeps at every table."""
        return sum(entrant.computer for entrant in self.entrants[: computer.number])

    def with_entrant(self, number: int, **changes: Any) -> "Event":
        """Entrants are numbered by their places in `entrants`."""
        changed = replace(self.entrants[number], **changes)
        return replace(self, entrants=(*self.entrants[:number], changed, *self.entrants[number + 1 :]))

    def with_progress(self, **changes: Any) -> "Event":
        return replace(self, progress=replace(self.progress, **changes))

    def in_phase(self, phase: Phase, now: float, until: float = 0, **changes: Any) -> "Event":
        return replace(self, phase=phase).with_progress(since=now, until=until, **changes)


class SeatRecord(NamedTuple):
    """`place` is set once the table has a result. Someone who is `gone` left it, or was not playing."""

    place: int | None
    forfeited: bool
    gone: bool
    left: bool = False


class EventTable(NamedTuple):
    id: int
    channel_id: int
    message_id: int | None
    live: bool
    seats: tuple[SeatRecord, ...]


class SeriesScore(NamedTuple):
    """A person's points over the nights of a weekly event."""

    user_id: int
    name: str
    points: float
