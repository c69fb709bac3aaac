"""Shows each person their hand, and refreshes it for as long as its token lasts."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.runtime.jobs import Jobs
from bot.runtime.recent import Recent
from bot.sessions import refusals
from bot.sessions.manager import Sessions
from bot.sessions.tables.placings import peril
from bot.table import Person, Preferences, Status, Table
from bot.ui.delivery.requests.audience import reader_language
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, backoff, fault_of
from bot.ui.delivery.requests.painter import Painter, assemble
from bot.ui.delivery.requests.permissions import may_attach
from bot.ui.delivery.requests.reply import TOKEN_LIFE, Handle, Reply
from bot.ui.delivery.tables.post import Posts
from bot.ui.screen import Screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.core.game import Seat
from games.core.language import ENGLISH, Language, _, speaking, spoken

log = logging.getLogger(__name__)

MOST_OPEN_HANDS = 20_000
MOST_TRIES = 3

Holder = tuple[int, int]  # table id, user id


@dataclass(slots=True)
class _OpenHand:
    handle: Handle
    shows: object
    pressed_at: float
    language: Language = ENGLISH
    failures: int = 0


def _gist(table: Table, seat: Seat, language: Language) -> object:
    """Changes when a hand must be drawn again, and not when the others' moves leave it true.

    It is in the hand's language, so that the two share one scene.
    """
    if table.status is not Status.PLAYING:
        return table.status
    player, play = table.players[seat], table.play
    if player.left or player.away:
        return player.left, player.away and peril(table, seat)
    if seat in table.awaited:
        return play.decision(seat), play.turn
    with speaking(language):
        hand = play.scene(seat).hand
    return play.decision(seat), player.timed_out, hand.text if hand else ""


class Hands:
    def __init__(self, sessions: Sessions, posts: Posts, painter: Painter) -> None:
        # By the kind of a table's source: a screen in place of the usual finished hand.
        self.endings: dict[type, Callable[[Table], Awaitable[Screen]]] = {}
        self.on_finished: list[Callable[[Table, int, Handle], None]] = []
        self.on_lost: Callable[[Table], None] = lambda table: None
        self.refreshing = Jobs(self._refresh, sessions.clock)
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
        with self.answering(table_id, person):
            preferences = await self._sessions.people.preferences(person.user_id)
            table = await self._sessions.tables.get(table_id, person.server_id)
            seat = table.seat_of(person.user_id)
            if seat is None:
                raise refusals.NotSeated
            if table.status is Status.LOBBY:
                raise refusals.NotStarted
            elsewhere = await self._sessions.finder.plays_elsewhere(table, person.user_id)
            screen = await self._screen(table, seat, browsing, preferences, elsewhere)
            handle = await (reply.replace(screen) if in_place else reply.private(screen))
            hand = _OpenHand(handle, _gist(table, seat, spoken()), self._now(), spoken())
            self._open.put((table_id, person.user_id), hand)

    def seconds_idle(self, table_id: int, user_id: int) -> float | None:
        """Since the person's last press, if they have a live hand."""
        if (table_id, user_id) in self._being_answered:
            return 0
        hand = self._open.get((table_id, user_id))
        idle = self._now() - hand.pressed_at if hand else TOKEN_LIFE
        return idle if idle < TOKEN_LIFE else None

    def open_in(self, handle: Handle, table: Table, user_id: int) -> None:
        """Makes a private message that the person already has their hand at this table."""
        self._open.put((table.id, user_id), _OpenHand(handle, None, handle.expires - TOKEN_LIFE))
        self.refreshing.request((table.id, user_id))

    def table_changed(self, table: Table) -> None:
        for seat, player in table.people.items():
            hand = self._open.get((table.id, player.user_id)) if player.user_id else None
            if player.user_id and hand and hand.shows != _gist(table, seat, hand.language):
                self.refreshing.request((table.id, player.user_id))

    def redraw_awaited(self, table: Table) -> None:
        """For when the deadlines have moved, though the table is as it was."""
        for seat in table.awaited:
            holder = (table.id, table.players[seat].user_id or 0)
            if hand := self._open.get(holder):
                hand.shows = None
                self.refreshing.request(holder)

    def forget(self, user_id: int) -> None:
        self._open.drop_where(lambda holder: holder[1] == user_id)

    async def _refresh(self, holder: Holder) -> None:
        hand = self._open.get(holder)
        if hand is None or holder in self._being_answered:
            return
        table = await self._sessions.tables.get(holder[0])
        seat = table.seat_of(holder[1])
        if seat is not None and hand.shows != _gist(table, seat, hand.language):
            await self._redraw(holder, hand, table, seat)
        if (seat is None or not table.live) and not self.refreshing.is_put_off(holder):
            if self._open.get(holder) is hand and seat is not None:
                for listener in self.on_finished:
                    listener(table, holder[1], hand.handle)
            self._open.drop(holder)

    async def _redraw(self, holder: Holder, hand: _OpenHand, table: Table, seat: Seat) -> None:
        elsewhere = await self._sessions.finder.plays_elsewhere(table, holder[1])
        preferences = await self._sessions.people.preferences(holder[1])
        language = reader_language(hand.handle.interaction, preferences)
        with speaking(language):
            screen = await self._screen(table, seat, None, preferences, elsewhere)
        try:
            await self._edit(hand.handle, screen, table.server_id)
        except DISCORD_ERRORS as error:
            log.info("Could not refresh a hand at table %d: %s", table.id, fault_of(error).name)
            hand.failures += 1
            if fault_of(error) is Fault.PASSING and hand.failures < MOST_TRIES:
                self.refreshing.request_later(holder, backoff(hand.failures))
            elif self._open.get(holder) is hand:
                self._open.drop(holder)
                self.on_lost(table)
            return
        hand.failures = 0
        # A press may have answered on the same message meanwhile, and this edit may have landed over it.
        latest = self._open.get(holder)
        if latest and latest.handle.message_id == hand.handle.message_id:
            latest.shows, latest.language = _gist(table, seat, language), language
            self.refreshing.request(holder)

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
            await handle.edit(assemble(screen))

    async def _screen(
        self, table: Table, seat: Seat, browsing: Browsing | None, preferences: Preferences, elsewhere: bool
    ) -> Screen:
        if table.status is Status.FINISHED and (ending := self.endings.get(type(table.source))):
            return await ending(table)
        post = self._posts.get(table.id)
        trouble = post.trouble if post else ""
        if not (trouble or self._painter.may_upload(table.server_id)):
            trouble = _("No pictures: Discord is limiting uploads in this server.")
        return hand_screen(
            table,
            seat,
            self._sessions.uptime.of(table.server_id).wall_time,
            browsing or Browsing(),
            trouble,
            full=preferences.full_text,
            plays_elsewhere=elsewhere,
        )
