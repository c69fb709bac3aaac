"""What a table's screens say because it is an event's."""

from bot.events import SeatRecord
from bot.sessions.events.standings import table_points
from bot.sources import EventSlot
from bot.table import Table, TurnClock
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.screen import Button
from bot.ui.screens.events.scores import figure
from bot.ui.screens.playing.framing import Framing
from games.core.language import _
from games.core.scene import Tone


def event_framing(table: Table, slot: EventSlot) -> Framing:
    if table.clock is TurnClock.RELAXED:
        after_leaving = _("This table then gives you no points. Your other tables in the league go on.")
    else:
        after_leaving = _(
            "This table then gives you no points. To play any later round, join the event again."
        )
    seats = [SeatRecord(end.place, end.leaver, gone=False) for end in table.results]
    standings = press_id(Action.EVENT_STANDINGS, NO_TABLE, slot.event_id)
    return Framing(
        number=_("Round {round}, table {number}", round=slot.round, number=slot.position),
        after_leaving=after_leaving,
        after_closing=_("Its players share its points in the event."),
        points=tuple(f"+{figure(points)}" for points in table_points(seats)) if seats else (),
        instead_of_a_rematch=Button(_("Standings"), standings, Tone.MAIN),
    )
