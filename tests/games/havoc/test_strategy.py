from collections import Counter
from typing import get_args

import pytest

from games.computer.contest import Contest
from games.computer.estimates import chances
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.strategy import FixedWork
from games.havoc import BOX
from games.havoc.options import Protection
from games.havoc.rules.scoring import honours
from games.havoc.rules.troops import ARMY, casualties
from games.havoc.strategy.forecast import expected_costs, leads
from games.havoc.strategy.packed import lightest, packed, threats
from games.havoc.strategy.playout import march, playout
from tests.games.havoc.positions import LINE, RULES, dealt, last_choice, play, position, troops

every_protection = pytest.mark.parametrize("protection", get_args(Protection))

FREE = bytes(256)
AT_RANK = bytes(troop.rank for troop in ARMY).ljust(256)


def pack(codes):
    return packed(troops(codes))


def chosen(level, state, seed=1, budget=None):
    return choose(BOX, level, 0, RULES.view(state, 0), RULES.moves(state, 0), FastChance(seed), budget)


def random_states(players, **options):
    chance, states = FastChance(players), [dealt(players, **options)]
    while to_move := RULES.to_move(state := states[-1]):
        states.append(RULES.play(state, to_move[0], chance.pick(RULES.moves(state, to_move[0])), chance))
    return states


def worth(state, seat):
    return playout(state, seat, FastChance(1))


@every_protection
def test_packed_casualties_are_those_of_the_rules(protection):
    chance = FastChance(protection)
    for fresh in ARMY:
        others = [troop for troop in ARMY if troop != fresh]
        for length in range(16):
            line = tuple(chance.shuffled(others)[:length])
            _, fallen = lightest(packed([fresh]), packed(line), threats(protection), FREE, FREE)
            assert fallen == packed(casualties(line, fresh, protection))


def test_the_lightest_card_weighs_its_casualties_and_the_reluctance_to_part_with_it():
    # A3 loses A7 and B2, which cost 9. B4 loses B2. F12 loses nobody.
    hand, line, full = pack("A3 B4 F12"), pack(LINE), threats("full")
    assert lightest(hand, line, full, AT_RANK, FREE) == (*pack("F12"), b"")
    assert lightest(hand, line, full, AT_RANK, AT_RANK) == (*pack("B4"), pack("B2"))
    assert lightest(hand, line, full, FREE, AT_RANK) == (*pack("A3"), pack("A7 B2"))


@every_protection
@pytest.mark.parametrize("players", BOX.players)
def test_a_quick_march_is_a_legal_game(players, protection):
    start = state = random_states(players, protection=protection)[7]
    for turns in range(1, start.turns - start.turn + 1):
        hands, losses = march(start, turns)
        (seat,) = RULES.to_move(state)
        (sent,) = set(packed(state.hands[seat])) - set(hands[seat])
        state = RULES.play(state, seat, (ARMY[sent],), FastChance(0))
        assert [bytes(sorted(hand)) for hand in hands] == list(map(packed, state.hands))
        assert losses == list(map(packed, state.losses))


def test_a_lead_is_over_the_nearest_rival():
    assert leads([pack("A1 A2 A3 B1"), pack("A4 B2"), pack("C5")]) == [
        [2, 0, -1, 0, 0, 0],
        [-2, 0, -1, 0, 0, 0],
        [-3, -1, 1, 0, 0, 0],
    ]


@pytest.mark.parametrize("players", BOX.players)
def test_with_no_turns_left_the_forecast_is_the_score(players):
    for state in random_states(players):
        costs = expected_costs([packed(lost) for lost in state.losses], 0)
        assert costs == [-honour for honour in honours(state.losses)]


def test_a_narrow_lead_in_heroes_is_worth_less_the_longer_it_must_be_held():
    def advantage(turns_left):
        leader, follower = expected_costs([pack("A12 A11 A10"), pack("A9 A8")], turns_left)
        return follower - leader

    assert advantage(0) == 17 - 9
    assert advantage(0) > advantage(4) > advantage(40)


def test_a_playout_favours_the_winner_of_a_finished_game():
    state = last_choice("A1 B1 C1 D1", "A2 B2 C2 D2", losses=["", "E1 E2 E3"])
    end = play(play(state, 0, "A1 B1"), 1, "C2 D2")
    assert 0 < worth(end, 1) < 0.5 < worth(end, 0) < 1


def test_a_playout_keeps_to_a_sealed_choice():
    state = last_choice("A0 A1 B11 B12", "C0 C1 C2 C3", losses=["", "A5 A6 A7 B5 B6 B7"])
    assert worth(play(state, 0, "A0 A1"), 0) > worth(play(state, 0, "B11 B12"), 0)


def test_easy_mostly_loses_the_fewest_cards_but_sometimes_does_not_look():
    state = position("A0 A1 A2 A3 F12", "F1 F2 F3 F4 F5", line=LINE)
    picks = Counter(chosen(Level.EASY, state, seed) for seed in range(150))
    assert len(picks) == 5
    assert picks[troops("F12")] > 90


def test_normal_sends_the_lowest_card_that_loses_nobody():
    assert chosen(Level.NORMAL, position("A0 A3 B6 C10 D12", "F1 F2 F3 F4 F5", line=LINE)) == troops("B6")


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_high_cards_are_given_up_when_they_win_the_heroes(level):
    # Four Azure Heroes cost 12. With the Bronzes instead, the losses would cost 9 + 10 + 0 + 1.
    state = last_choice(
        "A11 A12 B0 B1", "C0 C1 C2 C3", line="A4 A5 A6 A7 A8", losses=["A9 A10", "A0 A1 A2 A3 B2 B3 B4"]
    )
    assert chosen(level, state) == troops("A11 A12")


def test_normal_has_no_use_for_high_cards_at_the_end():
    # Two Flax Heroes cost 6, one with B4 costs 7, and the Bronzes 9.
    state = last_choice("B4 B5 F11 F12", "C0 C1 C2 C3", losses=["", "B0 B1 B2"])
    assert chosen(Level.NORMAL, state) == troops("F11 F12")


def test_hard_pays_a_little_to_take_the_heroes_from_a_rival_where_normal_does_not():
    # One more Azure costs 3, and the rival 24. There is no answer, as all other Azures are in the line.
    state = last_choice(
        "A0 A1 B0 B1", "C0 C1 C2 C3", line="A5 A6 A7 A8 A9", losses=["A2 A3 A4", "A10 A11 A12 B2 B3 B4"]
    )
    assert chosen(Level.NORMAL, state) == troops("B0 B1")
    assert chosen(Level.HARD, state) in [troops(pair) for pair in ("A0 B0", "A1 B0", "A0 B1", "A1 B1")]


@every_protection
def test_hard_moves_legally_with_any_budget(protection):
    for state in random_states(3, protection=protection, cards=39)[:-1:3]:
        for work in (0, 30):
            assert chosen(Level.HARD, state, budget=FixedWork(work)) in RULES.moves(state, 0)


@pytest.mark.parametrize(
    ("better", "worse", "games"),
    [(Level.EASY, Level.RANDOM, 40), (Level.NORMAL, Level.EASY, 40), (Level.HARD, Level.NORMAL, 10)],
)
def test_each_level_beats_the_one_below(better, worse, games):
    contest = Contest(BOX.options(cards=42), (better, worse), "ladder", rotate=True, effort=0.25)
    wins = sum(contest.play(BOX, number).places == (1, 2) for number in range(games))
    assert wins > 0.6 * games


@pytest.mark.parametrize("players", BOX.players)
def test_over_many_deals_the_first_seat_is_given_about_an_even_share(players):
    chance, found = FastChance(1), []
    for _ in range(20):
        state = RULES.deal(BOX.options(), players, chance)
        found += chances(BOX, 0, RULES.view(state, 0), RULES.moves(state, 0), chance, FixedWork(10))
    assert sum(found) / len(found) == pytest.approx(1 / players, abs=0.06)
