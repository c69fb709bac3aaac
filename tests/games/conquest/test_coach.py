"""Each kind of reason, against what the rules make of the two moves in every order of the hidden cards."""

import re
from collections import Counter
from itertools import permutations, product
from statistics import fmean

import pytest

from games.conquest import BOX
from games.conquest.rules.game import Move, as_shown, mover, stakes
from games.core.cards import JACK
from games.core.chance import FastChance
from games.core.picture import Mark
from games.core.words import percent
from tests.games.conquest.positions import RED, RULES, play, position

LETTERS = "A 3 5 5 7 7 9 10 J Q K"


def small_positions(**options):
    chance = FastChance(1)
    for number in range(150):
        red, black = (" ".join(chance.shuffled(LETTERS.split())[: 2 + chance.below(3)]) for _ in range(2))
        state = play(position(red, black, **options), "hold" if number % 3 == 0 else "")
        if len(RULES.moves(state, mover(state))) == 2:
            yield state


def possible_states(state, seat):
    """A seat knows its own drawn cards, or at a table with memory every card."""
    if state.memory:
        return [state]
    orders = []
    for owner, army in enumerate(state.armies):
        drawn = stakes(state, seat) + 1 if owner == seat else 0
        rests = permutations(army.cards[drawn:])
        orders.append([army._replace(cards=army.cards[:drawn] + rest) for rest in rests])
    return [state._replace(armies=armies) for armies in product(*orders)]


class After:
    """A hold is taken to be answered by an attack."""

    def __init__(self, state, codes):
        seat = mover(state)
        self.battles = [play(each, codes).log[-1] for each in possible_states(state, seat)]
        self.win = fmean(battle.loser == 1 - seat for battle in self.battles)
        self.loss = fmean(battle.loser == seat for battle in self.battles)
        self.chains = [battle.forces[seat].chain for battle in self.battles]
        self.risked = {battle.forces[seat].stakes + len(battle.forces[seat].chain) for battle in self.battles}


def gives(sentence, *chances):
    """A chance of exactly half a per cent may be rounded either way."""
    figures = re.findall(r"\d+%", sentence)
    return all(
        figure in (percent(chance), percent(chance - 1e-9), percent(chance + 1e-9))
        for figure, chance in zip(figures, chances, strict=True)
    )


def holds(state, better, reason):
    seat, said = mover(state), reason.sentence
    now, later = After(state, "attack"), After(state, "hold attack")
    card, army = now.chains[0][0], len(state.armies[seat].cards)
    rival_may_hold = Move.HOLD in RULES.moves(play(state, "hold"), 1 - seat)
    match better, reason.kind:
        case Move.ATTACK, "likelier now":
            return now.win > later.win and gives(said, now.win, later.win)
        case Move.ATTACK, "uses power":
            return card.rank >= JACK and str(card) in said and all(card not in each for each in later.chains)
        case Move.ATTACK, "sure tie":
            return now.win == now.loss == 0 < later.loss
        case Move.ATTACK, "risks fewer":
            return max(now.risked) < min(later.risked) and gives(said, later.loss)
        case Move.ATTACK, "keeps last card":
            return max(now.risked) < army == min(later.risked) and later.loss > 0
        case Move.HOLD, "likelier next":
            return later.win > now.win and gives(said, later.win, now.win)
        case Move.HOLD, "invites stakes":
            return rival_may_hold and later.win > later.loss
        case Move.HOLD, "puts off defeat":
            return rival_may_hold and now.loss == 1


def test_every_kind_of_reason_is_true_and_any_chance_is_called_this_battles():
    kinds = Counter()
    for options in ({}, {"known": True}, {"queen": 20, "king": 1}):
        for state in small_positions(**options):
            view = as_shown(RULES.view(state, mover(state)))
            for better, other in permutations(Move):
                for reason in BOX.coach.reasons(view, better, other):
                    assert holds(state, better, reason), (state, reason)
                    assert "%" not in reason.sentence or "this battle" in reason.sentence
                    kinds[reason.kind] += 1
    assert len(kinds) == 8


def test_the_reason_to_hold_a_low_card_gives_both_chances():
    # Black's card is any of four. The 3 beats one of them; Red's next, 6 or 10, beats two or all four.
    view = RULES.view(position("3 6 10", "2 5 7 9"), RED)
    assert BOX.coach.why(view, Move.HOLD, Move.ATTACK).sentence == (
        "Against their card, your next one wins this battle 75% of the time, and this one 25%."
    )


@pytest.mark.parametrize(("known", "next_card"), [(False, "?"), (True, "6")])
def test_the_picture_rings_both_moves_and_calls_their_chances_this_battles(known, next_card):
    view = RULES.view(position("3 6 10", "2 5 7 9", known), RED)
    decision = BOX.coach.picture(view, Move.HOLD, Move.ATTACK)[-1]
    cards, chances = zip(decision.left.pieces, decision.right.pieces, strict=True)
    assert [(card.rank, card.mark) for card in cards] == [("3", Mark.TARGET), (next_card, Mark.LAST)]
    assert [chance.note for chance in chances] == ["to win\nthis battle"] * 2
