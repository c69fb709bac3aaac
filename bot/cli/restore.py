import time
from argparse import Namespace

from bot.settings import load_settings
from bot.storage.engine.schema import BadDatabase
from bot.storage.upkeep import restoring


def main(arguments: Namespace) -> None:
    settings = load_settings()
    if settings.database_url:
        raise BadDatabase("This restores only a SQLite file. For PostgreSQL, see docs/postgresql.md.")
    tables, knew_what_followed, kept_aside = restoring.restore(arguments.file, settings.database, time.time())
    print(f"Restored {settings.database} from {arguments.file}")
    if kept_aside:
        print(f"The replaced database is kept as {kept_aside}")
    if not knew_what_followed:
        print("Nothing tells what was played after this backup, so no game in play stays rated.")
    print(f"Live tables that go on as they were: {tables.untouched:,}")
    print(f"Games that go on unrated: {tables.unrated:,}")
    print(f"Lobbies closed: {tables.lobbies_closed:,}")
    print(f"Events called off, with any weekly repeats: {tables.events_called_off:,}")
    print(f"Start the bot. Its next table will be number {tables.next_number}.")
