"""Keeps a scheduled event in its server's own list of events, for as long as people can join it."""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from discord import EntityType, EventStatus, Guild, PrivacyLevel, RateLimited

from bot.events import Event, Pace
from bot.runtime.jobs import Jobs
from bot.sessions.events.entering import has_rounds_to_deal
from bot.sessions.events.refusals import NoSuchEvent
from bot.sessions.events.timetable import ROUND_LIMITS
from bot.sessions.manager import Sessions
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.permissions import is_open_to, may_create_events
from bot.ui.delivery.tables.courier import Courier
from bot.ui.names import one_line
from bot.ui.screen import dotted, lines
from bot.ui.screens.events.names import EventNames
from games.core.language import _, ngettext, speaking

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 300
# Discord refuses a start in the past, and a request may have to wait.
LEAST_NOTICE = 60
EXTERNAL: dict[str, Any] = {"entity_type": EntityType.external, "privacy_level": PrivacyLevel.guild_only}


class Calendar:
    def __init__(self, sessions: Sessions, courier: Courier) -> None:
        self.listing = Jobs(self._bring_up_to_date, sessions.clock)
        self._sessions = sessions
        self._courier = courier
        sessions.events.store.listeners.append(lambda event: self._look_at(event.id))
        sessions.posts.on_event_post.append(self._look_at)

    async def catch_up(self) -> None:
        for event_id in await self._sessions.posts.unsettled_entries():
            self.listing.request(event_id)

    def _look_at(self, event_id: int) -> None:
        if not self.listing.is_put_off(event_id):
            self.listing.request(event_id)

    async def _bring_up_to_date(self, event_id: int) -> None:
        with suppress(NoSuchEvent):
            async with self._sessions.core.background.turn(server_id=0):
                event = await self._sessions.events.store.get(event_id)
                message_id = (await self._sessions.posts.event_post(event_id)).message_id
            guild = self._courier.client.get_guild(event.server_id)
            # An event that has lost its message is heard of again when it has a new one.
            if guild and may_create_events(guild) and (message_id or not event.live):
                link = f"https://discord.com/channels/{guild.id}/{event.channel_id}/{message_id}"
                with speaking(await self._courier.language(guild.id)):
                    await self._show(guild, event, link)

    async def _show(self, guild: Guild, event: Event, link: str, *, anonymous: bool = False) -> None:
        """A refusal is stored as if it were shown, so that only the next change tries again."""
        entry_id, shown = await self._sessions.posts.calendar_entry(event.id)
        facts = repr((_words(event, link), event.progress.starts_at))
        shows = sha256(facts.encode()).hexdigest() if self._belongs(guild, event, entry_id) else ""
        if shows == shown:
            return
        try:
            words = _words(event, link, anonymous) if shows else {}
            entry_id = await self._send(guild, event, entry_id, link, words)
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            log.info("Could not list event %d: %s", event.id, fault.name)
            if fault is Fault.PASSING or isinstance(error, RateLimited):
                self.listing.request_later(event.id, SECONDS_BETWEEN_TRIES)
                shows = "unknown"
            elif fault in (Fault.WORDS_BLOCKED, Fault.CONTENT_REFUSED) and event.name and not anonymous:
                await self._show(guild, event, link, anonymous=True)
                return
        await self._sessions.posts.set_calendar_entry(event.id, entry_id, shows)

    def _belongs(self, guild: Guild, event: Event, entry_id: int | None) -> bool:
        """The whole server reads the list. A thread that is archived is unknown, and keeps its entry."""
        if not has_rounds_to_deal(event):
            return False
        is_public = is_open_to(guild.default_role, event.channel_id)
        if entry_id:
            return is_public or not guild.get_channel_or_thread(event.channel_id)
        is_ahead = (event.progress.starts_at or 0) > self._sessions.clock.now() + LEAST_NOTICE
        return is_public and is_ahead and not event.progress.prompt

    async def _send(
        self, guild: Guild, event: Event, entry_id: int | None, link: str, words: dict[str, Any]
    ) -> int | None:
        """Gives the entry's id. With no `words` it is deleted, and one that someone removed stays away."""
        lane, request = Lane(guild.id, kind="calendar", background=True), self._courier.pacer.request
        async with request(lane):
            entries = await guild.fetch_scheduled_events(with_counts=False)
        # Its link finds one whose id was lost, as in a crash.
        ours = (each for each in entries if each.creator_id == guild.me.id)
        entry = next((each for each in ours if each.id == entry_id or each.location == link), None)
        if not entry and (entry_id or not words):
            return entry_id
        async with request(lane):
            times = _times(event, self._sessions.clock.now())
            if not entry:
                return (await guild.create_scheduled_event(**words, **times, **EXTERNAL)).id
            if not words:
                await entry.delete()
                return None
            return (await entry.edit(**words, **(times if entry.status is EventStatus.scheduled else {}))).id


def _words(event: Event, link: str, anonymous: bool = False) -> dict[str, Any]:
    """An entry's name is plain text, and its description is markdown."""
    name = "" if anonymous else one_line(event.name)
    facts = dotted(event.box.name, ngettext("{n} round", "{n} rounds", event.plan.rounds))
    return {
        "name": name or EventNames(event, anonymous=True).title,
        "description": lines(facts, _("To play, press Join here: {link}", link=link)),
        "location": link,
    }


def _times(event: Event, now: float) -> dict[str, Any]:
    """Discord starts and ends the entry by itself. A league's rounds are played side by side."""
    start = max(event.progress.starts_at or 0, now + LEAST_NOTICE)
    end = start + ROUND_LIMITS[event.plan.clock] * (1 if event.plan.pace is Pace.SLOW else event.plan.rounds)
    return {"start_time": datetime.fromtimestamp(start, UTC), "end_time": datetime.fromtimestamp(end, UTC)}
