"""The operator's commands with CARDHALL_DATABASE_URL. No output may hold the password."""

import os

import pytest

from benchmarks.crowd.process import DATABASE, ROOT, until
from benchmarks.databases import query
from bot.settings import BadSetting, load_settings
from bot.storage.engine.opening import open_database
from tests import released
from tests.process.hall import make_a_move
from tests.process.test_refusals import assert_one_line

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


@pytest.mark.parametrize(
    ("url", "saying"),
    [
        ("mysql://ann:hunter2@127.0.0.1/hall", "must be like postgresql://"),
        ("postgresql://ann:hunter2/x@127.0.0.1/hall", "percent-encode"),
        ("postgresql://ann:x@hunter2@127.0.0.1/hall", "percent-encode"),
        ("postgresql://ann:hunter2/hall", "check its port"),
    ],
)
def test_a_url_that_cannot_be_right_is_refused_unquoted(monkeypatch, url, saying):
    monkeypatch.setenv("CARDHALL_DATABASE_URL", url)
    with pytest.raises(BadSetting, match=saying) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.postgres
async def test_a_missing_extra(hall, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['asyncpg'] = None")
    result = await hall.command("run", PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)]))
    assert_one_line(result, "needs the extra `postgres`")


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("right", "wrong", "saying"),
    [
        ("@127", "x@127", "refused the user or password"),
        ("/hall_", "/other_", "no database of the name"),
        ("/hall_", "/x?sslmode=hall_", "cannot be read"),
    ],
)
async def test_a_wrong_url(hall, postgres, right, wrong, saying):
    url = hall.database_url.get_secret_value().replace(right, wrong)
    assert_one_line(result := await hall.command("run", CARDHALL_DATABASE_URL=url), saying)
    assert postgres.password not in str(result)
    assert (hall.calls, query(hall.database, TABLES)) == ([], [])


@pytest.mark.postgres
async def test_a_server_that_is_down(hall, postgres):
    postgres.stop()
    assert_one_line(await hall.command("run"), "nothing answers")
    code, stdout, _ = await hall.command("doctor")
    assert code != 0 and "FIX  database: Cannot use PostgreSQL" in stdout


@pytest.mark.postgres
async def test_another_programs_database(hall):
    query(hall.database, "CREATE TABLE recipes (name text)")
    assert_one_line(await hall.command("run"), "another program's")
    assert query(hall.database, TABLES) == [("recipes",)]


@pytest.mark.postgres
async def test_a_database_from_a_newer_release(hall):
    await (await open_database(hall.database)).close()
    query(hall.database, "UPDATE cardhall_version SET version_num = '9999'")
    assert_one_line(await hall.command("run"), "newer release")


@pytest.mark.postgres
async def test_a_transfer_into_a_database_that_is_not_empty_or_into_none(hall):
    released.restore(hall.folder / DATABASE)
    await hall.seat(0)
    assert_one_line(await hall.command("transfer"), "not empty")
    assert query(hall.database, "SELECT count(*) FROM tables") == [(1,)]
    assert_one_line(await hall.command("transfer", CARDHALL_DATABASE_URL=""), "is not set")


@pytest.mark.postgres
async def test_a_bot_that_becomes_ready_while_the_server_is_away_still_takes_up_its_tables(hall, postgres):
    await hall.seat(0)
    query(hall.database, "UPDATE seats SET timed_out = true")
    query(hall.database, "UPDATE tables SET due = 0")
    async with hall.running(CARDHALL_COMPUTER_PAUSE="0") as bot:
        # It has identified, and discord.py now waits two seconds for more servers.
        postgres.stop(crash=True)
        await until(lambda: "Cannot use PostgreSQL" in bot.stderr)
        postgres.start()
        await until(lambda: query(hall.database, "SELECT * FROM moves"))


@pytest.mark.postgres
async def test_a_bot_outlives_a_restart_of_the_server_and_the_operators_commands_work_beside_it(
    hall, postgres
):
    (party,) = await hall.seat(0)
    async with hall.running(CARDHALL_LOG_LEVEL="DEBUG") as bot:
        await make_a_move(party)
        postgres.stop(crash=True)
        await until(lambda: "still away" in bot.stderr)
        postgres.start()
        await until(lambda: "PostgreSQL is back" in bot.stderr and list(hall.folder.glob("*.alive")))
        await make_a_move(party)
        doctor = await hall.command("doctor")
        assert doctor[0] == 0 and "ok   database: PostgreSQL answers" in doctor[1]
        assert await hall.command("health") == (0, "The bot is serving.\n", "")
        assert_one_line(await hall.command("backup"), "pg_dump")
        bot.child.terminate()
        assert await bot.exit_code() == 0
    assert query(hall.database, "SELECT count(*) FROM moves") == [(2,)]
    assert postgres.password not in bot.stdout + bot.stderr + str(doctor)
    assert not (hall.folder / DATABASE).exists()
