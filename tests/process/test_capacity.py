"""How the load benchmark follows hands. Its times are for the benchmark to judge."""

import time

import pytest

from benchmarks.crowd import capacity, floor_bot
from benchmarks.crowd.process import PATIENCE
from benchmarks.crowd.trial import Trial
from benchmarks.crowd.witness import Findings, steps_of
from benchmarks.loopback.world import Message
from bot.sessions.tables import turns
from bot.ui.delivery.requests.painter import assemble
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.registry import GAMES
from tests.screenshots import screens_around_a_table


def show_hand(hall, table, seat, picture=b"picture"):
    frame = assemble(hand_screen(table, seat, float, Browsing()), picture).view.to_components()
    viewer = table.players[seat].user_id
    hall.discord.show(Message(hall.discord.snowflake(), table.channel_id, viewer, components=frame))


def press(party, moves):
    """The table after each of its next moves."""
    tables = [party.seeded.table]
    for seat, code in party.seeded.ending[:moves]:
        tables.append(turns.play(tables[-1], seat, code, 0))
        party.witness.pressed[steps_of(tables[-1])[-1]] = time.monotonic()
    return tables[1:]


async def findings_at(hall, party, table):
    findings = Findings()
    async with hall.stored() as sessions:
        await sessions.tables.save(party.seeded.table, table)
        await party.witness.testify(sessions, findings)
    return findings


def arrived(deliveries):
    return [delivery.shown_at is not None for delivery in deliveries]


@pytest.mark.parametrize("picture", [b"picture", None])
async def test_a_move_is_owed_to_the_next_hand_and_to_each_waiting_one_that_is_open(hall, picture):
    (party,) = await hall.seat(0, seats=6)
    for seat in range(5):
        show_hand(hall, party.seeded.table, seat)
    (table,) = press(party, 1)
    for seat in (1, 3, 5):
        show_hand(hall, table, seat, picture)
    findings = await findings_at(hall, party, table)
    assert arrived(findings.to_hands) == [True]
    assert arrived(findings.to_waiting_hands) == [False, True, False]


async def test_a_frame_of_a_hand_shows_the_moves_that_were_skipped_and_no_later_one(hall):
    (party,) = await hall.seat(0, seats=6)
    show_hand(hall, party.seeded.table, 5)
    _, second, third = press(party, 3)
    show_hand(hall, second, 5)
    findings = await findings_at(hall, party, third)
    assert arrived(findings.to_waiting_hands) == [True, True, False]


@pytest.mark.long
async def test_tables_of_six_are_played_and_timed_against_the_floor(hall):
    trial = Trial(hall.discord, hall.folder, 1, seconds_a_move=1, seconds_of_patience=PATIENCE, least_moves=2)
    report = await capacity.measure(trial, 2, seats=6)
    measured = ("moves", "table_lag_p99_ms", "hand_lag_p99_ms", "waiting_lag_p99_ms")
    assert [name for name in measured if not report[name]] == []
    assert "times_the_floor" in report
    faults = ("lost_moves", "moves_never_shown", "hands_left_behind", "errors_logged")
    assert {name: report[name] for name in faults} == dict.fromkeys(faults, 0)


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_the_floor_can_repeat_a_lobby_a_table_and_a_result(box):
    for kind, screen, _private in screens_around_a_table(box):
        (sent,) = assemble(screen).view.to_components()
        assert floor_bot._item(sent).to_component_dict() == sent, kind
