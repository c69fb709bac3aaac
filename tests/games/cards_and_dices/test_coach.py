"""Each kind of reason, against what the rules make of the two moves."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

import pytest

from games.cards_and_dices import BOX
from games.cards_and_dices.present.narration import name, strikes_in
from games.cards_and_dices.rules.combat import HITS, ODDS
from games.cards_and_dices.rules.moves import AllAttack, Attack
from games.core.words import percent
from tests.games.cards_and_dices.positions import RULES, legal, position
from tests.games.dice import Dice
from tests.games.playing import reasons_given

ROLLS = list(product(range(1, 7), repeat=2))


def dice_for(attack, hits):
    return next(roll for roll in ROLLS if (roll in HITS[attack]) == hits)


@cache
def results(state, move):
    """The states that a move can lead to. Any counterattack that rolls is lucky."""
    seat = state.turn % 2
    if not isinstance(move, Attack | AllAttack):
        return [RULES.play(state, seat, move, Dice())]
    view = RULES.view(state, seat)
    attackers = [view.attackers[move.slot]] if isinstance(move, Attack) else view.ready
    answers = view.targets[move.target].is_court and state.counterattack == "roll"
    found = []
    for hits in product((False, True), repeat=len(attackers)):
        pips = []
        for unit, hit in zip(attackers, hits, strict=True):
            pips += dice_for(unit.attack, hit)
            if hit and answers:
                pips += (6, 6)
        found.append(RULES.play(state._replace(deeds=()), seat, move, Dice(*pips)))
    return found


def strikes(state, move):
    if not isinstance(move, Attack | AllAttack):
        return []
    return [strike for after in results(state, move) for strike in strikes_in(after.deeds)]


def odds_of_destroying(state, move):
    """Rolls that were never needed lead to the same state, which counts once."""
    rival = 1 - state.turn % 2
    return sum(
        prod(
            ODDS[strike.attacker.attack] if strike.dealt else 1 - ODDS[strike.attacker.attack]
            for strike in after.deeds
        )
        for after in set(results(state, move))
        if len(after.boards[rival]) < len(state.boards[rival])
    )


def can_lose_at_once(state, move):
    seat = state.turn % 2
    return any(after.boards[1 - seat] and not after.boards[seat] for after in results(state, move))


def holds(state, seat, better, other, reason):
    said = reason.sentence
    ours, theirs = (results(state, move)[0].boards[seat] for move in (better, other))
    match reason.kind:
        case "empty board":
            return can_lose_at_once(state, other) and all(end.boards[seat] for end in results(state, better))
        case "thin board":
            ended = results(state, other)[0]
            return len(ours) > len(theirs) and ended.turn > state.turn and not ended.ending
        case "spares cards":
            lost, other_lost = (
                {name(strike.attacker) for strike in strikes(state, move) if strike.attacker_fell}
                for move in (better, other)
            )
            named = said.removeprefix("It does not risk ").partition(",")[0].split()
            return named and set(named) <= other_lost - lost
        case "bigger hit":
            most, others = (
                max((strike.dealt for strike in strikes(state, move)), default=0) for move in (better, other)
            )
            return most > others and f" {most} point" in said and said.endswith(f"not {others}.")
        case "destroys":
            odds, others = (odds_of_destroying(state, move) for move in (better, other))
            return odds > others and f"is {percent(odds)}, not {percent(others)}." in said
        case "less health":
            saved = sum(unit.health for unit in theirs) - sum(unit.health for unit in ours)
            return saved > 0 and f" {saved} less health" in said
        case "hits often":
            odds, others = (len(HITS[board[-1].attack]) / 36 for board in (ours, theirs))
            return odds > others and f"{percent(odds)} of its dice rolls, not {percent(others)}" in said
        case "hits hard":
            attack, others = ours[-1].attack, theirs[-1].attack
            return attack > others and f" {attack}, not {others}." in said
        case "strikes back":
            return ours[-1].is_court and not theirs[-1].is_court


def kinds_of(state, better, other):
    moves = legal(state)
    return {reason.kind for reason in BOX.coach.reasons(RULES.view(state, 0), moves[better], moves[other])}


@pytest.mark.parametrize(("counterattack", "length"), [("sure", "full"), ("roll", "short")])
def test_every_kind_of_reason_is_true(counterattack, length):
    kinds = Counter()
    for play, seat, better, other, reason in reasons_given(BOX, counterattack=counterattack, length=length):
        assert holds(play.state, seat, better, other, reason), reason
        kinds[reason.kind] += 1
    assert len(kinds) == 9


def test_the_first_reason_against_a_lone_cards_attack_on_a_queen_is_the_empty_board():
    state = position("4c", "Qh 6s")
    moves = legal(state)
    assert BOX.coach.why(RULES.view(state, 0), moves["with-1.at-2"], moves["with-1.at-1"]).sentence == (
        "It avoids a counterattack by Q♥ that could empty your board. An empty board loses at once."
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "attack", "loses"),
    [
        ("4c", "Qh:4 6s", "with-1.at-1", True),
        ("4c", "Qh:4", "with-1.at-1", False),  # Both boards empty, so points decide.
        ("Kc", "Qh 6s", "with-1.at-1", False),  # The King survives.
        ("4c 5c", "Qh:5 6s", "all-1", True),
        ("4c 5c", "Qh:4 6s", "all-1", False),  # If the 4 hits, the 5 has nothing to attack.
    ],
)
def test_the_empty_board_is_named_only_where_the_other_move_can_lose_by_it(ours, theirs, attack, loses):
    assert ("empty board" in kinds_of(position(ours, theirs), "end", attack)) == loses


def test_a_thin_board_is_no_worry_when_the_rival_has_no_turn_to_come():
    assert "thin board" in kinds_of(position("4c", "6s", "9h"), "place-9h", "end")
    assert not kinds_of(position("4c", "6s", "9h", deck=""), "place-9h", "end")
    assert not kinds_of(position("4c", "6s", "9h 8h", deck="", length="short"), "place-9h", "end")
