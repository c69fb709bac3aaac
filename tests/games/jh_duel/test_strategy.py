import pytest

from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.strategy import FixedWork
from games.jh_duel import BOX
from games.jh_duel.rules.prizes import margin_worth
from games.jh_duel.strategy.joker_race import both_jokers
from tests.games.jh_duel.positions import RULES, legal, play, position, second_joker_up

thoughtful = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def chosen(state, level, work=3000):
    (seat,) = RULES.to_move(state)
    view, moves = RULES.view(state, seat), RULES.moves(state, seat)
    return RULES.code(choose(BOX, level, seat, view, moves, FastChance(1), FixedWork(work)))


@thoughtful
@pytest.mark.parametrize("leader", [0, 1])
def test_a_computer_outbids_the_holder_of_a_joker_and_takes_the_other(level, leader):
    hauls = ("*", "A") if leader == 0 else ("A", "*")
    state = play(position("*J", hauls, leader=leader), "10.9")
    assert chosen(state, level) == "10.10"
    assert chosen(play(state, "10.10"), level) == "Joker50"


@thoughtful
def test_a_computer_counters_to_save_the_series(level):
    assert chosen(play(position("**"), "10.10 2.2 Joker50", 6, 6, 1, 1), level) == "counter"


@thoughtful
def test_a_king_is_better_than_a_haus_of_jacks_if_it_denies_a_haus_of_kings(level):
    state = play(position("KJ", ("JJK*", "AKK*")), "7.7 7.6")
    assert chosen(state, level) == "King30"


@pytest.mark.parametrize(("haus", "lead"), [("standard", 210), ("alternate", 180)])
def test_the_worths_of_prizes_add_up_to_the_final_lead(haus, lead):
    # 280 to 120 in cards, and one more Haus bonus.
    first, second = position("**", ("KKKAAAAQJ", "KQQQJJJ")).series.hauls
    assert sum(margin_worth(p, haus) for p in first) - sum(margin_worth(p, haus) for p in second) == lead


def test_hard_saves_its_tens_for_the_joker_that_must_come_last():
    # The Joker is the last prize but one. Only 10+10 then beats the 10+9 that seat 1 can keep.
    state = position("AA", ("KKQQJJA", "KKQQJA*"), ("10 10 3 2", "10 9 4 4"))
    assert chosen(state, Level.HARD) == "3.2"


def test_hard_with_no_budget_plays_as_normal():
    state = position(deck="lethal")
    assert chosen(state, Level.HARD, work=0) == chosen(state, Level.NORMAL)
    assert chosen(state, Level.NORMAL) in legal(state)


def test_one_ten_short_loses_the_joker_race_as_leader():
    # 10+9 is met by 10+10, 9+9 by 10+9 and anything less by 9+9, and each leaves the answerer stronger.
    short, full = position(hands=("10 9 9 8", "10 10 9 9")).series.hands
    assert both_jokers(short, full) == -1
    assert both_jokers(full, full) == 0


@thoughtful
@pytest.mark.parametrize(("banked", "taken"), [((200, 450), "Ace40"), ((250, 255), "Joker50")])
def test_a_computer_leaves_a_second_joker_that_would_lose_the_game(level, banked, taken):
    assert chosen(play(second_joker_up(banked), "10.10 2.2"), level) == taken


@thoughtful
@pytest.mark.parametrize("dice", [(1, 1, 6, 6), (6, 6, 1, 1)])
def test_neither_computer_counters_for_a_joker_that_would_lose_its_holder_the_game(level, dice):
    assert chosen(play(second_joker_up((200, 450)), "10.10 2.2 Ace40", *dice), level) == "yield"
