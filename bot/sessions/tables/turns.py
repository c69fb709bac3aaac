"""What may happen at a table in play: moves, clocks, stand-ins and leaving. `now` is in uptime."""

import math
from dataclasses import replace

from bot.runtime.clock import DAY
from bot.sessions import refusals
from bot.sessions.tables.placings import has_gone
from bot.table import Closure, Player, Status, Table, TurnClock
from games.core.errors import IllegalMove, OffTurn
from games.core.game import Seat

IDLE_LOBBY = 30 * 60
IDLE_ALONE = 7 * DAY
SECONDS_AFTER_A_MISS = 20


def seat_of(table: Table, user_id: int) -> Seat:
    """The seat of a person who holds one at a table in play."""
    seat = table.seat_of(user_id)
    if seat is None:
        raise refusals.NotSeated
    if table.status is Status.LOBBY:
        raise refusals.NotStarted
    if not table.live:
        raise refusals.TableOver
    if table.players[seat].left:
        raise refusals.HasLeft
    return seat


def mover(table: Table, user_id: int, decision: int) -> Seat:
    """The seat of a person who may now make their decision with this number."""
    seat = seat_of(table, user_id)
    if table.players[seat].automatic:
        raise refusals.StandInPlaying
    if decision != table.decision(seat):
        raise refusals.StaleMove
    if seat not in table.to_move:
        raise OffTurn
    return seat


def play(table: Table, seat: Seat, code: str, now: float) -> Table:
    """The move, and then any that were lined up for the turns that follow."""
    before, after = table.play, table.play.play(seat, code)
    going_on = after.to_move if after.turn == before.turn else ()
    mover = table.players[seat]
    table = table.with_player(
        seat, stood_in=mover.is_person and mover.automatic, lined_up="", lined_up_cost=0
    )
    players = tuple(
        _after_a_turn(player) if other in before.to_move and other not in going_on else player
        for other, player in enumerate(table.players)
    )
    return _play_lined_up(settled(replace(table, playthrough=after, players=players), now), now)


def line_up(table: Table, seat: Seat, code: str, cost: int, now: float) -> Table:
    """`cost` is what the player was shown. No code takes the move back. If their turn has come, it plays."""
    if code and code not in table.costs_ahead(seat):
        raise IllegalMove
    return _play_lined_up(table.with_player(seat, lined_up=code, lined_up_cost=cost), now)


def heard_from(table: Table, seat: Seat) -> Table:
    """Someone who has pressed anything has their usual clock, counted from the start of their turn."""
    silent, heard = table.players[seat], table.with_player(seat, silent=False)
    if silent.deadline is None:
        return heard
    more = _seconds_for(heard, heard.players[seat]) - _seconds_for(table, silent)
    return heard.with_player(seat, deadline=silent.deadline + more)


def leave(table: Table, seat: Seat, now: float) -> Table:
    player = table.players[seat]
    gone_at = player.gone_at_revision if player.away else table.revision
    return settled(table.with_player(seat, left=True, gone_at_revision=gone_at), now)


def come_back(table: Table, seat: Seat, now: float) -> Table:
    if not table.players[seat].away:
        raise refusals.NotAway
    return settled(
        table.with_player(seat, missed_in_a_row=0, timed_out=False, gone_at_revision=None, silent=False), now
    )


def run_down(table: Table, now: float) -> Table:
    """Applies every clock and idle limit that has run out. Returns the same table if none has."""
    if not table.live or (limit := time_limit(table)) is None or limit > now:
        return table
    if table.status is Status.LOBBY:
        return replace(table, status=Status.CLOSED, closure=Closure.IDLE)
    for seat in table.awaited:
        player = table.players[seat]
        if player.deadline is None:
            return leave(table, seat, now)
        if player.deadline <= now:
            table = table.with_player(
                seat,
                timed_out=True,
                missed_in_a_row=player.missed_in_a_row + 1,
                silent=table.hurries_the_silent,
            )
            if table.players[seat].away:
                table = table.with_player(seat, gone_at_revision=table.revision)
    return settled(table, now)


def settled(table: Table, now: float) -> Table:
    """Ends the table if it is over or deserted, and starts and stops the clocks."""
    deserted = bool(table.people) and all(map(has_gone, table.people.values()))
    if table.resigned or deserted or not table.play.to_move:
        table = replace(table, status=Status.FINISHED)
    timed = table.awaited if len(table.present) > 1 or table.keeps_others_waiting else ()
    for seat, player in enumerate(table.players):
        if seat in timed and player.deadline is None:
            table = table.with_player(seat, deadline=now + _seconds_for(table, player))
        elif seat not in timed and player.deadline is not None:
            table = table.with_player(seat, deadline=None)
    return table


def patience(table: Table) -> int:
    """How long people are taken to wait for a game to start."""
    return DAY if table.clock is TurnClock.RELAXED else IDLE_LOBBY


def time_limit(table: Table) -> float | None:
    if table.status is Status.LOBBY:
        return table.touched + patience(table)
    return min(
        (table.players[seat].deadline or table.touched + IDLE_ALONE for seat in table.awaited), default=None
    )


def due(table: Table, computer_pause: float) -> float | None:
    """When the table next needs attention if nobody presses anything."""
    if len(table.awaited) < len(table.to_move):
        return table.touched + computer_pause
    return time_limit(table)


def _play_lined_up(table: Table, now: float) -> Table:
    """One that would now cost more stays lined up, so that its player's hand can say why it asks."""
    for seat in table.awaited:
        player = table.players[seat]
        if player.lined_up and table.costs_ahead(seat).get(player.lined_up, math.inf) <= player.lined_up_cost:
            return play(table, seat, player.lined_up, now)
    return table


def _seconds_for(table: Table, player: Player) -> int:
    if player.silent:
        return SECONDS_AFTER_A_MISS if player.missed_in_a_row else table.clock.seconds
    return table.clock.seconds if player.turns else 2 * table.clock.seconds


def _after_a_turn(player: Player) -> Player:
    if not player.is_person:
        return player
    missed_in_a_row = player.missed_in_a_row if player.automatic else 0
    # A turn that ran out was counted then. Someone who is away misses turns with no clock running.
    if player.away and not player.timed_out:
        missed_in_a_row += 1
    return replace(
        player,
        turns=player.turns + 1,
        stand_in_turns=player.stand_in_turns + player.automatic,
        missed_in_a_row=missed_in_a_row,
        timed_out=False,
        deadline=None,
    )
