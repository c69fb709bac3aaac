"""What both databases promise."""

import asyncio

import pytest
from sqlalchemy import func, select

from bot.storage import facts
from bot.storage.engine.database import Outdated, value
from bot.storage.engine.layout import FACTS, SERVERS
from bot.storage.engine.opening import open_database
from bot.storage.engine.queries import guarded, inserting, updating


@pytest.fixture
async def database(settings):
    database = await open_database(settings.store)
    yield database
    await database.close()


async def test_a_guarded_change_that_finds_no_row_undoes_its_transaction(database):
    first = (inserting(FACTS), {"name": "first", "value": "1"})
    with pytest.raises(Outdated):
        await database.write([first, (guarded(updating(FACTS, "value")), {"name": "other", "value": "2"})])
    assert await facts.read(database.reader, "first") is None


async def test_transactions_of_one_server_or_of_all_take_turns(database):
    async def count_up(server_id):
        async with database.transaction(server_id) as connection:
            count = await facts.read(connection, "count") or 0
            await asyncio.sleep(0.01)
            await facts.write(connection, "count", count + 1)

    await asyncio.gather(*map(count_up, [7, None, 7, 7, None, 7]))
    assert await facts.read(database.reader, "count") == 6


async def test_a_broadcast_goes_with_its_commit_or_not_at_all(database):
    heard = asyncio.Queue()
    database.subscribe("forget", heard.put_nowait)
    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as connection:
            await connection.broadcast("forget", "undone")
            raise ZeroDivisionError
    async with database.transaction() as connection:
        await connection.broadcast("other", "elsewhere")
        await connection.broadcast("forget", "it's 101")
        await asyncio.sleep(0.02)
        assert heard.empty()
    assert await asyncio.wait_for(heard.get(), 30) == "it's 101"


async def test_a_query_may_hold_its_own_values_and_sums_are_plain_numbers(database):
    await database.writer.executemany(inserting(SERVERS, "id"), [{"id": each} for each in (1, 2, 2**62)])
    total = await value(database.reader, select(func.sum(SERVERS.c.id)).where(SERVERS.c.id.in_([2, 2**62])))
    assert (type(total), total) == (int, 2 + 2**62)


async def test_a_blank_that_was_left_out_is_an_error_and_not_a_null(database):
    with pytest.raises(KeyError, match="removed_at"):
        await database.writer.execute(updating(SERVERS, "removed_at"), {"id": 1})


async def test_any_text_can_be_stored(database):
    await database.writer.execute(inserting(FACTS), {"name": "odd", "value": "a\0'; 100% :b $1 🂡"})
    assert (await value(database.reader, select(FACTS.c.value))).endswith("'; 100% :b $1 🂡")


async def test_a_transaction_that_is_cancelled_keeps_nothing_and_holds_nobody_up(database):
    written = asyncio.Event()

    async def linger():
        async with database.transaction() as connection:
            await facts.write(connection, "first", 1)
            written.set()
            await asyncio.Future()

    task = asyncio.create_task(linger())
    await written.wait()
    task.cancel()
    async with database.transaction() as connection:
        assert await facts.read(connection, "first") is None
