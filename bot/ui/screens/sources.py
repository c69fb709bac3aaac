"""The one place where screens learn which feature dealt a table."""

from collections.abc import Callable
from typing import Any

from bot.sources import DailySource, EventSlot
from bot.table import Table
from bot.ui.screens.daily import daily_framing
from bot.ui.screens.events.framing import event_framing
from bot.ui.screens.playing.framing import Framing

FRAMINGS: dict[type, Callable[[Table, Any], Framing]] = {DailySource: daily_framing, EventSlot: event_framing}


def framing_of(table: Table) -> Framing:
    frame = FRAMINGS.get(type(table.source))
    return frame(table, table.source) if frame else Framing()
