"""The search's model of a turn, against the rules themselves."""

from collections import Counter
from itertools import product

import pytest

from games.cards_and_dices.rules.moves import AllAttack, Attack, Merge, PlaceCard
from games.cards_and_dices.strategy.field import Field
from games.core.chance import FastChance
from tests.games.cards_and_dices.positions import RULES, cards, dealt, legal, play, position
from tests.games.dice import Dice


def field_of(state):
    return Field.of(RULES.view(state, state.turn % 2))


def foreseen(field, move):
    if isinstance(move, PlaceCard):
        return [field.after_placing(move)]
    if isinstance(move, Merge):
        return [field.after_merging(move)]
    return [after for _, after in field.after_attacking(move)]


@pytest.mark.parametrize("code", ["place-9s", "place-1h", "ace-1h", "merge-4d"])
def test_a_card_that_is_played_leaves_the_hand_for_the_board(code):
    state = position("4h", "Qc", "9s 1h 4d")
    (field,) = foreseen(field_of(state), legal(state)[code])
    assert field == field_of(play(state, code))
    assert len(field.hand) == 2


@pytest.mark.parametrize(("spent", "may_attack"), [("", True), ("4h", False), ("4d", False)])
def test_a_merged_card_may_attack_only_if_neither_half_has(spent, may_attack):
    state = position("4h 4d", "Qc", spent=cards(spent))
    (field,) = foreseen(field_of(state), legal(state)["merge-4d"])
    assert field == field_of(play(state, "merge-4d"))
    assert (Attack(0, 0) in field.moves()) == may_attack


@pytest.mark.parametrize("counterattack", ["sure", "roll"])
def test_a_counterattack_is_weighed_as_the_rules_roll_it(counterattack):
    state = position("4h 5h", "Qc 3c", counterattack=counterattack)
    rolls = product(range(1, 7), repeat=4)
    rolled = Counter(field_of(RULES.play(state, 0, Attack(0, 0), Dice(*roll))) for roll in rolls)
    assert {
        field: round(odds * 6**4) for odds, field in field_of(state).after_attacking(Attack(0, 0))
    } == rolled


@pytest.mark.parametrize("counterattack", ["sure", "roll"])
def test_through_random_games_the_field_offers_the_legal_moves_and_foresees_their_results(counterattack):
    chance, checked = FastChance(1), Counter()
    for _ in range(10):
        state = dealt(counterattack=counterattack)
        while not state.ending:
            seat, field = state.turn % 2, field_of(state)
            moves = RULES.moves(state, seat)
            move = chance.pick(moves)
            after = RULES.play(state, seat, move, chance)
            if after.turn == state.turn and not after.ending and not isinstance(move, AllAttack):
                assert set(field.moves()) == set(moves)
                assert field_of(after) in foreseen(field, move)
                checked[type(move)] += 1
            state = after
    assert set(checked) == {PlaceCard, Merge, Attack}
