import asyncio
import logging
import signal
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from bot.app import create_bot
from bot.cli.connection import reaching_discord, token_of
from bot.cli.upkeep import Upkeep
from bot.runtime import health
from bot.runtime.clock import Clock
from bot.runtime.logs import start_logging
from bot.runtime.memory import tune_memory
from bot.settings import Settings, load_settings, unused_database_url
from bot.storage.engine import schema

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    settings = load_settings()
    token = token_of(settings)
    # Before Discord is troubled, so that a bad database or a second process is refused at once.
    _prepare_database(settings)
    start_logging(settings)
    if unused := unused_database_url(settings):
        log.warning(unused)
    tune_memory()
    with reaching_discord(settings), asyncio.Runner(loop_factory=_fastest_loop()) as runner:
        runner.run(serve(settings, token))


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop


def _prepare_database(settings: Settings) -> None:
    if settings.database_url:
        from bot.storage.engine.postgres.schema import prepare

        asyncio.run(prepare(settings.database_url))
    else:
        schema.prepare(settings.database).close()


async def serve(settings: Settings, token: str) -> None:
    stop = stop_on_signals()
    async with create_bot(settings, Clock()) as bot, Upkeep(bot) as upkeep:
        await bot.login(token)
        await upkeep.start()
        print(f"Invite Cardhall to a server: {bot.invite_link()}", flush=True)
        connected = asyncio.create_task(bot.connect())
        stopped = asyncio.create_task(stop.wait())
        displaced = asyncio.create_task(bot.sessions.processes.displaced())
        beating = asyncio.create_task(
            health.keep_beating(health.place_of(settings), lambda: not bot.sessions.uptime.stopped)
        )
        await asyncio.wait([connected, stopped, displaced], return_when=asyncio.FIRST_COMPLETED)
        if connected.done():
            connected.result()
        log.info("Finishing what is in flight")
        # Shards that are connected stay so. One that is still connecting would fail against a closed bot.
        connected.cancel()
        beating.cancel()
        if displaced.done():
            raise displaced.result()


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers, and Ctrl+C cancels the main task there instead.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
