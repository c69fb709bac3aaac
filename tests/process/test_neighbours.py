"""The benchmark of bad neighbours, at its smallest. Its times are for the benchmark to judge."""

import pytest

from benchmarks.crowd import neighbours
from benchmarks.crowd.long_table import longest_table
from benchmarks.crowd.process import PATIENCE
from benchmarks.crowd.trial import Trial


@pytest.mark.long
async def test_every_neighbour_is_at_work_and_every_table_is_served(hall):
    trial = Trial(hall.discord, hall.folder, 1, seconds_a_move=2, seconds_of_patience=PATIENCE, least_moves=2)
    sizes = neighbours.Sizes(
        busy_channels=1,
        tables_in_a_busy_channel=3,
        turns_in_the_replay=20,
        servers_at_midnight=20,
        seconds_to_midnight=0,
    )
    report = await neighbours.measure(trial, 2, sizes)
    done = ("quiet_moves", "busy_moves", "flood_commands", "replay_steps_shown", "hints_given", "hard_moves")
    assert [name for name in done if not report[name]] == []
    assert report["announced_once"] == 20
    assert report["event_entrants"] == 13
    assert report["event_tables"] and report["event_joins"]
    faults = (
        "busy_tables_never_redrawn",
        "quiet_lost_moves",
        "quiet_moves_never_shown",
        "quiet_hands_left_behind",
        "busy_lost_moves",
        "busy_moves_never_shown",
        "flood_copies_left",
        "errors_logged",
    )
    assert {name: report[name] for name in faults} == dict.fromkeys(faults, 0)


def test_the_replayed_table_has_over_two_thousand_moves():
    _, table = longest_table(neighbours.Sizes().turns_in_the_replay)
    assert not table.live
    assert len(table.play.moves) > 2000
