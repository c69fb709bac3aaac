"""The occasions for a ping. Each has a number, which is stored, so that none rings again after a restart."""

from bot.runtime.clock import DAY
from bot.sessions.lobbies.readiness import joined_since_the_host_pressed
from bot.table import Closure, Status, Table

# Each turn after the opening is an occasion under its own number, and its warning is that far above WARNING.
WARNING = 1_000_000
OPENING = -1
INVITATION = -2
# Each time that a lobby asks who is ready is one more, counting down from REFUSAL.
REFUSAL = -3
RESULT = -1_000_000
# Each half hour in which a quiet host gets a first guest is one more, counting down from COMPANY.
COMPANY = RESULT - 1
SECONDS_BETWEEN_CALLS_TO_A_HOST = 30 * 60


def is_slow(table: Table) -> bool:
    return table.clock.seconds >= DAY


def occasion(table: Table) -> int | None:
    """As far as the table alone shows it. Only the time can tell that a warning is due."""
    if table.status is Status.FINISHED:
        return RESULT if is_slow(table) else None
    if not table.live:
        return REFUSAL if table.closure is Closure.DECLINED else None
    if table.asked:
        return REFUSAL - table.ready_checks
    if table.invited:
        return INVITATION
    if table.status is Status.LOBBY:
        return REFUSAL if table.declined else _company(table)
    if not any(person.turns for person in table.people.values()):
        return OPENING
    return table.play.turn if table.awaited else None


def _company(table: Table) -> int | None:
    joined_at = [guest.agreed_at or 0 for guest in joined_since_the_host_pressed(table)]
    return COMPANY - int(min(joined_at) // SECONDS_BETWEEN_CALLS_TO_A_HOST) if joined_at else None
