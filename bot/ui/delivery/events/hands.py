"""Keeps a person's private messages of an event true, and makes one their hand when they are dealt in."""

import asyncio
import logging
from dataclasses import dataclass

from bot.events import Pace
from bot.runtime.jobs import Jobs
from bot.runtime.recent import Recent
from bot.sessions.events.refusals import NoSuchEvent
from bot.sessions.events.situations import EntrantState, Situation, Situations
from bot.sessions.manager import Sessions
from bot.sources import EventSlot
from bot.table import Person, Table
from bot.ui.delivery.requests.audience import reader_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, backoff, fault_of
from bot.ui.delivery.requests.painter import Painter
from bot.ui.delivery.requests.reply import TOKEN_LIFE, Handle, Reply
from bot.ui.delivery.tables.hands import MOST_OPEN_HANDS, MOST_TRIES, Hands
from bot.ui.screen import Screen
from bot.ui.screens.events.situation import add_postscript, situation_screen
from games.core.language import speaking

log = logging.getLogger(__name__)

MOST_FOR_A_PERSON = 3


@dataclass(slots=True, eq=False)
class _Kept:
    """It `shows` the situation of that key. If it is a finished hand, it has that table's id and round."""

    user_id: int
    handle: Handle
    shows: object
    table_id: int = 0
    round: int = 0
    being_edited: bool = False
    failures: int = 0


class EventHands:
    def __init__(self, sessions: Sessions, hands: Hands, painter: Painter) -> None:
        self.refreshing = Jobs(self._refresh, sessions.clock)
        self._sessions = sessions
        self._hands = hands
        self._painter = painter
        self._now = sessions.clock.now
        self._kept: Recent[int, list[_Kept]] = Recent(self._now, TOKEN_LIFE, MOST_OPEN_HANDS)
        # By table and person: the key of the situation at the foot of their hand.
        self._postscripts: Recent[tuple[int, int], object] = Recent(self._now, TOKEN_LIFE, MOST_OPEN_HANDS)
        hands.postscripts[EventSlot] = self._add_postscript
        hands.on_finished.append(self._hand_finished)
        sessions.tables.listeners.append(self._table_changed)
        sessions.events.store.listeners.append(lambda event: self.refreshing.request(event.id))
        sessions.privacy.on_forgotten.append(self._forget)

    async def show(self, reply: Reply, event_id: int, person: Person, *, as_a_hand: bool = True) -> None:
        """Of several tables, one that waits for the person comes first."""
        situation = await self._sessions.events.situation(event_id, person)
        self._let_go(event_id, reply.private_source_id)
        if situation.tables and as_a_hand:
            tables = [await self._sessions.tables.get(each.id) for each in situation.tables]
            table = max(tables, key=lambda table: table.seat_of(person.user_id) in table.awaited)
            await self._hands.show(reply, table.id, person, in_place=True)
            return
        handle = await reply.replace(situation_screen(situation, self._now()))
        self._keep(event_id, _Kept(person.user_id, handle, situation.key))

    def is_reading(self, situations: Situations, user_id: int) -> bool:
        """Whether they have a message that I can still change."""
        hands = (self._hands.seconds_idle(each, user_id) for each in situations.table_ids(user_id))
        return bool(self._kept_by(situations.overview.event.id, user_id)) or any(
            idle is not None for idle in hands
        )

    def _kept_by(self, event_id: int, user_id: int) -> list[_Kept]:
        """Oldest first."""
        everyones, now = self._kept.get(event_id) or (), self._now()
        return [kept for kept in everyones if kept.user_id == user_id and kept.handle.expires > now]

    def _keep(self, event_id: int, new: _Kept) -> None:
        self._let_go(event_id, new.handle.message_id)
        surplus = self._kept_by(event_id, new.user_id)[: 1 - MOST_FOR_A_PERSON]
        others = (kept for kept in self._kept.get(event_id) or () if kept.handle.expires > self._now())
        self._kept.put(event_id, [*(kept for kept in others if kept not in surplus), new])
        # The event may have changed while that message was on its way.
        self.refreshing.request(event_id)

    def _let_go(self, event_id: int, message_id: int | None) -> None:
        if everyones := self._kept.get(event_id):
            everyones[:] = [kept for kept in everyones if kept.handle.message_id != message_id]

    def _forget(self, user_id: int) -> None:
        self._postscripts.drop_where(lambda holder: holder[1] == user_id)
        for everyones in self._kept.values():
            everyones[:] = [kept for kept in everyones if kept.user_id != user_id]

    async def _add_postscript(self, table: Table, user_id: int, hand: Screen) -> None:
        assert isinstance(table.source, EventSlot)
        try:
            situation = Situations(await self._sessions.events.overview(table.source.event_id)).of(user_id)
        except NoSuchEvent:
            return
        add_postscript(hand, situation)
        self._postscripts.put((table.id, user_id), situation.key)

    def _hand_finished(self, table: Table, user_id: int, handle: Handle) -> None:
        if isinstance(slot := table.source, EventSlot):
            shows = self._postscripts.get((table.id, user_id))
            self._keep(slot.event_id, _Kept(user_id, handle, shows, table.id, slot.round))

    def _table_changed(self, table: Table) -> None:
        """A new table gets its hands at once, before its pings ask who has none."""
        if not isinstance(slot := table.source, EventSlot):
            return
        if table.revision == 0:
            for user_id in table.present:
                self._make_a_hand(slot.event_id, user_id, table)
        if table.revision == 0 or not table.live or any(player.left for player in table.players):
            self.refreshing.request(slot.event_id)

    def _make_a_hand(self, event_id: int, user_id: int, table: Table) -> None:
        for kept in self._kept_by(event_id, user_id)[-1:]:
            if not kept.being_edited:
                self._hand_over(event_id, kept, table)

    def _hand_over(self, event_id: int, kept: _Kept, table: Table) -> None:
        self._let_go(event_id, kept.handle.message_id)
        self._hands.open_in(kept.handle, table, kept.user_id)

    async def _refresh(self, event_id: int) -> None:
        # Whatever is kept from here on may be newer than what is about to be read, and asks for another run.
        if not (everyones := list(self._kept.get(event_id) or ())):
            return
        try:
            situations = Situations(await self._sessions.events.overview(event_id))
        except NoSuchEvent:
            return
        theirs = ((kept, situations.of(kept.user_id)) for kept in everyones)
        await asyncio.gather(*(self._mend(kept, now) for kept, now in theirs if kept.shows != now.key))

    async def _mend(self, kept: _Kept, situation: Situation) -> None:
        event = situation.overview.event
        if situation.state is EntrantState.AT_A_TABLE and not situation.tables:
            # It is about to become their hand.
            return
        table_id = self._table_to_show(kept, situation)
        table = await self._sessions.tables.get(table_id) if table_id else None
        preferences = await self._sessions.people.preferences(kept.user_id)
        if kept not in self._kept_by(event.id, kept.user_id):
            return
        if table:
            self._hand_over(event.id, kept, table)
            return
        with speaking(reader_language(kept.handle.interaction, preferences)):
            payload = self._painter.in_words(situation_screen(situation, self._now()))
        kept.being_edited = True
        try:
            await kept.handle.edit(payload)
            kept.shows, kept.table_id, kept.failures = situation.key, 0, 0
        except DISCORD_ERRORS as error:
            log.info("Could not refresh a message of event %d: %s", event.id, fault_of(error).name)
            kept.failures += 1
            if fault_of(error) is Fault.PASSING and kept.failures < MOST_TRIES:
                self.refreshing.request_later(event.id, backoff(kept.failures))
            else:
                self._let_go(event.id, kept.handle.message_id)
        finally:
            kept.being_edited = False

    def _table_to_show(self, kept: _Kept, situation: Situation) -> int | None:
        """A result stays until the next round. Their newest message then serves a table with no hand."""
        event = situation.overview.event
        if kept.table_id and (event.plan.pace is Pace.SLOW or kept.round == len(event.progress.rounds)):
            return kept.table_id
        if [kept] != self._kept_by(event.id, kept.user_id)[-1:]:
            return None
        handless = (
            each.id for each in situation.tables if self._hands.seconds_idle(each.id, kept.user_id) is None
        )
        return next(handless, None)
