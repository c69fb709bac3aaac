from fractions import Fraction

import pytest

from bot.events import Entrant, Event, EventTable, Plan, Presence, Progress, Round, SeatRecord
from bot.sessions.events.standings import standings, table_points
from bot.sources import EventSlot


def seats(*places, forfeited=()):
    return tuple(SeatRecord(place, seat in forfeited, False) for seat, place in enumerate(places))


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((2, 1), [0, 12]),
        ((1, 1), [6, 6]),
        ((1, 2, 3), [12, 6, 0]),
        ((4, 3, 2, 1), [0, 4, 8, 12]),
        ((1, 2, 2, 4), [12, 6, 6, 0]),
        ((1, 2, 3, 4, 5), [12, 9, 6, 3, 0]),
        ((1, 1, 3, 4, 5), [10.5, 10.5, 6, 3, 0]),
        ((None, None, None), [6, 6, 6]),
    ],
)
def test_points_are_evenly_spaced_and_shared_places_share(places, points):
    assert table_points(seats(*places)) == points


def test_a_forfeit_scores_nothing_even_above_another():
    assert table_points(seats(1, 2, 3, 4, forfeited={2, 3})) == [12, 8, 0, 0]


def scored(rounds, places):
    entrants = tuple(
        Entrant(number, number + 1) for number in range(1 + max(max(t) for r in rounds for t in r.tables))
    )
    event = Event(1, 1, 1, 1, "", "", Plan("havoc"), Progress(0, 0, rounds=tuple(rounds)), entrants=entrants)
    tables = {
        EventSlot(1, *slot): EventTable(0, 0, None, False, seats(*found)) for slot, found in places.items()
    }
    return [(s.place, s.entrant.number, s.points, s.rivals_mean, s.wins) for s in standings(event, tables)]


def test_ties_go_to_the_rivals_mean_points_and_a_bye_is_a_win():
    # 0 beats 1 and then 2. 2 had beaten 3. 4 has a bye and then loses to 1, and 3 has the second bye.
    rounds = [Round(((0, 1), (2, 3)), bye=4), Round(((0, 2), (1, 4)), bye=3)]
    assert scored(rounds, {(1, 1): (1, 2), (1, 2): (1, 2), (2, 1): (1, 2), (2, 2): (1, 2)}) == [
        (1, 0, 24, 12, 2),
        (2, 1, 12, 18, 1),
        (2, 2, 12, 18, 1),
        (4, 3, 12, 12, 1),
        (4, 4, 12, 12, 1),
    ]


def test_after_that_they_go_to_wins():
    # 0 and 2 each win once and come last once. 1 is second twice.
    rounds = [Round(((0, 1, 2),))] * 2
    assert scored(rounds, {(1, 1): (1, 2, 3), (2, 1): (3, 2, 1)}) == [
        (1, 0, 12, 12, 1),
        (1, 2, 12, 12, 1),
        (3, 1, 12, 12, 0),
    ]


def test_a_table_that_is_not_over_gives_nothing_yet():
    assert scored([Round(((0, 1),))], {}) == [(1, 0, Fraction(0), 0, 0), (1, 1, Fraction(0), 0, 0)]


def test_a_removed_entrant_has_no_place_and_still_counts_as_a_rival():
    entrants = (Entrant(0, 1, presence=Presence.REMOVED), Entrant(1, 2), Entrant(2, 3))
    progress = Progress(0, 0, rounds=(Round(((0, 1, 2),)),))
    event = Event(1, 1, 1, 1, "", "", Plan("havoc"), progress, entrants=entrants)
    scores = standings(event, {EventSlot(1, 1, 1): EventTable(0, 0, None, False, seats(1, 2, 3))})
    assert [(s.place, s.entrant.number, s.points, s.rivals_mean) for s in scores] == [
        (1, 1, 6, 6),
        (2, 2, 0, 9),
    ]
