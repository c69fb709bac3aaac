"""A seat's news accounts for every card that either army has lost since the seat last chose a move."""

import re
from itertools import pairwise

import pytest

from games.conquest import BOX
from games.core.playthrough import Playthrough
from tests.games.playing import random_play

# The log keeps three battles, so that is as far as the news reaches through a run of forced attacks.
MOST_BATTLES = 3


def losses_told(news):
    """The reader's, and their rival's."""
    told = " ".join(news)
    return [sum(map(int, re.findall(rf"\*\*{verb} (\d+) card", told))) for verb in ("lost", "destroyed")]


@pytest.mark.parametrize("options", [{}, {"memory": True}, {"queen": 1, "king": 20}])
@pytest.mark.parametrize("seed", range(10))
def test_the_news_accounts_for_every_change_of_score(seed, options):
    plays = random_play(Playthrough.deal(BOX, BOX.options(**options), 2, bytes([seed]) * 32))
    for seat in (0, 1):
        chose_in, at_round = plays[0].state, {}
        for before, after in pairwise(plays):
            if after.moves[-1].seat == seat:
                chose_in = before.state
            for state in (before.state, *(forced.before for forced in after.forced_moves)):
                at_round[state.round] = state
            now = after.state
            then = at_round[max(chose_in.round, now.round - MOST_BATTLES)]
            lost = [len(then.armies[side].cards) - len(now.armies[side].cards) for side in (seat, 1 - seat)]
            news = after.scene(seat).news
            assert losses_told(news) == lost
            assert sum(" attacked" in line for line in news) == now.round - then.round
