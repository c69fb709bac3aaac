import re

import pytest

from games.core.chance import FastChance
from tests.games.cards_and_dices.positions import RULES, dealt, play, position, scene

GAMES = 12


def scored_in(news):
    points = [0, 0]
    for seat, gain in re.findall(r"<seat (\d)>[^<]*\(\+(\d+)\)", " ".join(news)):
        points[int(seat)] += int(gain)
    return points


@pytest.mark.parametrize("counterattack", ["sure", "roll"])
@pytest.mark.parametrize("length", ["short", "full"])
def test_the_news_has_every_point_since_the_start_of_the_seats_latest_turn(counterattack, length):
    chance, counterattacks = FastChance(7), 0
    for _ in range(GAMES):
        state = dealt(counterattack=counterattack, length=length)
        state = state._replace(deck=tuple(chance.shuffled(state.deck)))
        before = [state.points, state.points]
        while not state.ending:
            mover = state.turn % 2
            if not state.deeds:
                before[mover] = state.points
            state = RULES.play(state, mover, chance.shuffled(RULES.moves(state, mover))[0], chance)
            for seat in (0, 1):
                news = scene(state, seat).news
                gains = [now - then for now, then in zip(state.points, before[seat], strict=True)]
                assert scored_in(news) == gains, news
                counterattacks += any("struck back" in line for line in news)
    assert counterattacks


def test_a_counterattack_is_told_though_its_card_was_destroyed():
    state = play(position("Ah", "Qc 9c"), "with-1.at-1 end", 1, 2)
    assert scene(state).news == ("<seat 0> destroyed Q♣ (+30).", "<seat 1> struck back (+30).")


def test_a_card_that_was_only_hurt_is_named_beside_one_that_fell():
    state = play(position("5h 4h", "2c 9c"), "with-1.at-1 with-2.at-1 end", 5, 5, 4, 4)
    assert scene(state, 1).news == ("<seat 0> destroyed 2♣ and hit 9♣ (+6).",)


def test_a_game_that_the_reply_ended_still_tells_the_losers_last_attack():
    state = play(position("2h", "5c"), "with-1.at-1 end with-1.at-1", 2, 2, 5, 5)
    assert scene(state).news == ("<seat 0> hit 5♣ (+2).", "<seat 1> destroyed 2♥ (+2).")
