"""What stops the bot from starting is told in one line."""

import pytest

from benchmarks.databases import query
from bot.storage.engine import schema


def assert_one_line(result, saying):
    code, stdout, stderr = result
    assert code != 0
    assert stdout == ""
    assert len(stderr.splitlines()) == 1, stderr
    assert saying in stderr


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a.wrong.token"}, "refused DISCORD_TOKEN"),
        ({"CARDHALL_COMPUTER_PAUSE": "soon"}, "CARDHALL_COMPUTER_PAUSE"),
        ({"CARDHALL_SHARD_COUNT": "2", "CARDHALL_SHARD_IDS": "2"}, "CARDHALL_SHARD_IDS"),
    ],
)
async def test_a_bad_token_or_setting(hall, settings, saying):
    assert_one_line(await hall.command("run", **settings), saying)


@pytest.mark.sqlite
async def test_an_unreadable_database_is_left_as_it_was(hall):
    hall.database.write_text("A shopping list. " * 100)
    assert_one_line(await hall.command("run"), "Cannot use the database")
    assert hall.database.read_text() == "A shopping list. " * 100


@pytest.mark.sqlite
async def test_a_database_from_a_newer_release(hall):
    schema.prepare(hall.database).close()
    query(hall.database, f"PRAGMA user_version = {len(schema.migrations()) + 1}")
    assert_one_line(await hall.command("run"), "newer release")
    assert hall.calls == []
