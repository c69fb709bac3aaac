from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.events import Round
from bot.sessions.tables.grouping import seat_round
from games.registry import GAMES

TWO, HAVOC = range(2, 3), range(2, 7)


def night(entrants, players, rounds, seed=0, *, league=False, absent=0):
    """Yields each round with its ranking and the rounds before it. Results are drawn by chance."""
    chance = Random(seed)
    points, earlier = dict.fromkeys(range(entrants), 0), []
    for number in range(rounds):
        present = chance.sample(range(entrants), entrants - chance.randint(0, absent))
        ranked = sorted(present, key=points.get, reverse=True)
        known = points if earlier and not league else None
        seated = seat_round(ranked, earlier, players, last=number == rounds - 1, seed=str(seed), points=known)
        yield ranked, earlier, seated
        earlier = [*earlier, seated]
        for table in seated.tables:
            points[chance.choice(table)] += 12


def meetings(rounds):
    return Counter(
        frozenset(two) for past in rounds for table in past.tables for two in combinations(table, 2)
    )


def repeats(seated, earlier):
    before = meetings(earlier)
    return sum(before[two] for two in meetings([seated]))


def fewest_repeats(people, met):
    if not people:
        return 0
    one, *rest = people
    return min(met[frozenset((one, x))] + fewest_repeats([y for y in rest if y != x], met) for x in rest)


@pytest.mark.parametrize("players", list(dict.fromkeys(box.players for box in GAMES.values())), ids=str)
def test_every_field_is_seated_once_at_legal_tables(players):
    for entrants in range(2, 201):
        for ranked, earlier, seated in night(entrants, players, 3, entrants):
            resting = [] if seated.bye is None else [seated.bye]
            assert sorted([one for table in seated.tables for one in table] + resting) == sorted(ranked)
            assert all(len(table) in players for table in seated.tables)
            if players == TWO:
                assert not resting or seated.bye not in [past.bye for past in earlier]
                assert entrants == 2 or repeats(seated, earlier) == 0
            else:
                assert not resting
                assert entrants == 2 or {len(table) for table in seated.tables} <= {3, 4, 5}


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(5, [5]), (6, [3, 3]), (7, [4, 3]), (9, [4, 5]), (14, [4, 4, 3, 3])]
)
def test_tables_are_of_four_where_they_can_be(entrants, sizes):
    seated = seat_round(range(entrants), [], HAVOC, last=False, seed="")
    assert [len(table) for table in seated.tables] == sizes


@pytest.mark.parametrize("league", [False, True])
def test_pairs_repeat_no_more_than_brute_force_must_while_people_come_and_go(league):
    for seed in range(60):
        for ranked, earlier, seated in night(
            4 + seed % 6, TWO, 10, seed, league=league, absent=seed % 5 // 2
        ):
            byes = Counter(past.bye for past in earlier)
            due = [one for one in ranked if byes[one] == min(byes[other] for other in ranked)]
            may_rest = due if len(ranked) % 2 else [None]
            met = meetings(earlier)
            assert seated.bye in may_rest
            assert repeats(seated, earlier) == min(
                fewest_repeats([one for one in ranked if one != bye], met) for bye in may_rest
            )


@pytest.mark.parametrize("entrants", [19, 20, 21, 22, 23, 200])
def test_ten_swiss_rounds_have_no_repeat(entrants):
    assert not any(repeats(seated, earlier) for _, earlier, seated in night(entrants, TWO, 10))


@pytest.mark.parametrize("entrants", range(3, 12))
def test_a_league_of_pairs_is_a_whole_round_robin(entrants):
    rounds = [seated for *_, seated in night(entrants, TWO, entrants - 1 + entrants % 2, league=True)]
    assert meetings(rounds) == Counter(map(frozenset, combinations(range(entrants), 2)))


def test_winners_meet_winners_and_the_last_rests():
    first = Round(((1, 2), (3, 4)), 5)
    points = {1: 12, 3: 12, 5: 11, 2: 1, 4: 0}
    seated = seat_round(list(points), [first], TWO, last=False, seed="", points=points)
    assert ([set(table) for table in seated.tables], seated.bye) == ([{1, 3}, {2, 5}], 4)


def test_sixteen_in_havoc_meet_strangers_until_the_leaders_meet():
    for seed in range(200):
        _, (_, earlier, second), (ranked, _, final) = night(16, HAVOC, 3, seed)
        assert repeats(second, earlier) == 0
        assert set(final.tables[0]) == set(ranked[:4])


def test_a_league_of_sixteen_in_havoc_has_no_repeat_in_three_rounds():
    for seed in range(50):
        assert not any(
            repeats(seated, earlier) for _, earlier, seated in night(16, HAVOC, 3, seed, league=True)
        )


@pytest.mark.parametrize(("entrants", "players"), [(2, TWO), (4, HAVOC)])
def test_the_same_people_each_get_the_same_mean_seat(entrants, players):
    tables = [seated.tables[0] for *_, seated in night(entrants, players, 4)]
    assert {sum(table.index(one) for table in tables) for one in range(entrants)} == {2 * (entrants - 1)}


@pytest.mark.parametrize("players", [TWO, HAVOC])
def test_the_seed_decides_the_draw(players):
    assert list(night(15, players, 4, 1)) == list(night(15, players, 4, 1))
    assert len({seat_round(range(15), [], players, last=False, seed=seed) for seed in "abc"}) == 3


@pytest.mark.parametrize("ranked", [[], [1], [1, 2, 1]])
def test_a_field_that_cannot_be_seated_is_an_error(ranked):
    with pytest.raises(ValueError, match="two or more"):
        seat_round(ranked, [], TWO, last=False, seed="")
