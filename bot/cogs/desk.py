"""The front desk, which every interaction passes: it turns away what must not go in, and answers errors."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.runtime.allowance import Allowance
from bot.sessions.manager import Sessions
from bot.sessions.refusals import FixedRefusal, WrongChannel
from bot.settings import Settings
from bot.table import Person, Preferences
from bot.ui.delivery.requests.audience import reader_language, server_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.permissions import still_there
from bot.ui.delivery.requests.reply import Reply
from bot.ui.delivery.stage import Stage
from bot.ui.names import literal
from bot.ui.screen import Screen
from bot.ui.screens.servers.admin import channel_list
from games.core.errors import MisreadInput, Refusal
from games.core.language import N_, Language, _, speak, speaking

log = logging.getLogger(__name__)

MOST_IN_FLIGHT = 200
MOST_FOR_A_SERVER = 60
MOST_FOR_A_PERSON = 6
MOST_BEING_ANSWERED = 1000
SECONDS_OF_BURST = 4
SECONDS_TO_FINISH = 3
APOLOGY = N_("Sorry: something went wrong on my side. Your game is safe. Try again, or use /hand.")


class NotInAServer(FixedRefusal):
    sentence = N_("Tables and scores belong to a server. Use this command in a server's channel.")


class NotAnAdmin(FixedRefusal):
    sentence = N_("That needs the Manage Server permission. Ask an admin.")


class TooFast(FixedRefusal):
    sentence = N_("That is more presses than I take in a second, so this one did nothing. Wait a moment.")


class TooBusy(FixedRefusal):
    sentence = N_("I am very busy just now, so that did nothing. Press again in a moment.")


class TooSlow(FixedRefusal):
    sentence = N_("I was too slow to post that. Try again.")


class Restarting(FixedRefusal):
    sentence = N_("I am restarting, so that did nothing. Your games are safe. Press again in a minute.")


@dataclass(frozen=True, slots=True)
class Request:
    interaction: discord.Interaction
    reply: Reply

    @property
    def person(self) -> Person:
        return self.member(self.interaction.user)

    @property
    def admin(self) -> Person:
        """Checked here as well as by Discord, where a server can hand a command to anyone."""
        person = self.person
        if not self.is_admin:
            raise NotAnAdmin
        return person

    @property
    def is_admin(self) -> bool:
        return self.interaction.permissions.manage_guild or self.interaction.permissions.administrator

    def member(self, user: discord.abc.User) -> Person:
        if self.interaction.guild_id is None:
            raise NotInAServer
        return Person(self.interaction.guild_id, user.id, user.display_name)


class Desk:
    def __init__(self, sessions: Sessions, stage: Stage, settings: Settings) -> None:
        self.sessions = sessions
        self.stage = stage
        rate = settings.presses_per_second
        self._presses = Allowance(time.perf_counter, at_once=1 + SECONDS_OF_BURST * rate, seconds=1 / rate)
        self._in_flight: dict[asyncio.Future[None], discord.Interaction] = {}
        self._being_answered = 0
        self._closed = False

    async def serve(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        # Refusals take memory too, and behind so many this one would come too late for Discord.
        if self._being_answered >= MOST_BEING_ANSWERED:
            return
        self._being_answered += 1
        reply = Reply(interaction, self.stage.painter, self.sessions.clock)
        served = asyncio.get_running_loop().create_future()
        try:
            try:
                speak(reader_language(interaction, self.sessions.people.remembered(interaction.user.id)))
                self._admit(interaction)
                self._in_flight[served] = interaction
                with self.sessions.tables.erasures.watching():
                    await self.speak_to_reader(interaction)
                    request = Request(interaction, reply)
                    if interaction.guild_id is not None:
                        await self.sessions.nicknames.notice(request.person)
                    await handler(request)
            except Refusal as refusal:
                await reply.say(sentence_of(refusal, interaction.guild))
            except Exception as error:
                if isinstance(error, DISCORD_ERRORS):
                    raise
                log.exception("An interaction failed")
                await reply.say(_(APOLOGY))
        except DISCORD_ERRORS as error:
            log.warning("Could not answer an interaction: %s", fault_of(error).name)
        finally:
            self._being_answered -= 1
            self._in_flight.pop(served, None)
            served.set_result(None)
            await reply.close()

    async def speak_to_reader(self, interaction: discord.Interaction) -> None:
        """While the database is away, what needs none of it is still answered."""
        try:
            preferences = await self.sessions.people.preferences(interaction.user.id)
        except Refusal:
            preferences = Preferences()
        speak(reader_language(interaction, preferences))

    async def public_language(self, request: Request) -> Language:
        interaction = request.interaction
        return await server_language(
            interaction.client, self.sessions.servers, request.person.server_id, interaction.guild_locale
        )

    async def share(self, request: Request, lay_out: Callable[[], Screen]) -> tuple[int, Screen]:
        """Shows the channel something of the asker's, in the server's language. Gives its id and screen."""
        await self.sessions.bans.check(request.person)
        self.stage.public_posts.admit_share(request.person)
        with speaking(await self.public_language(request)):
            screen = lay_out()
        if (handle := await request.reply.public(screen)) is None:
            raise TooSlow
        return handle.message_id, screen

    def excuse(self, user_id: int) -> None:
        """Someone who has just made a move is playing, not flooding."""
        self._presses.refill(user_id)

    async def close(self) -> None:
        self._closed = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=SECONDS_TO_FINISH)

    def _admit(self, interaction: discord.Interaction) -> None:
        user_id = interaction.user.id
        if self._closed:
            raise Restarting
        if self.stage.painter.behind or len(self._in_flight) > MOST_IN_FLIGHT // 2:
            self.sessions.capacity.fell_behind()
        if len(self._in_flight) >= MOST_IN_FLIGHT or self._has_had_its_share(interaction):
            raise TooBusy
        if self._presses.next_free(user_id):
            raise TooFast
        self._presses.spend(user_id)

    def _has_had_its_share(self, interaction: discord.Interaction) -> bool:
        """Whatever holds up one person or server, there is room for the others."""
        others = self._in_flight.values()
        return (
            sum(other.user.id == interaction.user.id for other in others) >= MOST_FOR_A_PERSON
            or sum(other.guild_id == interaction.guild_id for other in others) >= MOST_FOR_A_SERVER
        )


def sentence_of(refusal: Refusal, guild: discord.Guild | None = None) -> str:
    if isinstance(refusal, WrongChannel):
        if channels := still_there(guild, refusal.channels):
            return _(
                "This server keeps card games to certain channels. Play in {channels}.",
                channels=channel_list(channels),
            )
        return _(
            "Every channel where this server allowed card games has been deleted. "
            "Ask an admin to allow another with /admin channels."
        )
    return literal(str(refusal)) if isinstance(refusal, MisreadInput) else str(refusal)
