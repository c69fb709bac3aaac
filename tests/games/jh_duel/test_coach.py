"""Each kind of reason, against what the rules make of the two moves."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from games.core.chance import FastChance
from games.core.words import percent
from games.jh_duel import BOX
from games.jh_duel.present.names import figure, pair_name, prize_name, raider_name
from games.jh_duel.rules.prizes import held, scores
from games.jh_duel.rules.raiders import pairs_in
from tests.games.dice import Dice
from tests.games.jh_duel.positions import RULES, legal, play, position, second_joker_up
from tests.games.playing import reasons_given

DIE = range(1, 7)


def after(state, move):
    return RULES.play(state, RULES.to_move(state)[0], move, FastChance(0))


def winning_answers(state, lead):
    led = after(state, lead)
    return [pair for pair in legal(led).values() if RULES.to_move(after(led, pair)) == RULES.to_move(led)]


def is_sure_of_the_sum(state, pair):
    if state.series.battle.shown:
        return RULES.to_move(after(state, pair)) == RULES.to_move(state)
    return not winning_answers(state, pair)


@cache
def share_of_rolls(ours, theirs, wins_ties):
    hits = [(ours * (a + b), theirs * (c + d)) for a, b, c, d in product(DIE, repeat=4)]
    return sum(own > rivals or (own == rivals and wins_ties) for own, rivals in hits) / len(hits)


def hit_share(state, pair):
    power, lead = state.series.doubling.power, state.series.battle.shown[0]
    return share_of_rolls(power(pair), power(lead), is_sure_of_the_sum(state, pair))


def series_of(state, then):
    """The series that `then` was in, which may have ended."""
    return state.series if state.series.number == then.series.number else state.previous


def holds_for_pairs(state, seat, better, other, kind, said):
    ours, theirs = (after(state, pair).series.hands[seat] for pair in (better, other))
    match kind:
        case "wins sum":
            named = any(prize_name(prize) in said for prize in state.series.battle.prizes)
            return named and is_sure_of_the_sum(state, better) and not is_sure_of_the_sum(state, other)
        case "likelier hit":
            share, others = hit_share(state, better), hit_share(state, other)
            return (
                share > others and f"{percent(share)} chance of the higher HIT, not {percent(others)}" in said
            )
        case "dearer to beat":
            cost, others = (min(winning_answers(state, pair)).total for pair in (better, other))
            return cost > others and f"{figure(cost)} to beat it, not {figure(others)}." in said
        case "keeps for Joker":
            best = max(pairs_in(ours))
            return held(state.deck, "Joker") and pair_name(best) in said and best > max(pairs_in(theirs))
        case "keeps high":
            kept, spent = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
            sure = [is_sure_of_the_sum(state, pair) for pair in (better, other)]
            claim = [True, True] if "enough" in said else [False, "either way" not in said]
            return raider_name(max(kept)) in said and max(kept) > min(spent) and sure == claim


def holds(state, seat, better, other, kind, said):
    if len(state.series.battle.shown) < 2:
        return holds_for_pairs(state, seat, better, other, kind, said)
    before, prize = state.series, state.series.battle.prizes[1]
    ours, theirs = (series_of(after(state, move), state) for move in (better, other))
    match kind:
        case "second Joker":
            holder = seat if "gives you" in said else 1 - seat
            return better.rank == "Joker" and held(before.hauls[holder], "Joker") == 1
        case "bigger prize":
            picked = [each.hauls[seat][: len(before.hauls[seat]) + 1] for each in (ours, theirs)]
            score, others = (scores((haul, ()), 0, state.options.haus)[0] for haul in picked)
            return score > others and prize_name(picked[1][-1]) in said
        case "second chance":
            # The spare die is for the target of a series that may follow.
            ends = [RULES.play(state, seat, better, Dice(*dice, 1)) for dice in product(DIE, DIE)]
            wins = sum(prize in series_of(end, state).hauls[seat] for end in ends)
            return f"{prize_name(prize)} {percent(wins / 36)}" in said and prize in theirs.hauls[1 - seat]
        case "keeps counter":
            bigger = any(later.points > prize.points for later in state.deck)
            return bigger and ours.counters[seat] > theirs.counters[seat]
        case "answers next":
            return not better.counters and RULES.to_move(after(state, better)) == (1 - seat,)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"deck": "lethal", "doubles": "on", "haus": "alternate"},
        {"deck": "ward", "eid": "series", "series": "2"},
    ],
)
def test_every_kind_of_reason_is_true(options):
    kinds = set()
    for playing, seat, better, other, reason in reasons_given(BOX, games=4, **options):
        assert holds(playing.state, seat, better, other, reason.kind, reason.sentence), reason
        kinds.add(reason.kind)
    assert len(kinds) == 10


def why(state, better, other):
    moves, view = legal(state), RULES.view(state, RULES.to_move(state)[0])
    reason = BOX.coach.why(view, moves[better], moves[other])
    return reason and reason.sentence


def test_a_narrow_win_is_praised_for_what_it_keeps():
    state = play(position(), "8.4")
    assert why(state, "7.6", "9.9") == "It is enough to win the sum, and keeps your 9+9 for later."
    assert why(state, "7.6", "10.10") == "It keeps 10+10 to fight for a Joker that is still to come."
    assert why(state, "7.6", "2.2") == "It wins the sum, so you can take the King with no dice."


def test_a_second_joker_that_would_lose_the_game_is_never_the_reason():
    state = second_joker_up((0, 200))
    assert why(state, "10.10", "2.2") == "Your rival cannot beat it, so you can take the Ace with no dice."
    assert why(play(state, "10.10 2.2"), "Joker50", "Ace40") is None
    assert why(play(state, "10.10 2.2 Ace40", 1, 1, 6, 6), "counter", "yield") is None
