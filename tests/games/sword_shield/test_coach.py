"""Each kind of reason, against what the rules make of the two moves."""

import re
from collections import Counter
from itertools import permutations

from games.core.words import numeral
from games.sword_shield import BOX
from games.sword_shield.present.names import short_name
from games.sword_shield.rules.board import cell_name
from games.sword_shield.rules.cards import CARDS
from games.sword_shield.rules.moves import PASS, GridAction
from tests.games.playing import reasons_given
from tests.games.sword_shield.positions import RULES, battle, legal

CARD = "((?:⚔️|🛡️)[0-4])"
# Of the ten kinds of card, a 0 beats all but its twin, and any other value two for each value below it.
BEATEN = {short_name(card): (9, 2, 4, 6, 8)[card % 5] for card in CARDS}


def lead(claiming, seat):
    return claiming.board.tally()[seat] - claiming.board.tally()[1 - seat]


def trades(claiming, action):
    return [move for move in claiming.moves() if move != PASS and move.action is action]


def best_gain(claiming):
    seat = claiming.mover
    leads = [lead(claiming.after(strike), seat) for strike in trades(claiming, GridAction.STRIKE)]
    return max([lead(claiming, seat), *leads]) - lead(claiming, seat)


def make(claiming, action, card, cell):
    (move,) = (m for m in trades(claiming, action) if (short_name(m.card), cell_name(m.cell)) == (card, cell))
    return claiming.after(move)


def as_told(claiming, said):
    """Makes the further moves that the sentence names."""
    if found := re.search(f"exchange {CARD} at (..)", said):
        claiming = make(claiming, GridAction.EXCHANGE, *found.groups())
    if found := re.search(f"strike (..) with {CARD}", said):
        return make(claiming, GridAction.STRIKE, found[2], found[1])
    if found := re.search(f"fetches {CARD} to strike (..)", said):
        return make(claiming, GridAction.STRIKE, *found.groups())
    return claiming


def holds(before, better, other, reason):
    """An exchange that is the other move may be followed in many ways, so its figures are only bounded."""
    seat, said = before.mover, reason.sentence
    ours, theirs = as_told(before.after(better), said), before.after(other)
    goes_on = theirs.mover == seat
    gain, other_gain = (lead(end, seat) - lead(before, seat) for end in (ours, theirs))
    if reason.kind == "strong card":
        strong, weak = re.findall(CARD, said)[-2:]
        hand, other_hand = ([short_name(card) for card in end.hands[seat]] for end in (ours, theirs))
        differs = goes_on or (weak in other_hand and strong not in other_hand)
        return strong in hand and weak not in hand and differs and BEATEN[strong] > BEATEN[weak]
    first, second = re.search(r"gains? (\d+)[^,]*, not (−?\d+)", said).groups()
    if reason.kind == "guards":
        return int(first) == best_gain(ours) < int(second) and (goes_on or int(second) == best_gain(theirs))
    if reason.kind == "fetches" and f"fetches {short_name(before.board.cells[better.cell])}" not in said:
        return False
    if goes_on:
        return int(first) == gain > int(second) >= best_gain(theirs)
    return int(first) == gain > other_gain and second == numeral(other_gain)


def test_every_kind_of_reason_on_the_grid_is_true():
    kinds = Counter()
    for play, _seat, better, other, reason in reasons_given(BOX, games=3, battle="off"):
        assert holds(play.state.claiming, better, other, reason), reason
        kinds[reason.kind] += 1
    assert set(kinds) == {"gains", "fetches", "leads on", "guards", "strong card"}


def why(state, better, other):
    moves = legal(state)
    return BOX.coach.why(RULES.view(state, 0), moves[better], moves[other]).sentence


def test_an_exchange_is_explained_by_what_its_card_is_for():
    exercise = BOX.lesson[6]
    said = why(exercise.state, "exchange-sh1.A2", "exchange-sh1.A1")
    assert re.fullmatch(r"It fetches 🛡️3 to strike .. this turn and gain \d, not −1\.", said)


def test_every_kind_of_reason_in_battle_is_true():
    # A plain 5 beats the defences of 2 and 4. The Fury, as 8, beats the 4 and the 7.
    state = battle("5/5 4/4-Fury", "6/2 3/4 2/7")
    found = {
        (better, other): {reason.kind for reason in BOX.coach.reasons(RULES.view(state, 0), ours, theirs)}
        for (better, ours), (other, theirs) in permutations(legal(state).items(), 2)
    }
    six, three = "destroy-A4", "destroy-B4"
    fury_three, fury_two = "skill-B1.destroy-B4", "skill-B1.destroy-C4"
    assert {pair: kinds for pair, kinds in found.items() if kinds} == {
        (six, three): {"disarms"},
        (six, fury_three): {"disarms", "saves skill"},
        (six, fury_two): {"disarms", "saves skill"},
        (three, fury_three): {"saves skill"},
        (three, fury_two): {"disarms", "saves skill"},
        (fury_three, fury_two): {"disarms"},
        (fury_two, six): {"needs skill"},
        (fury_two, three): {"needs skill"},
    }
    assert why(state, six, three) == "It destroys a higher attack: ⚔️6, not ⚔️3."
    assert why(state, three, fury_three) == "It saves Fury, which works only once."
    assert why(state, fury_two, six) == "It destroys an enemy whose 🛡️7 only a skill can beat."
