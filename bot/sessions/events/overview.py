"""An event with all that follows from its tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.events import Event, EventTable, SeriesScore
from bot.sessions.events.standings import Score
from bot.sources import EventSlot
from games.core.game import places_by


class SeriesTable(NamedTuple):
    """A weekly event's table across the nights that have been played."""

    nights: int = 0
    scores: Sequence[SeriesScore] = ()

    @property
    def ranked(self) -> list[tuple[int, SeriesScore]]:
        # Sums of floats can differ in their last digits.
        places = places_by([round(score.points, 6) for score in self.scores])
        return sorted(zip(places, self.scores, strict=True))


class Overview(NamedTuple):
    """It has a `series` once a weekly night has finished."""

    event: Event
    tables: dict[EventSlot, EventTable]
    scores: list[Score]
    series: SeriesTable = SeriesTable()

    @property
    def dealt(self) -> bool:
        return all(slot in self.tables for slot, _seated in seating(self.event))

    def tables_of(self, user_id: int) -> list[EventTable]:
        """The person's live tables, by round."""
        entrant = self.event.entrant(user_id)
        theirs = (slot for slot, seated in seating(self.event) if entrant and entrant.number in seated)
        return [table for table in map(self.tables.get, theirs) if table and table.live]


def seating(event: Event) -> Iterator[tuple[EventSlot, tuple[int, ...]]]:
    """Every table that has been drawn, with its entrants' numbers."""
    for number, each_round in enumerate(event.progress.rounds, 1):
        for position, seated in enumerate(each_round.tables, 1):
            yield EventSlot(event.id, number, position), seated
