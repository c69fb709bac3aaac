"""An event's points. They are worked out from its tables' stored results, so none can be counted twice."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.events import Entrant, Event, EventTable, Presence, SeatRecord
from bot.sources import EventSlot
from games.core.game import places_by

FIRST_PLACE_POINTS = 12


class Score(NamedTuple):
    """`rivals_mean` is the mean of the points of everyone met, once for each meeting."""

    place: int
    entrant: Entrant
    points: Fraction
    rivals_mean: Fraction
    wins: int
    byes: int = 0


def table_points(seats: Sequence[SeatRecord]) -> list[Fraction]:
    """Shared places share their points, as do all at a table with no result. A forfeit scores nothing."""
    places, last = [seat.place or 1 for seat in seats], len(seats)
    step = Fraction(FIRST_PLACE_POINTS, last - 1)
    return [
        Fraction(0) if seat.forfeited else step * (last - place - Fraction(places.count(place) - 1, 2))
        for seat, place in zip(seats, places, strict=True)
    ]


def standings(event: Event, tables: Mapping[EventSlot, EventTable]) -> list[Score]:
    """Of all who have been seated or are waiting to be, leaders first. Whoever was removed has no place."""
    points: dict[int, Fraction] = defaultdict(Fraction, {each.number: Fraction() for each in event.entered})
    wins: dict[int, int] = defaultdict(int)
    met: dict[int, list[int]] = defaultdict(list)
    for number, each_round in enumerate(event.progress.rounds, 1):
        if each_round.bye is not None:
            points[each_round.bye] += FIRST_PLACE_POINTS
            wins[each_round.bye] += 1
        for position, seated in enumerate(each_round.tables, 1):
            table = tables.get(EventSlot(event.id, number, position))
            ended = table is not None and not table.live
            earned = table_points(table.seats) if table and ended else [Fraction()] * len(seated)
            # Any further seats are computers that filled up the table.
            for entrant, gain in zip(seated, earned, strict=False):
                points[entrant] += gain
                wins[entrant] += gain == FIRST_PLACE_POINTS
                met[entrant] += [rival for rival in seated if rival != entrant and ended]
    merits = {
        entrant: (
            total,
            Fraction(sum(points[rival] for rival in met[entrant]), len(met[entrant]) or 1),
            wins[entrant],
        )
        for entrant, total in points.items()
        if event.entrants[entrant].presence is not Presence.REMOVED
    }
    ranked = sorted(zip(places_by(list(merits.values())), merits, strict=True))
    byes = Counter(each_round.bye for each_round in event.progress.rounds)
    return [Score(place, event.entrants[each], *merits[each], byes[each]) for place, each in ranked]
