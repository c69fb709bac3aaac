"""Each kind of reason, against what the rules make of the two moves."""

from collections import Counter

import pytest

from games.core.chance import FastChance
from games.core.words import percent
from games.havoc import BOX
from games.havoc.present.regiments import BANNERS, short_names
from games.havoc.rules.scoring import hero_cost, honours, tolls
from games.havoc.rules.troops import ARMY, casualties
from tests.games.havoc.positions import RULES, position, troops
from tests.games.playing import reasons_given


class After:
    """At the last choice, the others are taken to give up nothing."""

    def __init__(self, state, seat, move):
        self.state = RULES.play(state, seat, move, FastChance(0)) if state.turn < state.turns else state
        self.losses = list(self.state.losses)
        if state.turn == state.turns:
            self.losses[seat] += move
        changes = [now - then for then, now in zip(honours(state.losses), honours(self.losses), strict=True)]
        self.seat, self.change, self.rivals = seat, changes[seat], sum(changes) - changes[seat]
        self.heroes = {toll.regiment for toll in tolls(self.losses)[seat] if toll.heroes}
        self.hand = [troop for troop in state.hands[seat] if troop not in move]

    def lead(self, regiment):
        counts = [sum(troop.regiment == regiment for troop in lost) for lost in self.losses]
        return counts.pop(self.seat) - max(counts)

    def safe(self, cards):
        return tuple(card for card in cards if not casualties(self.state.line, card, self.state.protection))

    def cheapest_pair(self):
        cost = hero_cost(len(self.losses))
        return sum(sorted(cost if troop.regiment in self.heroes else troop.rank for troop in self.hand)[:2])


def holds(state, seat, better, other, reason):
    ours, theirs, said = After(state, seat, better), After(state, seat, other), reason.sentence
    colours = [regiment for regiment, banner in enumerate(BANNERS) if banner.emoji in said]
    unseen = set(ARMY).difference(state.hands[seat], state.line, *state.losses)
    match reason.kind:
        case "cheaper":
            return ours.change > theirs.change and f" {ours.change - theirs.change} honour" in said
        case "wins heroes":
            return colours and set(colours) <= ours.heroes - theirs.heroes
        case "takes heroes":
            return ours.rivals < theirs.rivals and f" {-ours.rivals} honour" in said
        case "guards heroes":
            return colours and all(ours.lead(each) > theirs.lead(each) >= 0 for each in colours)
        case "nears heroes":
            return colours and all(theirs.lead(each) < ours.lead(each) == -1 for each in colours)
        case "cheap end":
            return short_names(other) in said and ours.cheapest_pair() < theirs.cheapest_pair()
        case "keeps high":
            return (
                short_names(other) in said and other[0].rank > better[0].rank and state.protection != "none"
            )
        case "keeps safe":
            safe = ours.safe(ours.hand)
            return short_names(safe) in said and len(safe) > len(theirs.safe(theirs.hand))
        case "harder line":
            share, others = (len(each.safe(unseen)) / len(unseen) for each in (ours, theirs))
            return (
                share < others
                and f"{percent(share)} of unseen cards are then safe, not {percent(others)}" in said
            )


@pytest.mark.parametrize("protection", ["full", "partial"])
def test_every_kind_of_reason_is_true(protection):
    kinds = Counter()
    for play, seat, better, other, reason in reasons_given(BOX, protection=protection):
        assert holds(play.state, seat, better, other, reason), reason
        kinds[reason.kind] += 1
    assert len(kinds) == 9


def test_of_two_safe_cards_the_reason_is_what_is_kept():
    view = RULES.view(position("A2 C12", "F0 F1", line="B5"), 0)
    reason = BOX.coach.why(view, troops("A2"), troops("C12"))
    assert reason.sentence == "It keeps 🔺12, which can shield a longer line later."
