"""Answers one interaction, in time, and without ever putting something private in a public message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.runtime.clock import Clock
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.painter import Painter, Payload
from bot.ui.delivery.requests.permissions import may_attach
from bot.ui.screen import Screen
from games.core.errors import Refusal
from games.core.language import _

log = logging.getLogger(__name__)

T = TypeVar("T")

SECONDS_BEFORE_DEFERRING = 1.5
# A token lasts 15 minutes.
TOKEN_LIFE = 14.5 * 60


class FileRefused(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Discord will not take a file from me in this server just now. Try again later."))


@dataclass(frozen=True, slots=True)
class Handle:
    """Edits one message through an interaction's token, which the bot's rate limit does not count."""

    interaction: discord.Interaction
    message_id: int
    expires: float
    is_followup: bool = False

    async def edit(self, payload: Payload) -> None:
        if self.is_followup:
            await self.interaction.followup.edit_message(self.message_id, **payload.to_edit())
        else:
            await self.interaction.edit_original_response(**payload.to_edit())


class Reply:
    def __init__(self, interaction: discord.Interaction, painter: Painter, clock: Clock) -> None:
        self._interaction = interaction
        self._painter = painter
        self._source = interaction.message
        self._expires = clock.now() + TOKEN_LIFE
        self._acknowledged = False
        self._thinking_id: int | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(
            SECONDS_BEFORE_DEFERRING, self._start_deferring
        )

    @property
    def private_source_id(self) -> int | None:
        """The message that `replace` would take the place of."""
        return self._source.id if self._source and self._source.flags.ephemeral else None

    async def private(self, screen: Screen) -> Handle:
        """A new message that only the asker sees."""
        return await self._deliver(screen, self._send_privately)

    async def replace(self, screen: Screen) -> Handle:
        """In place of the pressed message if that is private, and otherwise as a new private one."""
        if self.private_source_id is None:
            return await self.private(screen)
        return await self._deliver(screen, self._edit_source)

    async def revise(self, handle: Handle, screen: Screen) -> None:
        """In place of a message that this reply has sent."""
        await self._deliver(screen, handle.edit)

    async def public(self, screen: Screen) -> Handle | None:
        """Gives nothing if the interaction had to be deferred, because that was done privately."""

        async def send(payload: Payload) -> Handle | None:
            if self._acknowledged:
                return None
            response = await self._interaction.response.send_message(**payload.to_send())
            self._acknowledged = True
            return self._handle(response.message_id)

        return await self._deliver(screen, send)

    async def say(self, text: str) -> None:
        await self.private(Screen(text))

    async def acknowledge(self) -> Handle | None:
        """Answers a press with no message, and gives a handle on the message that was pressed."""
        await self._stop_watchdog()
        if not self._acknowledged:
            await self._defer()
        return self._handle(self._source.id) if self._source and self._acknowledged else None

    async def form(self, modal: discord.ui.Modal) -> None:
        await self._stop_watchdog()
        if self._acknowledged:
            await self.say(_("I was too slow to open the form. Press the button again."))
            return
        modal.stop()
        await self._interaction.response.send_modal(modal)
        self._acknowledged = True

    async def close(self) -> None:
        await self._stop_watchdog()

    async def _deliver(self, screen: Screen, send: Callable[[Payload], Awaitable[T]]) -> T:
        server_id = self._interaction.guild_id
        payload = await self._painter.paint(
            screen, pictures=may_attach(self._interaction), server_id=server_id
        )
        await self._stop_watchdog()
        try:
            return await send(payload)
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            self._painter.note(fault, server_id)
            if fault is Fault.ALREADY_ANSWERED:
                self._acknowledged = True
            elif fault.may_be_the_picture and payload.uploads:
                payload = self._painter.in_words(screen)
                if payload.uploads:
                    raise FileRefused from error
            elif fault is not Fault.PASSING:
                raise
            return await send(payload)

    async def _send_privately(self, payload: Payload) -> Handle:
        interaction = self._interaction
        if not self._acknowledged:
            response = await interaction.response.send_message(ephemeral=True, **payload.to_send())
            self._acknowledged = True
            return self._handle(response.message_id)
        if self._thinking_id is not None:
            handle = self._handle(self._thinking_id)
            await handle.edit(payload)
            self._thinking_id = None
            return handle
        message = await interaction.followup.send(ephemeral=True, wait=True, **payload.to_send())
        return Handle(interaction, message.id, self._expires, is_followup=True)

    async def _edit_source(self, payload: Payload) -> Handle:
        assert self._source is not None
        handle = self._handle(self._source.id)
        if self._acknowledged:
            await handle.edit(payload)
        else:
            await self._interaction.response.edit_message(**payload.to_edit())
            self._acknowledged = True
        return handle

    def _handle(self, message_id: int | None) -> Handle:
        assert message_id is not None
        return Handle(self._interaction, message_id, self._expires)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _stop_watchdog(self) -> None:
        self._watchdog.cancel()
        if self._deferring:
            await self._deferring

    async def _defer(self) -> None:
        """A deferred press keeps the pressed message as its original response, and that may be public."""
        try:
            response = await self._interaction.response.defer(ephemeral=True, thinking=self._source is None)
        except DISCORD_ERRORS as error:
            log.warning("Could not acknowledge an interaction: %s", fault_of(error).name)
            return
        self._acknowledged = True
        if self._source is None and response:
            self._thinking_id = response.message_id
