"""The migration adds up from stored results what the bot would have kept up as they came in."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.runtime.clock import DAY
from bot.storage.engine import schema
from bot.storage.engine.layout import RESULTS
from games.computer.levels import Level
from tests import released
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER

pytestmark = pytest.mark.sqlite

EARLIER_DAYS = (
    "period LIKE 'day %' AND period < (SELECT max(period) FROM standings WHERE period LIKE 'day %')"
)


def as_released(source, path):
    """A database of version 2 with the same tables and results."""
    released.empty_database(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("ATTACH ? AS new", (str(source),))
        for table in ("servers", "people", "tables", "seats", "results", "standings"):
            columns = ", ".join(row[1] for row in connection.execute(f"PRAGMA main.table_info({table})"))
            connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        connection.execute("DELETE FROM main.standings WHERE period LIKE 'day %'")


# Two new years whose days belong to a week of the other year.
@pytest.mark.parametrize("new_years_eve", [2027, 2029])
async def test_shares_and_todays_boards_are_filled_in_and_nothing_else_changes(hall, tmp_path, new_years_eve):
    hall.clock.time = datetime(new_years_eve, 12, 31, 12, tzinfo=UTC).timestamp()
    for _ in range(6):
        await hall.played({ANN: 2, BOB: 1})
    await hall.played({ANN: 3, CY: 2, BOB: 1})
    await hall.wait(DAY)
    await hall.played({ANN: 2, BOB: 2, CY: 0, DEE: 9}, computers=1)
    await hall.sessions.servers.start_season(SERVER, 2)
    table_id = await hall.start(ANN, BOB, CY)
    await hall.play.leave(table_id, CY)
    await hall.wait()
    await hall.finish(table_id, {BOB: 1})
    await hall.played({ANN: 9}, computer=Level.EASY)
    await hall.sessions.privacy.forget(DEE.user_id)
    path = tmp_path / "released.db"
    as_released(hall.settings.database, path)

    schema.prepare(path).close()

    with closing(sqlite3.connect(path)) as migrated:
        stored = ", ".join(name for name in RESULTS.c.keys() if name not in ("net", "board_place"))  # noqa: SIM118
        for sql in (f"SELECT {stored} FROM results", f"SELECT * FROM standings WHERE NOT ({EARLIER_DAYS})"):
            assert migrated.execute(sql).fetchall() == await hall.query(sql)
        # Ann beat Bob five times that counted, then Cy, then Cy again while level with Bob and below Dee.
        ann = "SELECT beaten, rivals FROM standings WHERE user_id = 101 AND ladder = 'people' AND game = ''"
        assert migrated.execute(f"{ann} AND period = 'season 1'").fetchall() == [(7, 9)]
