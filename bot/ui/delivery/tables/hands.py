"""Shows each person their hand, and refreshes it for as long as its token lasts."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.runtime.jobs import Jobs
from bot.runtime.recent import Recent
from bot.runtime.spare_time import SpareTime
from bot.sessions import refusals
from bot.sessions.manager import Sessions
from bot.table import Person, Preferences, Status, Table
from bot.ui.delivery.requests.audience import reader_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, backoff, fault_of
from bot.ui.delivery.requests.painter import Painter
from bot.ui.delivery.requests.permissions import may_attach
from bot.ui.delivery.requests.reply import TOKEN_LIFE, Handle, Reply
from bot.ui.delivery.tables.post import Posts
from bot.ui.screen import Screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.core.game import Seat
from games.core.language import _, speaking

log = logging.getLogger(__name__)

MOST_OPEN_HANDS = 20_000
MOST_TRIES = 3

Holder = tuple[int, int]  # table id, user id


@dataclass(slots=True)
class _OpenHand:
    """It shows the table at `revision`, as a screen of this `look`. With no revision it is out of date."""

    handle: Handle
    pressed_at: float
    revision: int | None = None
    look: int | None = None
    decision: int = 0
    browsing: Browsing = field(default_factory=Browsing)
    names_its_table: bool = False
    had_its_wait: bool = False
    failures: int = 0

    def browsing_at(self, table: Table, seat: Seat) -> Browsing:
        """A half-made move outlasts the others' moves. An open page outlasts its reader's own too."""
        if not (table.live and table.decision(seat) == self.decision):
            return Browsing(details=self.browsing.details, reading=self.browsing.reading)
        return self.browsing if self.revision is None else replace(self.browsing, notice="")


class Hands:
    def __init__(self, sessions: Sessions, posts: Posts, painter: Painter) -> None:
        # By the kind of a table's source: a screen in place of the usual finished hand.
        self.endings: dict[type, Callable[[Table], Awaitable[Screen]]] = {}
        # By the same: adds what comes next, for someone who has finished at the table or left it.
        self.postscripts: dict[type, Callable[[Table, int, Screen], Awaitable[None]]] = {}
        self.on_finished: list[Callable[[Table, int, Handle], None]] = []
        self.on_lost: Callable[[Table], None] = lambda table: None
        self.refreshing = Jobs(self._refresh, sessions.clock)
        self.queueing = Jobs(self._wait_for_spare_time, sessions.clock)
        self._spare_time = SpareTime(lambda: painter.behind)
        self._being_redrawn: set[Holder] = set()
        self._sessions = sessions
        self._posts = posts
        self._painter = painter
        self._now = sessions.clock.now
        self._open: Recent[Holder, _OpenHand] = Recent(self._now, TOKEN_LIFE, MOST_OPEN_HANDS)
        self._being_answered: Counter[Holder] = Counter()

    @contextmanager
    def answering(self, table_id: int, person: Person) -> Iterator[None]:
        """While a press is being answered with the hand, refreshing it as well would cost a call."""
        holder = (table_id, person.user_id)
        self._being_answered[holder] += 1
        try:
            yield
        finally:
            self._being_answered[holder] -= 1
            if not self._being_answered[holder]:
                del self._being_answered[holder]
                self.refreshing.request(holder)

    async def show(
        self,
        reply: Reply,
        table_id: int,
        person: Person,
        browsing: Browsing | None = None,
        *,
        in_place: bool = False,
    ) -> None:
        holder, browsing = (table_id, person.user_id), browsing or Browsing()
        with self.answering(table_id, person):
            await self._sessions.play.notice_press(table_id, person)
            preferences = await self._sessions.people.preferences(person.user_id)
            table = await self._sessions.tables.get(table_id, person.server_id)
            seat = table.seat_of(person.user_id)
            if seat is None:
                raise refusals.NotSeated
            if table.status is Status.LOBBY:
                raise refusals.NotStarted
            others = await self._sessions.finder.other_tables(table, person.user_id)
            screen = await self._screen(table, seat, browsing, preferences, bool(others))
            # An edit that is on its way may land after this answer.
            crossed = holder in self._being_redrawn
            handle = await (reply.replace(screen) if in_place else reply.private(screen))
            hand = _OpenHand(handle, self._now(), browsing=browsing, names_its_table=bool(others))
            hand.decision = table.decision(seat) if table.playthrough else 0
            if not crossed:
                hand.revision, hand.look = table.revision, screen.look
            self._open.put(holder, hand)
        for other in ((each, person.user_id) for each in others):
            if (earlier := self._open.get(other)) and not earlier.names_its_table:
                self._outdate(other)

    def seconds_idle(self, table_id: int, user_id: int) -> float | None:
        """Since the person's last press, if they have a live hand."""
        if (table_id, user_id) in self._being_answered:
            return 0
        hand = self._open.get((table_id, user_id))
        idle = self._now() - hand.pressed_at if hand else TOKEN_LIFE
        return idle if idle < TOKEN_LIFE else None

    def open_in(self, handle: Handle, table: Table, user_id: int) -> None:
        """Makes a private message that the person already has their hand at this table."""
        self._open.put((table.id, user_id), _OpenHand(handle, handle.expires - TOKEN_LIFE))
        self.refreshing.request((table.id, user_id))

    def table_changed(self, table: Table) -> None:
        for player in table.players:
            if player.user_id and self._open.get((table.id, player.user_id)):
                self.refreshing.request((table.id, player.user_id))

    def redraw_awaited(self, table: Table) -> None:
        """For when the deadlines have moved, though the table is as it was."""
        for seat in table.awaited:
            self._outdate((table.id, table.players[seat].user_id or 0))

    def forget(self, user_id: int) -> None:
        self._open.drop_where(lambda holder: holder[1] == user_id)

    def _outdate(self, holder: Holder) -> None:
        if hand := self._open.get(holder):
            hand.revision = None
            self.refreshing.request(holder)

    async def _wait_for_spare_time(self, holder: Holder) -> None:
        """It is a job apart, so that a hand whose turn comes does not stay in the queue."""
        if hand := self._open.get(holder):
            await self._spare_time.wait(hand.handle.interaction.guild_id or 0)
            hand.had_its_wait = True
            self.refreshing.request(holder)

    async def _refresh(self, holder: Holder) -> None:
        table = await self._sessions.tables.get(holder[0]) if self._open.get(holder) else None
        hand = self._open.get(holder)
        if table is None or hand is None or holder in self._being_answered:
            return
        seat, had_its_wait = table.seat_of(holder[1]), hand.had_its_wait
        hand.had_its_wait = False
        if seat is not None and hand.revision != table.revision:
            if table.live and seat not in table.awaited and not had_its_wait:
                self.queueing.request(holder)
                return
            self._being_redrawn.add(holder)
            try:
                await self._redraw(holder, hand, table, seat)
            finally:
                self._being_redrawn.remove(holder)
        if (
            (seat is None or not table.live or self._has_a_postscript(table, seat))
            and not self.refreshing.is_put_off(holder)
            and self._open.get(holder) is hand
        ):
            self._open.drop(holder)
            for listener in self.on_finished if seat is not None else ():
                listener(table, holder[1], hand.handle)

    async def _redraw(self, holder: Holder, hand: _OpenHand, table: Table, seat: Seat) -> None:
        elsewhere = await self._sessions.finder.plays_elsewhere(table, holder[1])
        preferences = await self._sessions.people.preferences(holder[1])
        browsing = hand.browsing_at(table, seat)
        with speaking(reader_language(hand.handle.interaction, preferences)):
            screen = await self._screen(table, seat, browsing, preferences, elsewhere)
        try:
            if (look := screen.look) != hand.look:
                hand.look = None
                await self._edit(hand.handle, screen, table.server_id)
        except DISCORD_ERRORS as error:
            self._failed(
                holder, hand, table, fault_of(error), waiting=table.live and seat not in table.awaited
            )
            return
        hand.revision, hand.look, hand.browsing, hand.failures = table.revision, look, browsing, 0
        hand.decision, hand.names_its_table = table.decision(seat) if table.live else 0, elsewhere

    def _failed(self, holder: Holder, hand: _OpenHand, table: Table, fault: Fault, *, waiting: bool) -> None:
        log.info("Could not refresh a hand at table %d: %s", table.id, fault.name)
        hand.failures += 1
        if fault is Fault.PASSING and hand.failures < MOST_TRIES:
            self.refreshing.request_later(holder, backoff(hand.failures))
        elif fault is Fault.PASSING and waiting:
            # It skips this frame. Giving it up would cost its owner a ping when their turn came.
            hand.failures = 0
        elif self._open.get(holder) is hand:
            self._open.drop(holder)
            self.on_lost(table)

    async def _edit(self, handle: Handle, screen: Screen, server_id: int) -> None:
        payload = await self._painter.paint(
            screen, pictures=may_attach(handle.interaction), server_id=server_id
        )
        try:
            await handle.edit(payload)
        except DISCORD_ERRORS as error:
            if not (fault_of(error).may_be_the_picture and payload.uploads):
                raise
            self._painter.note(fault_of(error), server_id)
            await handle.edit(self._painter.in_words(screen))

    async def _screen(
        self, table: Table, seat: Seat, browsing: Browsing, preferences: Preferences, elsewhere: bool
    ) -> Screen:
        if table.status is Status.FINISHED and (ending := self.endings.get(type(table.source))):
            return await ending(table)
        post = self._posts.get(table.id)
        trouble = post.trouble if post else ""
        if not (trouble or self._painter.may_upload(table.server_id)):
            trouble = _("No pictures: Discord is limiting uploads in this server.")
        screen = hand_screen(
            table,
            seat,
            self._sessions.uptime.of(table.server_id).wall_time,
            browsing,
            trouble,
            full=preferences.full_text,
            plays_elsewhere=elsewhere,
        )
        if self._has_a_postscript(table, seat):
            await self.postscripts[type(table.source)](table, table.players[seat].user_id or 0, screen)
        return screen

    def _has_a_postscript(self, table: Table, seat: Seat) -> bool:
        return type(table.source) in self.postscripts and (not table.live or table.players[seat].left)
