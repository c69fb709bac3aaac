"""However a table ends, its headline, medals and labels agree with what is stored."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.sessions import refusals
from bot.sessions.tables import turns
from bot.sessions.tables.placings import Peril, peril, placings
from bot.table import Player, Status, Table, TurnClock, Verdict
from bot.ui.names import Names
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.result import announcement, ranking
from games.computer.levels import Level
from games.core.playthrough import Playthrough
from games.registry import GAMES
from tests import tally

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


def dealt(people, computers=0, box=tally.BOX, **options):
    players = (*(Player(n + 1, NAMES[n]) for n in range(people)), *[Player(level=Level.EASY)] * computers)
    options = box.options(**options)
    play = Playthrough.deal(box, options, len(players), bytes(32))
    table = Table(1, 1, 1, box, options, TurnClock.FAST, players, status=Status.PLAYING, playthrough=play)
    return turns.settled(table, 0)


def turn(table, digit="0", missed=False):
    """One whole turn of the first seat that is to move."""
    seat, number = table.to_move[0], table.play.turn
    if missed and table.players[seat].deadline is not None and seat in table.awaited:
        table = turns.run_down(table, table.players[seat].deadline)
    while seat in table.to_move and table.play.turn == number:
        legal = table.play.legal(seat)
        table = turns.play(table, seat, digit if digit in legal else next(iter(legal)), 0)
    return replace(table, revision=table.revision + 1)


def told(table):
    table = replace(table, results=placings(table))
    return table, announcement(table, Names(table)), ranking(table, Names(table)).splitlines()


def ended_somehow(seed):
    chance = random.Random(seed)
    people = chance.randint(1, 4)
    table = dealt(people, chance.randint(people == 1, 2))
    idleness = [chance.choice([0, 0.3, 0.9]) for _ in table.players]
    while table.live:
        seat = chance.randrange(people)
        with suppress(refusals.HasLeft, refusals.NotAway):
            turns.seat_of(table, seat + 1)
            if (luck := chance.random()) < 0.03:
                table = replace(turns.leave(table, seat, 0), revision=table.revision + 1)
            elif luck < 0.4:
                table = turns.come_back(table, seat, 0)
        if table.live:
            table = turn(table, chance.choice("001"), chance.random() < idleness[table.to_move[0]])
    return table


@pytest.mark.long
def test_every_way_to_end_is_told_as_it_is_stored():
    endings = Counter()
    for seed in range(1500):
        table, headline, rows = told(ended_somehow(seed))
        outcome, winners = table.play.outcome, []
        for seat, (player, end) in enumerate(zip(table.players, table.results, strict=True)):
            (row,) = (row for row in rows if Names(table)(seat) in row)
            assert bool(re.search("[🥇🥈🥉]", row)) == (end.verdict is not Verdict.LOSS)
            assert row.endswith("left") == player.left
            assert row.endswith(("left", "away", "turns")) == end.leaver
            assert not row.endswith("away") or player.away
            assert not row.endswith("turns") or 3 * player.stand_in_turns > player.turns
            assert not end.leaver or player.left or player.stand_in_turns > 2
            assert end.leaver or row.startswith(("🥇", "2", "3", "4", "5", "6")[end.place - 1])
            winners += [seat] if end.verdict is not Verdict.LOSS else []
        first, _, cause = headline.partition("\n")
        if outcome or table.resigned:
            assert {seat for seat, person in table.people.items() if person.name in first} == {*winners} & {
                *table.people
            }
            assert ("wins!" in first, "share" in first) == (len(winners) == 1, len(winners) > 1)
        assert (cause == "Most wins.") == bool(outcome and tuple(winners) == outcome.winners)
        if "ahead" in cause:
            assert max(outcome.scores) > outcome.scores[winners[0]]
        assert ("everyone had left" in first) <= all(person.left for person in table.people.values())
        endings[re.search(r"Most|ahead|level|resigned|Everyone|had left|any more", headline)[0]] += 1
    assert len(endings) == 7, endings


def test_the_headline_does_not_credit_the_score_when_a_forfeit_decided():
    table = turns.leave(turn(dealt(3), "9"), 0, 0)
    while table.live:
        table = turn(table, "1" if table.to_move == (1,) else "0")
    _, headline, rows = told(table)
    assert headline == "🏆 **Bob** wins!\n**Ann** finished ahead, but forfeited."
    assert rows == [
        "🥇 **Bob** · total: 6",
        "2nd **Cy** · total: 0",
        "🏳️ **Ann** · total: 9 · left",
    ]


@pytest.mark.parametrize(("missed_from", "winner"), [(4, "Ann"), (3, "Bob")])
def test_missing_only_the_last_two_turns_does_not_forfeit(missed_from, winner):
    table = dealt(2)
    for number in range(tally.ROUNDS):
        table = turn(turn(table, "5", missed=number >= missed_from))
    assert told(table)[1].startswith(f"🏆 **{winner}** wins!")


def test_a_game_whose_last_two_turns_everyone_misses_is_played_out():
    table = dealt(2)
    for number in range(tally.ROUNDS):
        table = turn(turn(table, "5", missed=number >= 4), missed=number >= 4)
    assert told(table)[1] == "🏆 **Ann** wins!\nMost wins."


def test_a_hand_warns_before_the_miss_that_costs_a_place_and_promises_nothing_after_it():
    # Six seats with 60 cards have seven turns each, so a third miss is over a third of them.
    table, said = dealt(6, box=GAMES["havoc"]), []
    for _round in range(3):
        for seat in range(6):
            table = turn(table, missed=seat == 0)
        said.append((peril(table, 0), hand_screen(table, 0, float, Browsing()).text))
    assert [danger for danger, _ in said] == [Peril.NONE, Peril.NEXT_MISS, Peril.CERTAIN]
    assert "Missing another turn can cost you your place" in said[1][1]
    assert "too many turns to keep your place" in said[2][1]
