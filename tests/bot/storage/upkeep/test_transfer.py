import pytest

from benchmarks.databases import query
from bot.storage.engine import schema as file
from bot.storage.engine.layout import METADATA
from bot.storage.engine.postgres import schema
from bot.storage.engine.schema import BadDatabase
from bot.storage.upkeep import transfer
from tests import released

pytestmark = pytest.mark.postgres


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return released.restore(tmp_path / "data" / "hall.db")


async def copy(path, url):
    return await transfer.transfer(path, url, lambda done, steps: None)


async def test_every_row_arrives_and_the_file_is_left_as_it_was(path, database_url, monkeypatch):
    monkeypatch.setattr(transfer, "ROWS_AT_ONCE", 100)
    before, progress = path.read_bytes(), []
    counts = await transfer.transfer(path, database_url, lambda *steps: progress.append(steps))
    assert path.read_bytes() == before
    assert {each.name for each in path.parent.iterdir()} == {"hall.db", "hall.db.lock"}
    assert progress[-1] == (2 * sum(counts.values()),) * 2
    file.prepare(path).close()
    for table in METADATA.tables:
        assert set(query(database_url, f"SELECT * FROM {table}")) == set(
            query(path, f"SELECT * FROM {table}")
        )


async def test_the_id_of_an_erased_table_is_not_used_again(path, database_url):
    query(path, "DELETE FROM seats WHERE table_id = 12")
    query(path, "DELETE FROM tables WHERE id = 12")
    await schema.prepare(database_url)
    await copy(path, database_url)
    # Five tables of two have results.
    assert query(database_url, "SELECT nextval('tables_id_seq'), nextval('results_id_seq')") == [(13, 11)]


async def test_a_copy_that_differs_is_not_kept(path, database_url):
    await schema.prepare(database_url)
    query(database_url, "ALTER TABLE results ALTER ended_at TYPE real")
    with pytest.raises(BadDatabase, match="`results` differs"):
        await copy(path, database_url)
    assert query(database_url, "SELECT * FROM servers") == []


async def test_a_row_that_postgres_refuses_leaves_it_empty(path, database_url):
    query(path, "INSERT INTO moves VALUES (999, 1, 0, 'orphan')")
    with pytest.raises(BadDatabase, match='table "moves" violates foreign key'):
        await copy(path, database_url)
    assert await schema.examine(database_url) is None


async def test_a_file_in_use_or_missing_is_refused(path, database_url):
    lock = file.prepare(path)
    with pytest.raises(BadDatabase, match="Another Cardhall process"):
        await copy(path, database_url)
    lock.close()
    with pytest.raises(BadDatabase, match="There is no database"):
        await copy(path.with_name("other.db"), database_url)
    assert await schema.examine(database_url) is None
