"""Erasing disturbs nobody else."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.sessions import refusals
from bot.sessions.people.privacy import KEPT_AFTER_REMOVAL, SECONDS_BETWEEN_SCRUBS
from bot.storage.engine.database import value
from bot.table import FORGOTTEN
from tests.bot.hall import ANN, BOB, CY, DEE, SERVER


async def test_forgetting_drops_only_the_persons_tables_from_memory(hall):
    theirs, other = await hall.played({ANN: 2, BOB: 1}), await hall.played({CY: 2, DEE: 1})
    await hall.sessions.privacy.forget(ANN.user_id)
    assert await hall.get(other.id) is other
    assert {player.name for player in (await hall.get(theirs.id)).players} == {FORGOTTEN, "Bob"}


async def test_erasing_a_server_drops_only_its_tables_from_memory(hall):
    theirs = await hall.played({ANN: 2, BOB: 1})
    await hall.sessions.privacy.server_removed(SERVER)
    await hall.wait(KEPT_AFTER_REMOVAL - 60)
    await hall.get(theirs.id)
    other = await hall.played({replace(CY, server_id=2): 2, replace(DEE, server_id=2): 1})
    await hall.wait(61)
    assert await hall.get(other.id) is other
    with pytest.raises(refusals.NoSuchTable):
        await hall.get(theirs.id)


@pytest.mark.sqlite
@pytest.mark.parametrize("restart", [False, True])
async def test_a_backup_is_not_waited_for_and_the_name_leaves_the_log_after_it(hall, restart):
    def stored():
        return hall.settings.database.read_bytes() + Path(f"{hall.settings.database}-wal").read_bytes()

    await hall.played({replace(ANN, name="Zebedee"): 2, BOB: 1})
    async with hall.sessions.database.transaction() as connection:
        # Were the backup waited for, this test would hang.
        await value(connection, "PRAGMA busy_timeout = 3600000")
    with closing(sqlite3.connect(hall.settings.database)) as backup:
        backup.executescript("BEGIN; SELECT * FROM people")
        await hall.sessions.privacy.forget(ANN.user_id)
        await hall.wait(3 * SECONDS_BETWEEN_SCRUBS)
        await hall.played({CY: 2, DEE: 1})
        async with hall.sessions.database.transaction() as connection:
            assert await value(connection, "PRAGMA busy_timeout") == 3600000
        if restart:
            await hall.restart()
            await hall.sessions.privacy.reconcile(lambda server_id: True)
        backup.rollback()
        await hall.wait(SECONDS_BETWEEN_SCRUBS)
        assert b"Zebedee" not in stored()
