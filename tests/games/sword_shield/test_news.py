"""The figures in a seat's news add up to every change of score since it last had a choice."""

import random
import re

import pytest

from games.core.chance import FastChance
from games.sword_shield.options import SwordShieldOptions
from tests.games.sword_shield.positions import RULES, play, position, scene


def domains_told(news):
    change = [0, 0]
    for line in news:
        if line.startswith("Domains from earlier turns"):
            for seat, figure in re.findall(r"<seat (\d)> (\S+)", line):
                change[int(seat)] += int(figure.replace("−", "-"))
        elif mover := re.match(r"<seat (\d)>", line):
            change[int(mover[1])] += sum(map(int, re.findall(r"(\d) (?:domains? claimed|captured)", line)))
            change[int(mover[1])] -= sum(map(int, re.findall(r"cost them (\d)", line)))
            for lost, owner in re.findall(r"(\d) (?:captured from|of) <seat (\d)>", line):
                change[int(owner)] -= int(lost)
    return change


def survivors_told(news):
    change = [0, 0]
    for mover, fallen in re.findall(r"<seat (\d)> destroyed ([^.]+)", " ".join(news)):
        many = re.match(r"\d+", fallen)
        change[1 - int(mover)] -= int(many[0]) if many else len(re.split(", | and ", fallen))
    return change


def changes(then, now):
    """Of domains, and of survivors, which begin as one for each domain."""
    domains = now.claiming.board.tally()
    before = then.battle.survivors if then.battle else domains
    after = now.battle.survivors if now.battle else domains
    return (
        [new - old for old, new in zip(then.claiming.board.tally(), domains, strict=True)],
        [new - old for old, new in zip(before, after, strict=True)],
    )


@pytest.mark.parametrize("options", [{"turns": 20}, {"turns": 20, "skills": "original"}, {"battle": False}])
@pytest.mark.parametrize("seed", range(8))
def test_the_news_accounts_for_every_change_of_score(options, seed):
    chance = random.Random(seed)
    state = RULES.deal(SwordShieldOptions(**options), 2, FastChance(seed))
    turn_starts, last_choice = [], [0, 0]
    while movers := RULES.to_move(state):
        (mover,) = movers
        moves = RULES.moves(state, mover)
        if state.turn == len(turn_starts):
            turn_starts.append(state)
            if len(moves) > 1:
                last_choice[mover] = state.turn
        state = RULES.play(state, mover, chance.choice(moves), FastChance(0))
        for seat in (0, 1):
            # The news never covers fewer than two turns.
            since = turn_starts[min(last_choice[seat], max(0, len(turn_starts) - 2))]
            news = scene(state, seat).news
            assert (domains_told(news), survivors_told(news)) == changes(since, state), news


def test_a_seat_that_kept_passing_is_told_the_sum_of_the_earlier_turns():
    # Each 0 among 4s claims four domains, and a pair of 1s beats nothing that it may take.
    state = play(position("", gold="h0 h0"), "strike-sh0.B2", "pass", "strike-sh0.E5", "pass")
    assert scene(state, 1).news == (
        "Domains from earlier turns: <seat 0> +4 · <seat 1> 0",
        "<seat 1> had to pass.",
        "<seat 0> struck E5: 4 domains claimed.",
        "<seat 1> had to pass.",
    )
