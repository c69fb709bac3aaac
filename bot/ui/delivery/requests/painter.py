"""Turns a Screen into Discord components and files."""

import asyncio
import io
import logging
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.runtime.recent import Recent
from bot.ui.delivery.requests.commands import pressable
from bot.ui.delivery.requests.components import PICTURE, buttons_alone, laid_out
from bot.ui.delivery.requests.faults import Fault
from bot.ui.screen import Download, Image, Screen

log = logging.getLogger(__name__)

LONGEST_QUEUE = 24
SHARE_OF_THE_LOOP = 1 / 4
SECONDS_OF_CREDIT = 0.1
SECONDS_WITHOUT_UPLOADS = 600
MOST_LIMITED_SERVERS = 10_000


class Payload(NamedTuple):
    view: ui.LayoutView
    uploads: dict[str, bytes]

    def to_send(self, mentions: discord.AllowedMentions | None = None) -> dict[str, Any]:
        mentions = mentions or discord.AllowedMentions.none()
        return {"view": self.view, "files": self._files(), "allowed_mentions": mentions}

    def to_edit(self) -> dict[str, Any]:
        # Discord rebuilds mentions on every edit.
        mentions = discord.AllowedMentions.none()
        return {"view": self.view, "attachments": self._files(), "allowed_mentions": mentions}

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(content), name) for name, content in self.uploads.items()]


class Painter:
    """When pictures queue up or fail, messages go out in text alone.

    Handing a quick picture to a thread costs a good part of what drawing it does. So those are drawn on the
    event loop, up to a share of its time, and only the rest go to the thread.
    """

    def __init__(
        self, now: Callable[[], float] = time.monotonic, stopwatch: Callable[[], float] = time.perf_counter
    ) -> None:
        self.command_ids: Mapping[str, int] = {}
        self._stopwatch = stopwatch
        self._paid_off_at = stopwatch()
        self._thread = ThreadPoolExecutor(1, "painter")
        self._queued = 0
        self._limited: Recent[int | None, bool] = Recent(now, SECONDS_WITHOUT_UPLOADS, MOST_LIMITED_SERVERS)

    @property
    def behind(self) -> bool:
        return self._queued > LONGEST_QUEUE // 2

    def may_upload(self, server_id: int | None) -> bool:
        return not self._limited.get(server_id)

    def note(self, fault: Fault, server_id: int | None) -> None:
        """Discord bans a host that is refused too often, so one refusal speaks for its whole server."""
        if fault is Fault.UPLOADS_LIMITED:
            self._limited.put(server_id, True)

    async def paint(self, screen: Screen, *, pictures: bool = True, server_id: int | None = None) -> Payload:
        pictures = pictures and self.may_upload(server_id)
        image = next((block for block in screen.blocks if isinstance(block, Image)), None)
        return assemble(screen, await self._draw(image) if image and pictures else None, self.command_ids)

    def in_words(self, screen: Screen) -> Payload:
        return assemble(screen, None, self.command_ids)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def _draw(self, image: Image) -> bytes | None:
        if self._queued >= LONGEST_QUEUE:
            return None
        self._queued += 1
        try:
            if image.quick and self._queued == 1 and self._has_credit:
                return self._draw_on_the_loop(image)
            return await asyncio.get_running_loop().run_in_executor(self._thread, image.draw)
        except Exception:
            log.exception("Could not draw a picture")
            return None
        finally:
            self._queued -= 1

    @property
    def _has_credit(self) -> bool:
        return self._paid_off_at < self._stopwatch() + SECONDS_OF_CREDIT

    def _draw_on_the_loop(self, image: Image) -> bytes:
        began = self._stopwatch()
        png = image.draw()
        self._paid_off_at = max(self._paid_off_at, began) + (self._stopwatch() - began) / SHARE_OF_THE_LOOP
        return png


def assemble(
    screen: Screen, png: bytes | None = None, command_ids: Mapping[str, int] | None = None
) -> Payload:
    if png is None and screen.in_words:
        screen = screen.in_words()
    blocks = [block for block in screen.blocks if png or not isinstance(block, Image)]
    if command_ids:
        with_commands = [pressable(each, command_ids) if isinstance(each, str) else each for each in blocks]
        blocks = with_commands if Screen(*with_commands).fits else blocks
    uploads = {block.name: block.content for block in blocks if isinstance(block, Download)}
    return Payload(laid_out(blocks, screen.accent), uploads | ({PICTURE: png} if png else {}))


def plain(screen: Screen) -> dict[str, Any]:
    """A screen's text and buttons as an ordinary message, for only that has words in a push notification."""
    return {"content": screen.text, "view": buttons_alone(screen.blocks)}


def mentioning(user_ids: Iterable[int], role_id: int | None = None) -> discord.AllowedMentions:
    """Lets a message ring these people and this role, and nobody else."""
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(user_id) for user_id in user_ids]
    if role_id:
        mentions.roles = [discord.Object(role_id)]
    return mentions
