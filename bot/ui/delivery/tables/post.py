"""What is known about a table's public message."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.table import Status, Table
from bot.ui.delivery.requests.reply import Handle
from bot.ui.delivery.tables.access import Access
from bot.ui.delivery.tables.occasions import Occasion

MESSAGES_THAT_BURY = 10
SECONDS_BETWEEN_MOVES_DOWN = 120
SECONDS_OF_A_QUICK_DELETION = 60
MOST_QUICK_DELETIONS = 2


@dataclass(slots=True)
class Ping:
    """The last occasion that was pinged for. After a restart `rung` is empty, which counts as everyone."""

    message_ids: list[int] = field(default_factory=list)
    occasion: Occasion | None = None
    rung: set[int] = field(default_factory=set)
    failures: int = 0

    @property
    def latest_id(self) -> int | None:
        return self.message_ids[-1] if self.message_ids else None

    def rang(self, occasion: Occasion | None, user_ids: Iterable[int], message_id: int | None) -> None:
        """Without a message, it was given up."""
        self.rung = {*user_ids, *(self.rung if occasion == self.occasion else ())}
        self.occasion, self.failures = occasion, 0
        if message_id:
            self.message_ids.append(message_id)

    def failed(self) -> int:
        self.failures += 1
        return self.failures

    def spend(self) -> list[int]:
        """Gives the messages to delete."""
        spent, self.message_ids = self.message_ids, []
        return spent


@dataclass(slots=True)
class Post:
    """`held` is set while a reply is posting the message, and `anew` asks for a new one at the foot."""

    channel_id: int
    message_id: int | None = None
    ping: Ping = field(default_factory=Ping)
    access: Access = field(default_factory=Access)
    shown_revision: int = -1
    held: bool = False
    anew: bool = False
    failures: int = 0
    _handle: Handle | None = None
    _posted_at: float = 0
    _messages_below: int = 0
    _quick_deletions: int = 0

    @property
    def trouble(self) -> str:
        return self.access.trouble

    def live_handle(self, now: float) -> Handle | None:
        return self._handle if self._handle and self._handle.expires > now else None

    def needs_new_message(self, now: float) -> bool:
        settled = now >= self._posted_at + SECONDS_BETWEEN_MOVES_DOWN
        return (
            self.anew or self.message_id is None or (settled and self._messages_below >= MESSAGES_THAT_BURY)
        )

    def is_behind(self, table: Table) -> bool:
        if self.access.forbidden or self.held or (table.status is Status.CLOSED and self.message_id is None):
            return False
        return self.anew or self.shown_revision < table.revision

    @contextmanager
    def being_posted_as_a_reply(self) -> Iterator[None]:
        self.held = True
        try:
            yield
        finally:
            self.held = False

    def ask_for_a_new_message(self) -> None:
        self.anew = True
        self.access.ask_again()

    def moved_to(self, message_id: int, handle: Handle | None, now: float) -> int | None:
        """Gives the message that it was in before."""
        old_id, self.message_id, self._handle = self.message_id, message_id, handle
        self.anew, self._messages_below, self._posted_at = False, 0, now
        return old_id

    def shown(self, revision: int) -> None:
        self.shown_revision, self.failures = revision, 0

    def outdate(self) -> None:
        self.shown_revision = -1

    def failed(self) -> int:
        self.failures += 1
        return self.failures

    def take_token(self, handle: Handle) -> None:
        if handle.message_id == self.message_id:
            self._handle = handle

    def lose_token(self) -> None:
        self._handle = None

    def lose_message(self) -> None:
        self.message_id, self._handle, self.anew = None, None, True

    def notice_message(self, message_id: int) -> None:
        if message_id > (self.message_id or 0):
            self._messages_below += 1

    def notice_deletion(self, now: float) -> bool:
        """Says False against a bot that clears the channel, where the table waits for its next change."""
        is_quick = now < self._posted_at + SECONDS_OF_A_QUICK_DELETION
        self._quick_deletions = self._quick_deletions + 1 if is_quick else 0
        return self._quick_deletions <= MOST_QUICK_DELETIONS


class Posts:
    """The posts of tables, which can be found by channel without a search."""

    def __init__(self) -> None:
        self._by_table: dict[int, Post] = {}
        self._by_channel: dict[int, dict[int, Post]] = {}

    def __iter__(self) -> Iterator[int]:
        return iter(self._by_table)

    def __len__(self) -> int:
        return len(self._by_table)

    def get(self, table_id: int) -> Post | None:
        return self._by_table.get(table_id)

    def add(self, table_id: int, post: Post) -> Post:
        """Gives the post that the table already has, if it has one."""
        post = self._by_table.setdefault(table_id, post)
        self._by_channel.setdefault(post.channel_id, {})[table_id] = post
        return post

    def drop(self, table_id: int) -> None:
        if post := self._by_table.pop(table_id, None):
            neighbours = self._by_channel[post.channel_id]
            del neighbours[table_id]
            if not neighbours:
                del self._by_channel[post.channel_id]

    def in_channel(self, channel_id: int) -> dict[int, Post]:
        return dict(self._by_channel.get(channel_id, ()))
