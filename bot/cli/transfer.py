import asyncio
from argparse import Namespace

from tqdm import tqdm

from bot.settings import PREFIX, BadSetting, load_settings
from games.core.words import count


def main(arguments: Namespace) -> None:
    settings = load_settings()
    if settings.database_url is None:
        raise BadSetting(f"{PREFIX}DATABASE_URL is not set. It names the PostgreSQL database to copy into.")
    from bot.storage.upkeep.transfer import transfer

    with tqdm(bar_format="{l_bar}{bar}| {elapsed}<{remaining}", total=1, leave=False, disable=None) as bar:

        def show(done: int, steps: int) -> None:
            bar.total = steps
            bar.update(done - bar.n)

        rows = asyncio.run(transfer(settings.database, settings.database_url, show))
    print(
        f"Copied and checked {count(sum(rows.values()), 'row')}: {count(rows['servers'], 'server')}, "
        f"{count(rows['tables'], 'table')} and {count(rows['moves'], 'move')}. "
        f"{settings.database} is unchanged."
    )
