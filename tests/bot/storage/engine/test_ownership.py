"""Files that this user may read but not write, as on a volume that another user has used."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.storage.engine import schema

pytestmark = pytest.mark.skipif(not hasattr(os, "geteuid"), reason="needs POSIX permissions")
NOBODY = 65534


@pytest.fixture
def database():
    """Not in pytest's folder, which only its owner can enter."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder).resolve() / "hall.db"
        schema.prepare(path).close()
        path.parent.chmod(0o777)
        for file in path.parent.iterdir():
            file.chmod(0o666)
        yield path


@contextmanager
def read_only(path):
    """Root may write anything, so it becomes somebody else."""
    path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("name", ["hall.db", "hall.db.lock", "hall.db-wal", "hall.db-shm", ""])
def test_what_cannot_be_written_is_named_at_the_start(database, name):
    barred = database.parent / name
    barred.touch()
    with read_only(barred), pytest.raises(schema.BadDatabase) as refusal:
        schema.prepare(database)
    assert str(refusal.value).startswith(f"This user cannot write {barred}. Change the owner")


def test_a_lock_that_is_only_read_starts_no_bot_even_if_the_system_says_it_may_be_written(
    database, monkeypatch
):
    monkeypatch.setattr(os, "access", lambda *arguments, **options: True)
    with read_only(database.with_name("hall.db.lock")), pytest.raises(schema.BadDatabase, match="readonly"):
        schema.prepare(database)
