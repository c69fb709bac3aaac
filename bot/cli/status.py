import asyncio
import time
from argparse import Namespace
from datetime import UTC, datetime

from bot.runtime import backups
from bot.runtime.clock import DAY
from bot.settings import Settings, load_settings
from bot.storage.upkeep import census


def main(arguments: Namespace) -> None:
    settings, now = load_settings(), time.time()
    counted = asyncio.run(census.take(settings.store, now - DAY, now - 7 * DAY))
    print(f"Servers:      {counted.servers:,}")
    print(f"Live tables:  {counted.in_play:,} in play, {counted.lobbies:,} in the lobby")
    print(
        f"Games a day:  {counted.ended_in_a_day:,} in the last 24 hours, "
        f"{counted.ended_in_a_week / 7:,.1f} on average over 7 days"
    )
    print(f"Last backup:  {_last_backup(settings)}")


def _last_backup(settings: Settings) -> str:
    if settings.database_url:
        return "not known, because PostgreSQL is backed up with its own tools"
    if backup := backups.latest(settings.database):
        return f"{datetime.fromtimestamp(backup.made_at, UTC):%Y-%m-%d %H:%M} UTC, {backup.file}"
    return "none"
