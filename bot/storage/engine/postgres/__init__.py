"""The database on a PostgreSQL server, through asyncpg. Several processes may share it."""

from importlib.util import find_spec

from bot.storage.engine.schema import BadDatabase

if not (find_spec("asyncpg") and find_spec("greenlet")):
    raise BadDatabase(
        "CARDHALL_DATABASE_URL needs the extra `postgres`. Install Cardhall again with [postgres]."
    )
