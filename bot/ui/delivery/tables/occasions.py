"""The occasions for a ping. The last is stored, so that none rings again after a restart."""

from enum import Enum
from typing import NamedTuple

from bot.runtime.clock import DAY
from bot.sessions.lobbies.readiness import joined_since_the_host_pressed
from bot.table import Closure, Status, Table

SECONDS_BETWEEN_CALLS_TO_A_HOST = 30 * 60


class PingReason(Enum):
    """Each value is the first of the numbers under which that reason is stored, counting away from 0."""

    WARNING = 1_000_000
    TURN = 0
    OPENING = -1
    INVITATION = -2
    REFUSAL = -3
    READY_CHECK = -4
    RESULT = -1_000_000
    COMPANY = -1_000_001


class Occasion(NamedTuple):
    """`which` tells apart turns, ready checks, and the half hours in which a host gets a first guest."""

    reason: PingReason
    which: int = 0

    @property
    def stored(self) -> int:
        return self.reason.value + (self.which if self.reason.value >= 0 else -self.which)

    @classmethod
    def from_stored(cls, number: int) -> "Occasion":
        passed = [each for each in PingReason if 0 <= each.value <= number or number <= each.value < 0]
        reason = max(passed, key=lambda each: abs(each.value))
        return cls(reason, abs(number - reason.value))


def is_slow(table: Table) -> bool:
    return table.clock.seconds >= DAY


def occasion(table: Table) -> Occasion | None:
    """As far as the table alone shows it. Only the time can tell that a warning is due."""
    if table.status is Status.FINISHED:
        return Occasion(PingReason.RESULT) if is_slow(table) else None
    if not table.live:
        return Occasion(PingReason.REFUSAL) if table.closure is Closure.DECLINED else None
    if table.asked:
        return Occasion(PingReason.READY_CHECK, table.ready_checks - 1)
    if table.invited:
        return Occasion(PingReason.INVITATION)
    if table.status is Status.LOBBY:
        return Occasion(PingReason.REFUSAL) if table.declined else _company(table)
    if not any(person.turns for person in table.people.values()):
        return Occasion(PingReason.OPENING)
    return Occasion(PingReason.TURN, table.play.turn) if table.awaited else None


def _company(table: Table) -> Occasion | None:
    joined_at = [guest.agreed_at or 0 for guest in joined_since_the_host_pressed(table)]
    if not joined_at:
        return None
    return Occasion(PingReason.COMPANY, int(min(joined_at) // SECONDS_BETWEEN_CALLS_TO_A_HOST))
