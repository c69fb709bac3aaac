import logging
import os

import pytest

from benchmarks.postgres import throwaway_postgres
from bot.runtime.memory import tune_memory
from bot.sessions.playing import search_pool
from bot.settings import Settings
from games import registry
from tests import tally

# A designer may have a game installed beside the checkout. These tests are about ours.
for _box in registry.INSTALLED:
    del registry.GAMES[_box.id]


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="store in a throwaway PostgreSQL, not in SQLite")


def pytest_collection_modifyitems(config, items):
    """A long test that began last would keep one worker busy while the others stood idle."""
    items.sort(key=lambda item: item.get_closest_marker("long") is None)
    other_database = "sqlite" if config.getoption("postgres") else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other_database)])
    items[:] = [item for item in items if not item.get_closest_marker(other_database)]


def pytest_collection_finish():
    """As `cardhall run` does. Otherwise the collector walks every collected test again and again."""
    tune_memory()


@pytest.fixture(autouse=True)
def away_from_real_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("CARDHALL_", "DISCORD_TOKEN")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def errors_logged():
    """The bot logs what it cannot raise, so a test that expects such an error must clear this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture(autouse=True)
def searches_that_do_not_starve(monkeypatch):
    """Beside other tests, a worker with a low priority can take longer to start than the pool waits."""
    monkeypatch.setattr(search_pool, "NICENESS", 0)


@pytest.fixture(scope="session")
def postgres():
    """Each worker has a server of its own, so a test may stop it."""
    with throwaway_postgres(durable=False) as server:
        yield server


@pytest.fixture
def database_url(request):
    """An empty PostgreSQL database, or None when the tests run on SQLite."""
    if not request.config.getoption("postgres"):
        yield None
        return
    server = request.getfixturevalue("postgres")
    yield (url := server.new_database())
    server.start()
    server.drop(url)


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(
        database=tmp_path / "cardhall.db", database_url=database_url, computer_pause=0, search_workers=0
    )


@pytest.fixture
def with_tally(monkeypatch):
    monkeypatch.setattr(registry, "BOXES", (*registry.BOXES, tally.BOX))
    monkeypatch.setitem(registry.GAMES, tally.BOX.id, tally.BOX)
