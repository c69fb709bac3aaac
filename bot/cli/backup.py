import time
from argparse import Namespace

from bot.runtime import backups
from bot.settings import load_settings
from bot.storage.engine.schema import BadDatabase


def main(arguments: Namespace) -> None:
    settings = load_settings()
    if settings.database_url:
        raise BadDatabase(
            "CARDHALL_DATABASE_URL is set, and PostgreSQL has its own tools. "
            "Use pg_dump: see docs/postgresql.md."
        )
    copy = backups.back_up_by_hand(settings.database, arguments.file, time.time())
    print(f"Backed up to {copy}")
