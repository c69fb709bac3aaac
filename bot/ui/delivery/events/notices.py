"""An edit rings nobody and may be far up the channel, so news also gets a message at the foot, once."""

import hashlib
from collections import defaultdict
from contextlib import suppress

import discord

from bot.events import Event, Phase, Presence
from bot.sessions.answers import EventPost
from bot.sessions.events import Overview
from bot.sessions.events.situations import EntrantState, Situation, Situations
from bot.ui.delivery.events.hands import EventHands
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.tables.courier import Courier
from bot.ui.screens.events.notices import Called, News, in_messages, notice_screen

LONGEST_NONCE = 25
NEWS = {
    EntrantState.MUST_CHECK_IN: News.CHECK_IN,
    EntrantState.BYE: News.BYE,
    EntrantState.MISSED_CHECK_IN: News.MISSED_CHECK_IN,
    EntrantState.STAYED_AWAY: News.STAYED_AWAY,
    EntrantState.REMOVED: News.REMOVED,
}
# These are worth a ping even for someone whose private message shows them.
ALWAYS = {News.CHECK_IN, News.EDITED, News.CHAMPION}
# A notice of these is deleted once it is spent. Any other may be all that tells someone why they are out.
PASSING = {News.CHECK_IN, News.EDITED, News.BYE}
ROLE = "role"


class Notices:
    def __init__(self, courier: Courier, hands: EventHands) -> None:
        self._courier = courier
        self._hands = hands

    async def give(self, overview: Overview, post: EventPost, *, anonymous: bool) -> EventPost:
        event = overview.event
        if event.live and not overview.dealt:
            return post
        occasion = f"{event.phase} {len(event.progress.rounds)} {event.progress.edited_at}"
        all_checked_in = event.phase is Phase.CHECK_IN and not (event.to_check_in or event.plan.role_id)
        if post.notice_ids and (post.notice != occasion or all_checked_in):
            for message_id in post.notice_ids:
                await self._courier.delete(event.channel_id, message_id, event.server_id)
            post = post._replace(notice_ids=())
        told = dict(post.told)
        called = self._to_call(Situations(overview), told)
        role_id = await self._role_to_call(event, told)
        sent = []
        if called or role_id or (post.notice != occasion and event.phase in (Phase.ROUND, Phase.FINISHED)):
            for number, part in enumerate(in_messages(called)):
                message_id = await self._send(event, part, None if number else role_id, occasion, anonymous)
                if event.live and part.keys() <= PASSING:
                    sent.append(message_id)
        return post._replace(notice=occasion, notice_ids=(*post.notice_ids, *sent), told=told)

    def _to_call(self, situations: Situations, told: dict[str, str]) -> Called:
        """It notes in `told` all that is new, whether or not that takes a ping."""
        called = defaultdict(list)
        for entrant in situations.overview.event.entrants:
            if entrant.user_id is None:
                continue
            news, detail = _news(situations.of(entrant.user_id))
            if news and told.get(str(entrant.number)) != f"{news} {detail}":
                told[str(entrant.number)] = f"{news} {detail}"
                if news in ALWAYS or not self._hands.is_reading(situations, entrant.user_id):
                    called[news].append(entrant.user_id)
        return called

    async def _role_to_call(self, event: Event, told: dict[str, str]) -> int | None:
        """Once when sign-ups open, and once before each time that the start was set for."""
        if event.started or not (event.live and event.plan.role_id):
            return None
        before, told[ROLE] = told.get(ROLE), event.phase.value
        if event.phase is Phase.OPEN:
            # One that is made just before its start goes straight on to its check-in.
            due = before is None and event.progress.until > event.progress.since
        else:
            due = before != Phase.CHECK_IN
        return event.plan.role_id if due and await self._organiser_may_ping(event) else None

    async def _organiser_may_ping(self, event: Event) -> bool:
        """Asked each time, because a weekly event outlasts changes to the role and to its organiser."""
        guild = self._courier.client.get_guild(event.server_id)
        role = guild.get_role(event.plan.role_id or 0) if guild else None
        if not (guild and role and event.organiser_id):
            return False
        if role.mentionable:
            return True
        if channel := guild.get_channel_or_thread(event.channel_id):
            with suppress(discord.NotFound, discord.Forbidden):
                async with self._courier.pacer.request(Lane(event.server_id, kind="member")):
                    organiser = await guild.fetch_member(event.organiser_id)
                return channel.permissions_for(organiser).mention_everyone
        return False

    async def _send(
        self, event: Event, called: Called, role_id: int | None, occasion: str, anonymous: bool
    ) -> int:
        screen = notice_screen(event, called, role_id, anonymous=anonymous)
        user_ids = [user_id for each in called.values() for user_id in each]
        what = f"{event.id} {occasion} {event.progress.fresh_from} {role_id} {called}"
        nonce = hashlib.sha256(what.encode()).hexdigest()[:LONGEST_NONCE]
        async with self._courier.pacer.request(Lane(event.server_id, event.channel_id, "send")):
            return await self._courier.ring(event.channel_id, screen, nonce, user_ids, role_id)


def _news(situation: Situation) -> tuple[News | None, float]:
    """What someone would not know unless they were told, and which time of several it is.

    Their own doing is no news. A table pings for itself.
    """
    event, entrant = situation.overview.event, situation.entrant
    assert entrant is not None
    progress, is_in = event.progress, entrant.presence is Presence.IN
    match situation.state:
        case EntrantState.SIGNED_UP if entrant.seen_at < progress.edited_at:
            return News.EDITED, progress.edited_at
        case EntrantState.MUST_CHECK_IN:
            return News.CHECK_IN, progress.fresh_from
        case EntrantState.BYE:
            return News.BYE, len(progress.rounds)
        case EntrantState.OVER if entrant.place == 1:
            return News.CHAMPION, 0
        case EntrantState.OVER if is_in:
            return News.OVER, 0
        case EntrantState.OFF if entrant.seen_at < progress.since:
            dropped_just_now = entrant.presence is Presence.ABSENT and not event.started
            return News.OFF if is_in or dropped_just_now else None, 0
    return NEWS.get(situation.state), entrant.seen_at
