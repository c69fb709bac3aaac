"""An entrant's private message becomes their hand at their next table."""

from bot.runtime.recent import Recent
from bot.sessions.manager import Sessions
from bot.sources import EventSlot
from bot.table import Table
from bot.ui.delivery.requests.reply import TOKEN_LIFE, Handle
from bot.ui.delivery.tables.hands import MOST_OPEN_HANDS, Hands


class EventHands:
    def __init__(self, sessions: Sessions, hands: Hands) -> None:
        self._hands = hands
        self._now = sessions.clock.now
        self._kept: Recent[tuple[int, int], Handle] = Recent(self._now, TOKEN_LIFE, MOST_OPEN_HANDS)
        hands.on_finished.append(self._hand_finished)
        sessions.tables.listeners.append(self._table_changed)
        sessions.privacy.on_forgotten.append(lambda user_id: self._kept.drop_where(lambda k: k[1] == user_id))

    def keep_for_next_round(self, event_id: int, user_id: int, handle: Handle) -> None:
        self._kept.put((event_id, user_id), handle)

    def _hand_finished(self, table: Table, user_id: int, handle: Handle) -> None:
        if isinstance(slot := table.source, EventSlot):
            self.keep_for_next_round(slot.event_id, user_id, handle)

    def _table_changed(self, table: Table) -> None:
        if table.revision == 0 and isinstance(slot := table.source, EventSlot):
            for user_id in table.present:
                handle = self._kept.get((slot.event_id, user_id))
                self._kept.drop((slot.event_id, user_id))
                if handle and handle.expires > self._now():
                    self._hands.open_in(handle, table, user_id)
