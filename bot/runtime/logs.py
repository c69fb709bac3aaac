"""Logging that never holds a token or a hand."""

import logging
import re
import sqlite3
import traceback
from types import TracebackType

import discord

from bot.settings import Settings

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")
_HARMLESS_ERRORS = (OSError, sqlite3.Error, discord.DiscordException)

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        line = _INTERACTION_TOKEN.sub(r"\1<token>", super().format(record))
        return line.replace(self._token, "<token>") if self._token else line

    def formatException(self, ei: ExceptionInfo) -> str:
        """An error's own text is left out, unless it is of a kind that cannot quote a game's state."""
        kind, error, frames = ei
        text = f": {error}" if isinstance(error, _HARMLESS_ERRORS) else ""
        return f"Traceback:\n{''.join(traceback.format_tb(frames))}{kind.__name__ if kind else ''}{text}"


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    token = settings.discord_token
    handler.setFormatter(DiscreetFormatter(token.get_secret_value() if token else None))
    # Libraries stay above DEBUG, where discord.py logs whole payloads and aiosqlite whole queries.
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(max(level, logging.WARNING))
    # It announces each attempt to log in, which would stand above the one line that says why it failed.
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))
