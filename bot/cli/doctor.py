"""Checks what `cardhall run` needs, changes nothing, and says what to fix."""

import asyncio
import difflib
import os
import shutil
from argparse import Namespace
from collections.abc import Callable
from functools import cache, partial

import discord
from pydantic import SecretStr

from bot.cli.connection import reaching_discord, token_of
from bot.cli.portal import check_install
from bot.settings import (
    ENV_FILE,
    PREFIX,
    BadSetting,
    Settings,
    load_settings,
    read_env_file,
    unused_database_url,
)
from bot.storage.engine import schema
from games.core.errors import Refusal
from games.core.words import count
from games.registry import INSTALLED, SKIPPED

MEGABYTE = 1024 * 1024
LEAST_FREE = 50 * MEGABYTE


class NeedsFixing(Refusal):
    pass


def main(arguments: Namespace) -> None:
    settings = load_settings()
    application = cache(partial(_log_in, settings))
    passed = [
        _report("settings", lambda: _settings(settings)),
        _report("database", lambda: _database(settings)),
        *_report_games(),
        logged_in := _report("token", lambda: _token(application())),
    ]
    if logged_in:
        passed.append(_report("install", lambda: check_install(application())))
    if problems := passed.count(False):
        raise NeedsFixing(f"{count(problems, 'thing')} to fix.")


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok   {name}: {check()}")
    except Refusal as problem:
        print(f"FIX  {name}: {problem}")
        return False
    return True


def _report_games() -> list[bool]:
    for box in INSTALLED:
        print(f"ok   game: {box.name} comes from {box.package}")
    for skipped in SKIPPED:
        print(f"FIX  game: {skipped.line}")
    return [False for _each in SKIPPED]


def _settings(settings: Settings) -> str:
    known = [PREFIX + name.upper() for name in Settings.model_fields if name != "discord_token"]
    known.append("DISCORD_TOKEN")
    for name in (*read_env_file(ENV_FILE), *os.environ):
        if name.startswith(PREFIX) and name not in known:
            nearest = difflib.get_close_matches(name, known, 1, 0)[0]
            raise BadSetting(f"{name} is not a setting. The nearest is {nearest}.")
    source = f"{ENV_FILE} and the environment" if ENV_FILE.is_file() else "the environment"
    return ". ".join(filter(None, (f"read from {source}", unused_database_url(settings))))


def _database(settings: Settings) -> str:
    if settings.database_url:
        return _postgres(settings.database_url)
    schema.check_writable(settings.database)
    path = settings.database.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE:
        raise schema.BadDatabase(f"Only {free // MEGABYTE} MB are free in {folder}. Make room.")
    if not path.exists():
        return f"{path} will be created at the first run"
    return f"{path} is sound{_migrations_to_come(schema.examine(path))}"


def _postgres(url: SecretStr) -> str:
    from bot.storage.engine.postgres.schema import examine

    pending = asyncio.run(examine(url))
    if pending is None:
        return "PostgreSQL answers, and the first run will create the tables"
    return f"PostgreSQL answers with Cardhall's tables{_migrations_to_come(pending)}"


def _migrations_to_come(pending: int) -> str:
    return f", and the next run will apply {count(pending, 'migration')}" if pending else ""


def _log_in(settings: Settings) -> discord.AppInfo:
    async def log_in() -> discord.AppInfo:
        async with discord.Client(intents=discord.Intents(guilds=True), proxy=settings.proxy) as client:
            await client.login(token_of(settings))
            assert client.application is not None
            return client.application

    with reaching_discord(settings):
        return asyncio.run(log_in())


def _token(application: discord.AppInfo) -> str:
    return f"Discord knows it as {application.name}"
