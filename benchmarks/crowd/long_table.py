"""Draws a game of Sword & Shield out for as long as its rules allow."""

import random

from benchmarks.crowd.seeding import dealt
from bot.sessions.tables import turns
from bot.table import Table
from games.registry import find_game


def longest_table(length: int) -> tuple[Table, Table]:
    """The deal and the end of a table with that many turns."""
    box, chance = find_game("sword-shield"), random.Random(0)
    table = deal = dealt(box, box.options().changed({"turns": str(length)}), chance)
    while table.live:
        table = _after_a_slow_move(table, chance)
    return deal, table


def _after_a_slow_move(table: Table, chance: random.Random) -> Table:
    """Exchanges that keep the turn, and then a swap, which claims no domain and so leaves the grid open."""
    (seat,) = table.to_move
    codes = list(table.play.legal(seat))
    chance.shuffle(codes)
    exchanges = [code for code in codes if code.startswith("exchange")]
    for code in exchanges:
        if (after := turns.play(table, seat, code, 0)).play.turn == table.play.turn:
            return after
    # Exchanges need a domain, and a strike is the only way to one.
    has_exchanged = table.play.moves and table.play.moves[-1].code.startswith("exchange")
    wanted = "swap" if has_exchanged and table.play.moves[-1].seat == seat else "strike"
    return turns.play(table, seat, next((code for code in codes if code.startswith(wanted)), codes[0]), 0)
