import asyncio
import time

import pytest

from bot.cli import main
from bot.runtime.clock import DAY
from bot.storage.upkeep import census
from tests.bot.hall import ANN, BOB


async def test_the_census_counts_beside_a_running_bot(hall):
    for days_to_wait in (5, 3, 0, 0):
        await hall.played({ANN: 1, BOB: 2})
        await hall.wait(days_to_wait * DAY)
    await hall.start(ANN, BOB)
    await hall.lobby(ANN)
    await hall.lobby(BOB)
    now, database = hall.clock.now(), hall.settings.store
    assert await census.take(database, now - DAY, now - 7 * DAY) == census.Census(
        servers=1, in_play=1, lobbies=2, ended_in_a_day=2, ended_in_a_week=3
    )


@pytest.mark.sqlite
async def test_status_names_the_last_backup(hall, capsys, monkeypatch):
    await hall.played({ANN: 1, BOB: 2})
    monkeypatch.setattr(time, "time", hall.clock.now)
    for command in (["status"], ["backup", "saved.db"], ["status"]):
        assert await asyncio.to_thread(main, command) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:4] == [
        "Servers:      1",
        "Live tables:  0 in play, 0 in the lobby",
        "Games a day:  1 in the last 24 hours, 0.1 on average over 7 days",
        "Last backup:  none",
    ]
    assert lines[-1].startswith("Last backup:") and lines[-1].endswith("saved.db")


def test_status_with_no_database_is_one_line_and_creates_none(tmp_path, capsys):
    assert main(["status"]) == 1
    assert "There is no database" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
