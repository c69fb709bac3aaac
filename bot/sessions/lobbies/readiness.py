"""Nobody is dealt in on terms that they have not seen, or after long silence. `now` is in uptime."""

from dataclasses import replace

from bot.table import Player, Table
from games.core.game import Seat

LONG_SILENCE = 10 * 60


def is_ready(table: Table, player: Player, now: float) -> bool:
    """Someone who agreed to turns of a day is not expected to be watching."""
    if player.asked or player.agreed_at is None:
        return False
    return now - player.agreed_at <= max(LONG_SILENCE, table.clock.seconds)


def joined_since_the_host_pressed(table: Table) -> list[Player]:
    pressed_at = table.host.agreed_at or 0
    return [guest for guest in table.people.values() if (guest.agreed_at or 0) > pressed_at]


def agree(table: Table, seat: Seat, now: float) -> Table:
    return table.with_player(seat, agreed_at=now, asked=False)


def withdraw_guests(table: Table) -> Table:
    """For when the host has changed what the guests agreed to."""
    return replace(table, players=tuple(p if p.host else replace(p, agreed_at=None) for p in table.players))


def ask(table: Table, now: float) -> Table:
    """Asks each person who is not ready, unless they have been asked already."""
    unready = [seat for seat, p in table.people.items() if not p.asked and not is_ready(table, p, now)]
    for seat in unready:
        table = table.with_player(seat, asked=True)
    return replace(table, ready_checks=table.ready_checks + 1) if unready else table
