"""Several processes on one PostgreSQL, here as several `Database`s."""

import asyncio
import re
import shutil
from contextlib import AsyncExitStack

import pytest

from benchmarks.crowd.process import until
from benchmarks.databases import query
from bot.storage.engine import migrations
from bot.storage.engine.database import CannotSave, value
from bot.storage.engine.opening import open_database
from bot.storage.engine.postgres import connecting, schema
from bot.storage.engine.postgres.database import READERS, WRITERS
from bot.storage.engine.schema import BadDatabase
from tests.bot.storage.relay import relayed
from tests.phone import ROOT

pytestmark = pytest.mark.postgres


@pytest.fixture
async def start(database_url):
    async with AsyncExitStack() as started:

        async def start(url=database_url):
            database = await open_database(url)
            started.push_async_callback(database.close)
            return database

        yield start


def add_a_migration(monkeypatch, tmp_path, sql):
    last = len(migrations.names())
    folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    (folder / "versions" / f"{last + 1:04}_next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '{last + 1:04}', '{last:04}'\n"
        f"def upgrade():\n    for sql in {sql!r}: op.execute(sql)\n"
    )
    monkeypatch.setattr(migrations, "FOLDER", folder)
    return last


async def test_a_claim_is_one_processs_until_it_lets_go_or_ends(start):
    first, second = await start(), await start()
    assert [await first.claim("shard 0"), await first.claim("shard 0")] == [True, True]
    assert [await second.claim("shard 0"), await second.claim("shard 1")] == [False, True]
    await first.release("shard 0")
    assert await second.claim("shard 0")
    await second.close()
    assert await first.claim("shard 1")


async def test_claims_and_broadcasts_come_back_after_a_restart_of_the_server(start, postgres):
    first, back, heard = await start(), [], []
    first.on_reconnect.append(back.append)
    first.subscribe("forget", heard.append)
    await first.claim("shard 0")
    postgres.stop(crash=True)
    with pytest.raises(CannotSave):
        await first.claim("shard 1")
    postgres.start()
    await until(lambda: back)
    second = await start()
    assert back == [set()]
    assert not await second.claim("shard 0")
    await second.writer.broadcast("forget", "101")
    await until(lambda: heard == ["101"])


async def test_a_claim_is_taken_back_from_our_own_dead_connection_but_not_from_another_process(
    start, postgres, database_url
):
    async with relayed(postgres, database_url) as relay:
        first, second, back = await start(relay.url), await start(), []
        first.on_reconnect.append(back.append)
        await first.claim("shard 0")
        relay.cut()
        await asyncio.sleep(0.05)
        assert not await second.claim("shard 0")
        relay.mend()
        await until(lambda: back == [set()])
        relay.cut()
        relay.close()
        while not await second.claim("shard 0"):
            await asyncio.sleep(0.01)
        relay.mend()
        await until(lambda: back == [set(), {"shard 0"}])


async def test_one_servers_transaction_does_not_wait_for_anothers(start):
    first, second = await start(), await start()
    async with first.transaction(1), second.transaction(2) as connection:
        assert await connection.fetch("SELECT 1")


async def test_processes_that_start_together_create_and_migrate_once(
    start, database_url, monkeypatch, tmp_path
):
    for database in await asyncio.gather(start(), start(), start()):
        await database.close()
    add_a_migration(monkeypatch, tmp_path, ["INSERT INTO servers (id) SELECT count(*) FROM servers"])
    assert await schema.examine(database_url) == 1
    await asyncio.gather(start(), start(), start())
    assert query(database_url, "SELECT id FROM servers") == [(0,)]


async def test_nothing_is_migrated_under_a_running_process_or_by_halves(
    start, database_url, monkeypatch, tmp_path
):
    older = await start()
    last = add_a_migration(
        monkeypatch, tmp_path, ["INSERT INTO servers (id) VALUES (1)", "DROP TABLE nothing"]
    )
    with pytest.raises(BadDatabase, match="Stop it to upgrade"):
        await start()
    await older.close()
    with pytest.raises(BadDatabase, match='"nothing" does not exist'):
        await start()
    assert query(database_url, "SELECT id FROM servers") == []
    assert query(database_url, "SELECT * FROM cardhall_version") == [(f"{last:04}",)]


async def test_a_server_that_is_too_old_is_refused_untouched(start, database_url, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BadDatabase, match=r"needs PostgreSQL 99 or newer"):
        patch.setattr(connecting, "OLDEST_POSTGRES", 99)
        await start()
    assert await schema.examine(database_url) is None


async def test_a_database_that_cannot_hold_every_name_is_refused(start, postgres):
    with pytest.raises(BadDatabase, match="is in LATIN1"):
        await start(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))


async def test_the_manuals_recipe_for_a_restore_skips_every_number_that_a_button_holds(start, database_url):
    await start()
    recipe = re.findall(r"SELECT setval.*", (ROOT / "docs" / "postgresql.md").read_text())
    for statement in recipe:
        query(database_url, statement)
    unskipped = "SELECT sequencename FROM pg_sequences WHERE coalesce(last_value, 0) < 1000000"
    assert query(database_url, unskipped) == [("results_id_seq",)]


async def test_a_busy_pool_is_no_outage(start, monkeypatch):
    monkeypatch.setattr(connecting, "SECONDS_TO_ANSWER", 1)
    database, outages = await start(), []
    database.on_disconnect.append(lambda: outages.append("gone"))

    async def hold(server_id):
        async with database.transaction(server_id) as connection:
            await asyncio.sleep(1.2)
            return await value(connection, "SELECT 1")

    assert await asyncio.gather(*map(hold, range(WRITERS + 1))) == [1] * (WRITERS + 1)
    assert outages == []


async def test_those_who_wait_for_the_pool_are_refused_together_when_the_server_falls_silent(
    start, monkeypatch
):
    monkeypatch.setattr(connecting, "SECONDS_TO_ANSWER", 1)
    database = await start()
    silent = [value(database.reader, "SELECT pg_sleep(5)") for _ in range(READERS)]
    waiting = [value(database.reader, "SELECT 1") for _ in range(20)]
    answers = await asyncio.gather(*silent, *waiting, return_exceptions=True)
    assert {type(answer) for answer in answers} == {CannotSave}
    assert await value(database.reader, "SELECT 1") == 1
