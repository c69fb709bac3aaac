"""Everything that keeps Discord in step with the sessions."""

from typing import Any

import discord

from bot.runtime.clock import Stopwatch
from bot.runtime.jobs import Jobs
from bot.sessions.manager import Sessions
from bot.ui.delivery.daily import DailyPosts
from bot.ui.delivery.events.calendar import Calendar
from bot.ui.delivery.events.hands import EventHands
from bot.ui.delivery.events.posts import EventPosts
from bot.ui.delivery.finding import AlertPings
from bot.ui.delivery.home import HomePosts
from bot.ui.delivery.records import BoardPosts
from bot.ui.delivery.requests.flooding import PublicPosts
from bot.ui.delivery.requests.pacer import USUAL_ALLOWANCE, Pacer, share_of
from bot.ui.delivery.requests.painter import Painter
from bot.ui.delivery.tables.courier import Courier
from bot.ui.delivery.tables.deadlines import Deadlines
from bot.ui.delivery.tables.hands import Hands
from bot.ui.delivery.tables.pings import Pings
from bot.ui.delivery.tables.post import Posts
from bot.ui.delivery.tables.publisher import Publisher

SECONDS_TO_FINISH = 1


class Stage:
    def __init__(self, client: discord.Client, sessions: Sessions, allowance: int = USUAL_ALLOWANCE) -> None:
        self.posts = Posts()
        self.public_posts = PublicPosts(sessions.clock)
        self.pacer = Pacer(Stopwatch(), share_of(allowance, sessions.shards))
        self.painter = Painter(sessions.clock.now)
        self.hands = Hands(sessions, self.posts, self.painter)
        courier = Courier(client, sessions, self.painter, self.pacer)
        self.pings = Pings(sessions, self.hands, courier)
        self.publisher = Publisher(sessions, self.posts, courier, self.pings)
        self.hands.on_lost = self.publisher.table_changed
        self.deadlines = Deadlines(sessions, self.publisher, self.hands)
        self.alerts = AlertPings(sessions, self.posts, courier)
        self.event_hands = EventHands(sessions, self.hands, self.painter)
        self.event_posts = EventPosts(sessions, courier, self.event_hands)
        self.calendar = Calendar(sessions, courier)
        self.daily_posts = DailyPosts(sessions, self.hands, courier)
        self.board_posts = BoardPosts(sessions, courier)
        self.home = HomePosts(sessions, courier)
        self.jobs: list[Jobs[Any]] = [
            self.deadlines.reviewing,
            self.deadlines.redrawing,
            self.publisher.drawing,
            self.event_hands.refreshing,
            self.hands.queueing,
            self.hands.refreshing,
            self.pings.pinging,
            self.alerts.telling,
            self.event_posts.drawing,
            self.calendar.listing,
            self.board_posts.refreshing,
        ]
        sessions.tables.listeners += [
            self.hands.table_changed,
            self.publisher.table_changed,
            self.pings.table_changed,
            self.alerts.table_changed,
        ]
        sessions.privacy.on_forgotten.append(self.hands.forget)

    def link_to(self, server_id: int, table_id: int) -> str:
        post = self.posts.get(table_id)
        if post is None:
            return ""
        if post.message_id is None or post.anew:
            return f"<#{post.channel_id}>"
        return f"https://discord.com/channels/{server_id}/{post.channel_id}/{post.message_id}"

    async def close(self) -> None:
        for jobs in self.jobs:
            await jobs.close(SECONDS_TO_FINISH)
        self.event_posts.coming_back.stop()
        self.painter.close()
