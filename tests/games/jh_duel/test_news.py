import re

import pytest

from games.core.chance import FastChance
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.prizes import scores
from games.jh_duel.rules.state import totals
from tests.games.jh_duel.positions import RULES, play, position, scene

GAIN = re.compile(r"<seat (\d)> (?:took the \**\w+|leads a new series) \(\+(\d+)(?:, Haus \+(\d+))?\)")
SWEEP = re.compile(r"<seat (\d)> took 🃏 \*\*the second Joker\*\*, and the series (\d+)–0")


def points(state):
    series = state.series
    if not RULES.to_move(state):
        return list(totals(state.banked))
    unbanked = scores(series.hauls, series.first_leader, state.options.haus)
    return list(totals((*state.banked, unbanked)))


def points_after(news, before):
    """As a reader would work them out, from the state in which they last chose a move."""
    tally = points(before)
    for line in news:
        if sweep := SWEEP.search(line):
            tally = list(totals(before.banked))
            tally[int(sweep[1])] += int(sweep[2])
        for seat, prize, haus in GAIN.findall(line):
            tally[int(seat)] += int(prize) + int(haus or 0)
    return tally


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"deck": "lethal", "series": 2},
        {"deck": "ward", "series": 3, "haus": "alternate"},
        {"counter": False, "series": 2, "doubles": True, "eid": "series"},
    ],
)
def test_the_news_accounts_for_every_change_of_score_since_a_seats_last_choice(options):
    for seed in range(15):
        chance = FastChance(seed)
        state = RULES.deal(DuelOptions(**options), 2, chance)
        last_chose = [state, state]
        while RULES.to_move(state):
            (mover,) = RULES.to_move(state)
            if not RULES.forced(state, mover):
                last_chose[mover] = state
            state = RULES.play(state, mover, chance.shuffled(RULES.moves(state, mover))[0], chance)
            for seat in (0, 1):
                news = scene(state, seat).news
                assert points_after(news, last_chose[seat]) == points(state), news


@pytest.mark.parametrize(
    ("moves", "news"),
    [
        ("10.5", "<seat 0> led 10+5 = 15."),
        ("10.5 8.6", "<seat 0>'s 10+5 = 15 beat 8+6 = 14."),
        ("8.7 10.5", "<seat 1>'s 10+5 = 15 beat 8+7 = 15 on the highest card."),
    ],
)
def test_the_leader_is_told_the_answer_and_what_settled_a_tie(moves, news):
    assert scene(play(position(), moves), 0).news == (news,)


def test_a_counter_does_not_hide_the_hit_of_the_seat_that_rolled_it():
    state = play(position("KJ"), "10.5 8.6 King30 counter 9.9", 6, 6, 1, 1, 2, 3)
    assert scene(state, 0).news == (
        "<seat 0> took the **King (+30)**.",
        "🎲 <seat 0>'s HIT of 15×12 = 180 beat 14×2 = 28.",
        "🛡️ <seat 1> countered: 4×3 = 12 beat 4×2 = 8. <seat 1> took the **Jack (+10)**.",
    )


def test_a_seat_that_may_counter_is_told_why_an_equal_hit_lost():
    state = play(position("KJ"), "10.2 4.2 King30", 1, 2, 3, 3)
    assert scene(state, 1).news[-1].endswith("12×3 = 36 tied 6×6 = 36, and a tie goes to the sum's winner.")
