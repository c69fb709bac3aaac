"""Keeps each event's message up to date, and brings it back to the foot of the channel on its day."""

import logging
import math
from collections import Counter
from contextlib import suppress

from bot.events import Event, Phase
from bot.runtime.alarms import Alarms
from bot.runtime.jobs import Jobs
from bot.sessions.answers import EventPost
from bot.sessions.events.refusals import NoSuchEvent
from bot.sessions.manager import Sessions
from bot.ui.delivery.events.hands import EventHands
from bot.ui.delivery.events.notices import Notices
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, backoff, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.reply import Reply
from bot.ui.delivery.tables.courier import Courier
from bot.ui.screens.events.event import event_screen
from games.core.language import speaking

log = logging.getLogger(__name__)

MOST_TRIES = 12
HOUR = 3600
BACK_BEFORE_THE_START = 4 * HOUR
CAME_BACK = "came back"
SECONDS_BEFORE_POSTING_AGAIN = 60


class EventPosts:
    def __init__(self, sessions: Sessions, courier: Courier, hands: EventHands) -> None:
        self.drawing = Jobs(self._bring_up_to_date, sessions.clock)
        self.coming_back = Alarms(sessions.clock, self.drawing.request)
        self._now = sessions.clock.now
        self._notices = Notices(courier, hands)
        self._events = sessions.events
        self._posts = sessions.posts
        self._courier = courier
        self._being_posted: set[int] = set()
        self._anonymous: set[int] = set()
        self._failures: Counter[int] = Counter()
        self._shown_in: dict[int, int] = {}
        sessions.events.store.listeners.append(self.event_changed)

    async def catch_up(self) -> None:
        for event_id in await self._posts.unsettled_events():
            self.drawing.request(event_id)

    def event_changed(self, event: Event) -> None:
        if not self._failures[event.id] or not self.drawing.is_put_off(event.id):
            self.drawing.request(event.id)

    def notice_deleted(self, message_ids: set[int]) -> None:
        """It comes back after a while, so that a bot which clears the channel is not fought."""
        for message_id in message_ids & self._shown_in.keys():
            self.drawing.request_later(self._shown_in.pop(message_id), SECONDS_BEFORE_POSTING_AGAIN)

    async def post_as_reply(self, event: Event, reply: Reply) -> bool:
        """Makes the reply the event's message. If that cannot be, posts it in the channel and says False."""
        self._being_posted.add(event.id)
        handle = None
        try:
            language = await self._courier.language(event.server_id)
            with suppress(*DISCORD_ERRORS), speaking(language):
                handle = await reply.public(event_screen(await self._events.overview(event.id)))
            if handle:
                self._shown_in[handle.message_id] = event.id
                await self._posts.set_event_post(event.id, EventPost(handle.message_id, event.revision))
        finally:
            self._being_posted.remove(event.id)
            changed = (await self._events.store.get(event.id)).revision != event.revision
            self._set_alarm(event)
            if handle is None or changed or event.plan.role_id:
                self.drawing.request(event.id)
        return handle is not None

    async def _bring_up_to_date(self, event_id: int) -> None:
        if event_id in self._being_posted:
            return
        try:
            event = await self._events.store.get(event_id)
        except NoSuchEvent:
            return
        try:
            with speaking(await self._courier.language(event.server_id)):
                await self._show(event)
        except DISCORD_ERRORS as error:
            await self._mend(event, fault_of(error))
        else:
            del self._failures[event_id]

    async def _show(self, event: Event) -> None:
        before = post = await self._posts.event_post(event.id)
        channel = self._courier.client.get_partial_messageable(event.channel_id)
        if _comes_back_at(event) <= self._now() and post.told.get(CAME_BACK) != str(_comes_back_at(event)):
            post = post._replace(message_id=None, told={**post.told, CAME_BACK: str(_comes_back_at(event))})
        anonymous = event.id in self._anonymous
        async with self._courier.pacer.request(_lane(event, "edit" if post.message_id else "send")):
            overview = await self._events.overview(event.id)
            payload = self._courier.painter.in_words(event_screen(overview, anonymous=anonymous))
            if message_id := post.message_id:
                await channel.get_partial_message(message_id).edit(**payload.to_edit())
            else:
                message_id = (await channel.send(**payload.to_send())).id
        event = overview.event
        self._shown_in[message_id] = event.id
        self._set_alarm(event)
        if message_id != before.message_id:
            await self._posts.set_event_post(event.id, post := post._replace(message_id=message_id))
            if before.message_id:
                self._shown_in.pop(before.message_id, None)
                await self._courier.delete(event.channel_id, before.message_id, event.server_id)
        post = await self._notices.give(overview, post, anonymous=anonymous)
        if (post := post._replace(shown_revision=event.revision)) != before:
            await self._posts.set_event_post(event.id, post)
        if not event.live:
            self._shown_in.pop(message_id, None)
            self._anonymous.discard(event.id)

    def _set_alarm(self, event: Event) -> None:
        self.coming_back.cancel(event.id)
        if 0 < (wait := _comes_back_at(event) - self._now()) < math.inf:
            self.coming_back.set_after(event.id, wait + 1)

    async def _mend(self, event: Event, fault: Fault) -> None:
        """Where waiting cannot help, the event's next change tries again."""
        log.info("Could not show event %d: %s", event.id, fault.name)
        self._failures[event.id] += 1
        post, again = await self._posts.event_post(event.id), self._failures[event.id] < MOST_TRIES
        if fault is Fault.PASSING and again:
            self.drawing.request_later(event.id, backoff(self._failures[event.id]))
        elif fault in (Fault.MESSAGE_GONE, Fault.MESSAGE_FROZEN) and post.message_id and again:
            await self._posts.set_event_post(event.id, post._replace(message_id=None))
            self.drawing.request(event.id)
        elif fault in (Fault.CONTENT_REFUSED, Fault.WORDS_BLOCKED) and event.id not in self._anonymous:
            self._anonymous.add(event.id)
            self.drawing.request(event.id)
        elif not event.live:
            del self._failures[event.id]
            await self._posts.set_event_post(event.id, post._replace(shown_revision=event.revision))
        elif fault is Fault.CHANNEL_GONE:
            await self._events.channel_gone(event.server_id, event.channel_id)


def _comes_back_at(event: Event) -> float:
    """Never, for one whose time was set only shortly before that."""
    moment = (event.progress.starts_at or 0) - BACK_BEFORE_THE_START
    return moment if event.phase is Phase.OPEN and event.progress.since < moment - HOUR else math.inf


def _lane(event: Event, kind: str) -> Lane:
    return Lane(event.server_id, event.channel_id, kind)
