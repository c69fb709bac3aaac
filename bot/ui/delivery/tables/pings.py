"""Edits notify nobody, so those who are probably away get a message, which is deleted once it is spent."""

import logging
import math

import discord

from bot.runtime.clock import DAY
from bot.runtime.jobs import Jobs
from bot.runtime.recent import Recent
from bot.sessions.manager import Sessions
from bot.table import Closure, Status, Table, TurnClock
from bot.ui.delivery.requests.faults import DISCORD_ERRORS, Fault, backoff, fault_of
from bot.ui.delivery.requests.pacer import Lane
from bot.ui.delivery.requests.painter import plain
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.hands import Hands
from bot.ui.delivery.tables.occasions import Occasion, PingReason, is_slow, occasion
from bot.ui.delivery.tables.post import Ping, Post
from bot.ui.screen import Screen
from bot.ui.screens.playing.ping import HOURS_OF_WARNING, ping_screen, warning_screen
from games.core.game import Seat
from games.core.language import speaking

log = logging.getLogger(__name__)

SECONDS_PLAINLY_PLAYING = 120
SECONDS_A_REFUSAL_STAYS = 5 * 60
MOST_TRIES = 6
MOST_LOBBIES_REMEMBERED = 10_000


def _called_to_a_lobby(table: Table) -> list[int]:
    return [player.user_id for player in table.asked or table.invited or (table.host,) if player.user_id]


class Pings:
    def __init__(self, sessions: Sessions, hands: Hands, courier: Courier) -> None:
        self.pinging = Jobs(self._review, sessions.clock)
        self._sessions = sessions
        self._hands = hands
        self._courier = courier
        self._to_review: dict[int, Post] = {}
        self._worded: Recent[int, str] = Recent(sessions.clock.now, DAY, MOST_LOBBIES_REMEMBERED)
        self._joined_from_afar: Recent[int, bool] = Recent(
            sessions.clock.now, SECONDS_PLAINLY_PLAYING, MOST_LOBBIES_REMEMBERED
        )
        self._missed_the_end: Recent[int, list[int]] = Recent(
            sessions.clock.now, DAY, MOST_LOBBIES_REMEMBERED
        )

    def table_changed(self, table: Table) -> None:
        """Who was there for the end is noted at once, because their hands are about to be let go."""
        if table.status is Status.FINISHED and is_slow(table) and self._missed_the_end.get(table.id) is None:
            absent = [user for user in sorted(table.present) if self._seconds_still_there(table, user) <= 0]
            self._missed_the_end.put(table.id, absent)

    def call_the_host(self, table_id: int, post: Post) -> None:
        """At once, for a guest who came from another lobby or a list, and may be far from this one."""
        self._joined_from_afar.put(table_id, True)
        self.review(table_id, post)

    def review(self, table_id: int, post: Post) -> None:
        self._to_review[table_id] = post
        self.pinging.request(table_id)

    def _review_later(self, table_id: int, post: Post, seconds: float) -> None:
        self._to_review[table_id] = post
        self.pinging.request_later(table_id, seconds)

    async def _review(self, table_id: int) -> None:
        post = self._to_review.pop(table_id, None)
        if post is None or post.access.forbidden:
            return
        table = await self._sessions.tables.get(table_id)
        stays = self._seconds_it_stays(table)
        if post.ping.latest_id and (post.ping.occasion != self._occasion(table, post) or stays <= 0):
            for ping_id in post.ping.spend():
                await self._courier.delete(post.channel_id, ping_id, table.server_id)
            await self._store(table_id, post.ping)
        if post.ping.latest_id:
            await self._keep_true(table, post, post.ping.latest_id)
        if stays > 0:
            soonest = min(self._seconds_until_away(table, post).values(), default=math.inf)
            if soonest <= 0:
                await self._ping(table, post)
                soonest = min(self._seconds_until_away(table, post).values(), default=math.inf)
            warnings = (wait for wait in self._seconds_until_warned(table).values() if wait > 0)
            soonest = min([soonest, *warnings])
            if 0 < soonest < math.inf:
                self._review_later(table_id, post, soonest + 1)
        if post.ping.latest_id and stays < math.inf:
            self._review_later(table_id, post, stays + 1)

    def _occasion(self, table: Table, post: Post) -> Occasion | None:
        """Once a turn has had its warning, that is its occasion to the end."""
        if waits := self._seconds_until_warned(table):
            warning = Occasion(PingReason.WARNING, table.play.turn)
            if post.ping.occasion == warning or min(waits.values()) <= 0:
                return warning
        return occasion(table)

    def _seconds_until_warned(self, table: Table) -> dict[int, float]:
        if not is_slow(table):
            return {}
        horizon = self._sessions.uptime.now_at(table) + HOURS_OF_WARNING * 3600
        return {
            player.user_id: player.deadline - horizon
            for player in table.players
            if player.user_id and player.deadline is not None and table.live
        }

    def _seconds_still_there(self, table: Table, user_id: int) -> float:
        """For how much longer their last press shows that someone is plainly playing."""
        idle = self._hands.seconds_idle(table.id, user_id)
        return 0 if idle is None else SECONDS_PLAINLY_PLAYING - idle

    def _seconds_it_stays(self, table: Table) -> float:
        """Nothing more happens in a lobby that was turned down, so only time can spend its ping."""
        if table.closure is not Closure.DECLINED:
            return math.inf
        return table.touched + SECONDS_A_REFUSAL_STAYS - self._sessions.uptime.now_at(table)

    async def _keep_true(self, table: Table, post: Post, ping_id: int) -> None:
        """A lobby's ping names its terms, which the host may change. An edit rings nobody."""
        if table.status is not Status.LOBBY or post.ping.occasion is None:
            return
        screen = await self._screen(table, post, _called_to_a_lobby(table), post.ping.occasion)
        if self._worded.get(table.id) == screen.text:
            return
        message = self._courier.client.get_partial_messageable(post.channel_id).get_partial_message(ping_id)
        self._worded.put(table.id, screen.text)
        try:
            async with self._courier.pacer.request(Lane(table.server_id, post.channel_id, "edit")):
                await message.edit(allowed_mentions=discord.AllowedMentions.none(), **plain(screen))
        except DISCORD_ERRORS as error:
            log.info("Could not reword the ping at table %d: %s", table.id, fault_of(error).name)

    def _seconds_until_away(self, table: Table, post: Post) -> dict[int, float]:
        """For each person whom this occasion concerns, and whom it has not yet rung."""
        cause = self._occasion(table, post)
        again = cause == post.ping.occasion
        if (
            cause is None
            or not post.access.may_send
            or (again and not (post.ping.rung and table.playthrough))
        ):
            return {}
        if cause.reason is PingReason.RESULT:
            missed = () if again else self._missed_the_end.get(table.id) or ()
            return {user_id: 0 for user_id in missed if user_id in table.present}
        if cause.reason is PingReason.WARNING:
            return {
                user_id: max(wait, self._seconds_still_there(table, user_id))
                for user_id, wait in self._seconds_until_warned(table).items()
                if not (again and user_id in post.ping.rung)
            }
        if cause.reason is PingReason.COMPANY:
            silence = self._sessions.uptime.now_at(table) - (table.host.agreed_at or 0)
            if self._joined_from_afar.get(table.id):
                silence = math.inf
            return dict.fromkeys(_called_to_a_lobby(table), SECONDS_PLAINLY_PLAYING - silence)
        if not table.playthrough:
            return dict.fromkeys(_called_to_a_lobby(table), 0)
        return {
            player.user_id: self._patience(table, seat, player.user_id)
            for seat, player in table.people.items()
            if player.user_id
            and not (again and player.user_id in post.ping.rung)
            and (
                seat in table.awaited
                or (cause.reason is PingReason.OPENING and not again and not player.left)
            )
        }

    def _patience(self, table: Table, seat: Seat, user_id: int) -> float:
        """A hand that seems live may have been dismissed or buried, so no clock runs out in silence."""
        idle, player = self._hands.seconds_idle(table.id, user_id), table.players[seat]
        if idle is None:
            return 0
        if player.deadline is None:
            return math.inf
        clock = table.clock.seconds
        until_half_is_left = player.deadline - self._sessions.uptime.now_at(table) - clock / 2
        silence = max(until_half_is_left, clock / 4 - idle)
        just_dealt_in = not player.turns and table.source.terms.dealt_unasked
        if table.clock is TurnClock.RELAXED or player.missed_in_a_row or just_dealt_in:
            return min(silence, min(SECONDS_PLAINLY_PLAYING, clock) - idle)
        return silence

    async def _ping(self, table: Table, post: Post) -> None:
        table_id, user_ids, ping_id, cause = table.id, list[int](), None, self._occasion(table, post)
        try:
            async with self._courier.pacer.request(Lane(table.server_id, post.channel_id, "send")):
                # The turn may have passed during the wait.
                table = await self._sessions.tables.get(table_id)
                cause = self._occasion(table, post)
                user_ids = [user for user, wait in self._seconds_until_away(table, post).items() if wait <= 0]
                if cause == Occasion(PingReason.INVITATION):
                    preferences = self._sessions.people.preferences
                    asked = {latecomer.user_id for latecomer in table.latecomers}
                    user_ids = [
                        user for user in user_ids if user in asked or (await preferences(user)).invitations
                    ]
                if not (cause and user_ids):
                    return
                ping_id = await self._send(table, post, user_ids, cause)
        except DISCORD_ERRORS as error:
            fault = fault_of(error)
            log.info("Could not ping at table %d: %s", table_id, fault.name)
            if fault is Fault.PASSING and post.ping.failed() < MOST_TRIES:
                self._review_later(table_id, post, backoff(post.ping.failures))
                return
            if fault in (Fault.NO_ACCESS, Fault.MISSING_PERMISSION):
                post.access.refuse_sending()
        post.ping.rang(cause, user_ids, ping_id)
        if cause == Occasion(PingReason.RESULT):
            self._missed_the_end.put(table_id, [])
        await self._store(table_id, post.ping)

    async def _store(self, table_id: int, ping: Ping) -> None:
        pinged_for = ping.occasion.stored if ping.occasion else None
        await self._sessions.posts.set_ping(table_id, ping.latest_id, pinged_for)

    async def _send(self, table: Table, post: Post, user_ids: list[int], cause: Occasion) -> int:
        screen = await self._screen(table, post, user_ids, cause)
        nonce = f"{table.id}:{cause.stored}"
        if post.ping.occasion == cause:
            nonce += f":{len(post.ping.rung)}"
        message_id = await self._courier.ring(post.channel_id, screen, nonce, user_ids)
        if table.status is Status.LOBBY:
            self._worded.put(table.id, screen.text)
        return message_id

    async def _screen(self, table: Table, post: Post, user_ids: list[int], cause: Occasion) -> Screen:
        opening = cause.reason is PingReason.OPENING and any(
            self._hands.seconds_idle(table.id, user_id) is None for user_id in user_ids
        )
        with speaking(await self._courier.language(table.server_id)):
            if cause.reason is PingReason.WARNING:
                return warning_screen(table, user_ids)
            return ping_screen(table, user_ids, opening=opening, anonymous=post.access.anonymous)
