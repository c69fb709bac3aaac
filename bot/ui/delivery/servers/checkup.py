"""Tries, in one channel, each kind of request that play makes, and removes what it posted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

import discord

from bot.sessions.answers import HouseRules
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, fault_of
from bot.ui.delivery.requests.pacer import Lane, Pacer
from bot.ui.delivery.requests.painter import Painter, Payload, assemble, mentioning, plain
from bot.ui.delivery.requests.permissions import (
    is_open_to,
    may_create_events,
    missing_for_threads,
    missing_to_attach,
    missing_to_post,
)
from bot.ui.delivery.requests.reply import Handle
from bot.ui.delivery.requests.threads import start_thread
from bot.ui.delivery.servers.remedies import permissions_remedy, remedy
from bot.ui.screen import Screen
from bot.ui.screens.servers.checkup import Finding, Trial, TrialResult, sample_ping, sample_screen
from games.core.language import Language, _, speaking

log = logging.getLogger(__name__)

SECONDS_FOR_A_NOTICE = 2


class NoPicture(Exception):
    """The painter gave text alone, and sending that would prove nothing."""


class Checkup:
    """Makes its own requests, for those of play fall back to text and would hide a fault."""

    def __init__(
        self, interaction: discord.Interaction, painter: Painter, pacer: Pacer, public: Language
    ) -> None:
        """`public` is the language of what it posts in the channel."""
        assert interaction.guild_id is not None and interaction.channel_id is not None
        self._interaction = interaction
        self._painter = painter
        self._pacer = pacer
        self._server_id = interaction.guild_id
        self._channel = interaction.client.get_partial_messageable(interaction.channel_id)
        self._posted: list[int] = []
        self._thread_id: int | None = None
        with speaking(public):
            self._sample, self._sample_ping = sample_screen(), sample_ping(interaction.user.id)
            self._thread_name = _("Cardhall check {number}", number=interaction.id % 100_000)

    async def run(self, private: Handle, rules: HouseRules) -> list[Finding]:
        """`private` is a message that only the asker sees."""
        to_post, to_attach = missing_to_post(self._interaction), missing_to_attach(self._interaction)
        try:
            post = await self._try(Trial.POST, self._post, to_post)
            picture = Finding(Trial.PICTURE, TrialResult.UNTRIED)
            ping = Finding(Trial.PING, TrialResult.UNTRIED)
            if post.verdict is TrialResult.PASSED:
                picture = await self._try(
                    Trial.PICTURE, partial(self._redraw, self._edit, self._sample), to_attach
                )
                ping = await self._try(Trial.PING, self._ping, to_post)
            hand = await self._try(
                Trial.PRIVATE_PICTURE, partial(self._redraw, private.edit, sample_screen()), to_attach
            )
            thread = await self._try_a_thread(post, wanted=rules.threads)
        finally:
            litter = await self._clean_up()
        answer = Finding(Trial.PRIVATE, TrialResult.PASSED)
        return [
            post,
            picture,
            answer,
            hand,
            ping,
            *thread,
            self._calendar(),
            *litter,
            *self._forbidden_by(rules),
        ]

    def _calendar(self) -> Finding:
        """Goes by the permissions, for the whole server would see a test entry. Play needs none of it."""
        guild = self._interaction.client.get_guild(self._server_id)
        if guild and may_create_events(guild) and is_open_to(guild.default_role, self._channel.id):
            return Finding(Trial.CALENDAR, TrialResult.PASSED)
        note = _("For the Events list, my role needs Create Events, and everyone must see this channel.")
        return Finding(Trial.CALENDAR, TrialResult.UNTRIED, note)

    def _forbidden_by(self, rules: HouseRules) -> list[Finding]:
        here = {self._channel.id, getattr(self._interaction.channel, "parent_id", None)}
        if not rules.channels or here & set(rules.channels):
            return []
        advice = _("The house rules keep play to other channels. Allow this one with `/admin channels`.")
        return [Finding(Trial.HOUSE_RULES, TrialResult.FAILED, advice)]

    async def _try(self, trial: Trial, attempt: Callable[[], Awaitable[None]], missing: list[str]) -> Finding:
        try:
            await attempt()
        except NoPicture:
            advice = _("I could not draw a picture just now. If that lasts, tell the bot's operator.")
            return Finding(trial, TrialResult.FAILED, advice)
        except DISCORD_ERRORS as error:
            log.info("A check failed at %s: %s", trial.name, fault_of(error).name)
            return Finding(trial, TrialResult.FAILED, remedy(error, self._interaction, missing))
        # Play goes by the permissions, even where Discord lets a request through without them.
        if missing:
            return Finding(trial, TrialResult.FAILED, permissions_remedy(missing))
        return Finding(trial, TrialResult.PASSED)

    async def _post(self) -> None:
        async with self._turn("send"):
            self._posted.append((await self._channel.send(**assemble(self._sample).to_send())).id)

    async def _edit(self, payload: Payload) -> None:
        async with self._turn("edit"):
            await self._channel.get_partial_message(self._posted[0]).edit(**payload.to_edit())

    async def _redraw(self, edit: Callable[[Payload], Awaitable[None]], sample: Screen) -> None:
        """Twice, because replacing a picture can fail where adding one does not."""
        for _edit in range(2):
            payload = await self._painter.paint(sample)
            if not payload.uploads:
                raise NoPicture
            await edit(payload)

    async def _ping(self) -> None:
        mentions = mentioning([self._interaction.user.id])
        async with self._turn("send"):
            ping = await self._channel.send(allowed_mentions=mentions, **plain(self._sample_ping))
            self._posted.append(ping.id)

    async def _try_a_thread(self, post: Finding, *, wanted: bool) -> list[Finding]:
        """Gives nothing where tables get no thread, as in a thread or a voice channel."""
        home = self._interaction.channel
        if not isinstance(home, discord.TextChannel):
            return []
        if post.verdict is not TrialResult.PASSED:
            note = ""
        elif missing := missing_for_threads(self._interaction):
            if wanted:
                return [Finding(Trial.THREAD, TrialResult.FAILED, permissions_remedy(missing))]
            note = _("Threads are off, and I lack the permissions that they would need here.")
        elif not self._interaction.app_permissions.manage_threads:
            # Even a thread's maker cannot delete it without that, and an archived one is still litter.
            note = _("I may start threads, but could not delete a test one without Manage Threads.")
        else:
            return [await self._try(Trial.THREAD, partial(self._post_in_a_thread, home), [])]
        return [Finding(Trial.THREAD, TrialResult.UNTRIED, note)]

    async def _post_in_a_thread(self, home: discord.TextChannel) -> None:
        """Discord announces a thread in its channel, and that notice outlives the thread."""

        def is_the_notice(message: discord.Message) -> bool:
            is_ours = message.author == self._interaction.client.user and message.channel.id == home.id
            is_a_notice = message.type is discord.MessageType.thread_created
            return is_ours and is_a_notice and message.content == self._thread_name

        notice = asyncio.create_task(self._interaction.client.wait_for("message", check=is_the_notice))
        try:
            async with self._turn("thread"):
                self._thread_id = await start_thread(home, self._thread_name)
            with suppress(TimeoutError):
                self._posted.append((await asyncio.wait_for(notice, SECONDS_FOR_A_NOTICE)).id)
        finally:
            notice.cancel()
        thread = self._interaction.client.get_partial_messageable(self._thread_id)
        async with self._pacer.request(Lane(self._server_id, thread.id, "send")):
            await thread.send(**assemble(self._sample).to_send())

    async def _delete_thread(self, thread_id: int) -> None:
        client = self._interaction.client
        thread = client.get_channel(thread_id) or await client.fetch_channel(thread_id)
        assert isinstance(thread, discord.Thread)
        await thread.delete()

    async def _clean_up(self) -> list[Finding]:
        deletions: list[Callable[[], Awaitable[None]]] = []
        if self._thread_id:
            deletions.append(partial(self._delete_thread, self._thread_id))
        deletions += [self._channel.get_partial_message(posted).delete for posted in self._posted]
        if not deletions:
            return []
        deleted = [await self._delete(deletion) for deletion in deletions]
        if all(deleted):
            return [Finding(Trial.CLEAN_UP, TrialResult.PASSED)]
        advice = _("Discord would not delete all that I posted for this check. Delete the rest by hand.")
        return [Finding(Trial.CLEAN_UP, TrialResult.FAILED, advice)]

    async def _delete(self, deletion: Callable[[], Awaitable[None]]) -> bool:
        try:
            async with self._turn("delete"):
                await deletion()
        except DISCORD_ERRORS as error:
            log.info("Could not clean up after a check: %s", fault_of(error).name)
            return isinstance(error, discord.NotFound)
        return True

    def _turn(self, kind: str) -> AbstractAsyncContextManager[None]:
        return self._pacer.request(Lane(self._server_id, self._channel.id, kind))
