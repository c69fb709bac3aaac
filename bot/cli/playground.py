import asyncio
import importlib.util
import tempfile
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from bot.cli.run import stop_on_signals
from bot.runtime.logs import start_logging
from bot.settings import Settings, load_settings
from games.core.errors import Refusal


class NoPlayground(Refusal):
    pass


def main(arguments: Namespace) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise NoPlayground(
            "The playground needs the extra `playground`. Install Cardhall again with [playground]."
        )
    with tempfile.TemporaryDirectory(prefix="cardhall-") as folder:
        own = {
            "database": Path(folder, "playground.db"),
            "database_url": None,
            "shard_count": None,
            "shard_ids": None,
            "log_level": "WARNING",
        }
        settings = load_settings().model_copy(update=own)
        asyncio.run(_serve(settings, arguments.port, browser=not arguments.no_browser))


async def _serve(settings: Settings, port: int | None, *, browser: bool) -> None:
    from bot.playground.server import playground

    # After the import, during which simcord makes discord.py warn of things that do not concern us.
    start_logging(settings)
    stop = stop_on_signals()
    async with playground(settings, port or 0) as url:
        print(f"The playground is at {url} (Ctrl+C ends it)", flush=True)
        if browser:
            # A text browser would hold its caller until it is closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await stop.wait()
