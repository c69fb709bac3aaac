"""Puts the bot together."""

import asyncio
import logging
import sys
from contextlib import AsyncExitStack
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import HallCog, PressRouter
from bot.cogs.daily import DailyCog
from bot.cogs.desk import Desk
from bot.cogs.events.entering import EnteringCog
from bot.cogs.events.organising import EventsCog
from bot.cogs.finding import FindingCog
from bot.cogs.gateway import GatewayCog
from bot.cogs.home import HomeCog
from bot.cogs.lessons import LessonsCog
from bot.cogs.lobbies.lobby import LobbyCog
from bot.cogs.lobbies.next_game import NextGameCog
from bot.cogs.lobbies.opening import OpeningCog
from bot.cogs.people import PeopleCog
from bot.cogs.playing import PlayingCog
from bot.cogs.records import RecordsCog
from bot.cogs.registration import register_commands
from bot.cogs.reviews import ReviewsCog
from bot.cogs.servers import ServersCog
from bot.runtime.clock import Clock
from bot.runtime.jobs import Jobs
from bot.runtime.turn_taking import IdentifyLimit, alone
from bot.sessions.manager import Sessions
from bot.settings import Settings
from bot.storage.engine.database import CannotSave
from bot.ui.delivery.events.threads import make_threads
from bot.ui.delivery.requests.long_limits import LongLimits
from bot.ui.delivery.requests.pacer import ticket_trace
from bot.ui.delivery.requests.permissions import INVITED_WITH
from bot.ui.delivery.stage import Stage
from games.registry import SKIPPED

COGS: tuple[type[HallCog], ...] = (
    OpeningCog,
    LobbyCog,
    NextGameCog,
    PlayingCog,
    FindingCog,
    HomeCog,
    LessonsCog,
    PeopleCog,
    EventsCog,
    EnteringCog,
    DailyCog,
    RecordsCog,
    ReviewsCog,
    ServersCog,
    GatewayCog,
)

log = logging.getLogger(__name__)

CONNECTING = "connecting"
# The least that discord.py allows. Past it we hear of the limit, and can post a table anew.
LONGEST_WAIT_FOR_A_LIMIT = 30
SECONDS_BETWEEN_TRIES = 2


class Cardhall(commands.AutoShardedBot):
    sessions: Sessions
    stage: Stage

    def __init__(self, settings: Settings, clock: Clock) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT_FOR_A_LIMIT,
            http_trace=LongLimits().added_to(ticket_trace()),
            proxy=settings.proxy,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self.settings = settings
        self._clock = clock
        self._open = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._stopping = False
        self._retrying = Jobs(self._get_ready_again, clock)

    async def setup_hook(self) -> None:
        """Closing undoes this backwards: requests finish, then computers, messages and the database."""
        self.shard_count = self._connection.shard_count or (await self.http.get_bot_gateway())[0]
        self.sessions = await Sessions.open(
            self.settings,
            self._clock,
            self.shard_count,
            lambda event, positions: make_threads(
                self, self.sessions.servers, self.stage.pacer, event, positions
            ),
        )
        self._open.push_async_callback(self.sessions.close)
        self.sessions.uptime.stop(CONNECTING)
        self._identify_limit = IdentifyLimit(self.sessions.database, self._clock)
        self._open.push_async_callback(self._identify_limit.close)
        self.stage = Stage(self, self.sessions, self.settings.requests_per_second)
        self._open.push_async_callback(self.stage.close)
        self._open.push_async_callback(self.sessions.wind_down)
        desk = Desk(self.sessions, self.stage, self.settings)
        self._open.push_async_callback(desk.close)
        await self.stage.publisher.recall()
        cogs = [cog(desk) for cog in COGS]
        for cog in (*cogs, PressRouter(desk, cogs)):
            await self.add_cog(cog)
        async with alone(self.sessions.database, self._clock, "commands"):
            self.stage.painter.command_ids = await register_commands(self.tree, self.sessions)

    async def launch_shards(self) -> None:
        # Given a shard count, discord.py skips asking where the gateway is.
        _, gateway, limit = await self.http.get_bot_gateway()
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        self._identify_limit.max_concurrency = limit["max_concurrency"]
        await super().launch_shards()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._identify_limit.wait(shard_id or 0)

    async def on_ready(self) -> None:
        """This comes some seconds after connecting, by when the bot may have been told to stop."""
        async with self._starting:
            if self._stopping:
                return
            self.sessions.uptime.resume(CONNECTING)
            self.stage.publisher.catch_up()
            self.stage.deadlines.watch()
            await self.stage.event_posts.catch_up()
            await self.stage.calendar.catch_up()
            await self.sessions.start()
            await self.sessions.privacy.reconcile(self._is_in_server)
            # Only now, or a server that came back while the bot was down would be erased.
            await self.sessions.timers.start(self.sessions.shards.is_ours)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """What the database was not there for, getting ready again makes up: tables, timers and servers."""
        if not isinstance(sys.exception(), CannotSave):
            await super().on_error(event_method, *args, **kwargs)
        elif self.is_ready():
            self._retrying.request_later(None, SECONDS_BETWEEN_TRIES)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        """The gateway closes last, so that presses are still answered. Its other events need the database."""
        self._stopping = True
        await self.remove_cog(GatewayCog.__cog_name__)
        await self._retrying.close(0)
        async with self._starting:
            await self._open.aclose()
        await super().close()

    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=INVITED_WITH)

    async def _get_ready_again(self, _: None) -> None:
        try:
            await self.on_ready()
        except CannotSave:
            self._retrying.request_later(None, SECONDS_BETWEEN_TRIES)

    def _is_in_server(self, server_id: int) -> bool | None:
        return self.get_guild(server_id) is not None if self.sessions.shards.is_ours(server_id) else None


def create_bot(settings: Settings, clock: Clock | None = None) -> Cardhall:
    """The bot, not yet connected. By default it keeps discord.py's time, which a simulator can move."""
    for skipped in SKIPPED:
        log.warning(skipped.line)
    return Cardhall(settings, clock or Clock(lambda: discord.utils.utcnow().timestamp()))
