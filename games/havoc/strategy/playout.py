"""What an imagined state is worth: a few quick turns, and then a forecast.

Playing on to the end is both slower and weaker, as the luck of later turns drowns the move in question.
"""

from functools import lru_cache
from math import sqrt

from games.core.chance import Chance
from games.core.game import Seat
from games.core.worths import corrected
from games.havoc.rules.game import State, View
from games.havoc.rules.scoring import hero_cost
from games.havoc.rules.troops import RANKS, Troops
from games.havoc.strategy.forecast import expected_costs, leads, logistic
from games.havoc.strategy.packed import RANK_OF, REGIMENT_OF, lightest, packed, threats

# With the move in question, these are whole rounds at most tables.
HORIZON = 11

# These two are tuned by play, in tenths of honour so that they fit in bytes.
# By rank: how unwilling a general is to part with a card.
RELUCTANCE = (0, 10, 20, 23, 25, 25, 25, 25, 30, 40, 55, 70, 90)
# By the lead in its regiment: the price of losing a troop, and of each of its ranks.
PRICES = {-2: (20, 13), -1: (20, 7), 0: (15, 7), 1: (40, 4)}

# By rank: the honour that a card in hand saves later, against one rival.
SAVINGS = (0, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1, 2, 3, 4)

# By seats, fitted to self-play: the trust in a mean playout long before the end and at it, and its bias.
CORRECTIONS = {
    2: (0.85, 1.0, 0.0),
    3: (1.15, 0.65, -0.6),
    4: (1.2, 0.6, -1.05),
    5: (1.45, 0.5, -1.3),
    6: (1.5, 0.5, -1.5),
}

_RELUCTANCE_OF = bytes(RELUCTANCE[rank] for rank in RANK_OF)
_SAVING_OF = tuple(SAVINGS[rank] for rank in RANK_OF)
_REGIMENT_PRICES = {
    lead: bytes(base + each * rank for rank in RANKS) for lead, (base, each) in PRICES.items()
}


def playout(state: State, seat: Seat, chance: Chance) -> float:
    """Between 0 and 1, like a chance of winning."""
    turns_left = state.turns - state.turn
    hands, losses = march(state, min(HORIZON, turns_left))
    rivals = len(hands) - 1
    if turns_left > HORIZON:
        costs = expected_costs(losses, turns_left - HORIZON)
        for holder, hand in enumerate(hands):
            costs[holder] -= sum([_SAVING_OF[card] for card in hand]) / rivals
    else:
        each_hero = hero_cost(len(hands))
        pairs = [_cheapest_pair(*held, each_hero) for held in zip(hands, leads(losses), strict=True)]
        # A rival's sealed pair was imagined at random, so it says less than their hand does.
        pairs[seat] = packed(state.sealed[seat]) or pairs[seat]
        costs = expected_costs([lost + pair for lost, pair in zip(losses, pairs, strict=True)], 0)
    own = costs.pop(seat)
    # The best rival is the one to beat, but who that will be is not yet sure.
    to_beat = (min(costs) + sum(costs) / rivals) / 2
    return logistic((to_beat - own) / _spread(turns_left))


def winning_chance(view: View, worth: float) -> float:
    """From a mean playout, which is even for a seat that is about level with its rivals, however many."""
    early, last, bias = CORRECTIONS[len(view.losses)]
    return corrected(worth, early + (last - early) / _spread(view.turns - view.turn), bias)


def _spread(turns_left: int) -> float:
    """How far luck can still move a lead, in honour."""
    return 1 + 1.3 * sqrt(turns_left)


def march(state: State, turns: int) -> tuple[list[list[int]], list[bytes]]:
    """The hands and losses after some turns in which each general sends the card that seems lightest."""
    start, prices = _priced(state.losses)
    losses = list(start)
    hands = [list(packed(hand)) for hand in state.hands]
    line, deck = packed(state.line), list(packed(reversed(state.deck[:turns])))
    threat_of, players = threats(state.protection), len(hands)
    for turn in range(state.turn, state.turn + turns):
        seat = turn % players
        hand = hands[seat]
        card, fallen = lightest(hand, line, threat_of, prices[seat], _RELUCTANCE_OF)
        if fallen:
            line = line.translate(None, fallen)
            losses[seat] += fallen
        line += card.to_bytes()
        hand.remove(card)
        if deck:
            hand.append(deck.pop())
    return hands, losses


# All the playouts of one candidate move start from the same losses.
@lru_cache(maxsize=64)
def _priced(lost_troops: tuple[Troops, ...]) -> tuple[tuple[bytes, ...], tuple[bytes, ...]]:
    """Each seat's packed losses, and its table of prices for `bytes.translate`."""
    losses = tuple(map(packed, lost_troops))
    worst, best = min(PRICES), max(PRICES)
    return losses, tuple(
        b"".join([_REGIMENT_PRICES[min(max(lead, worst), best)] for lead in seat]).ljust(256)
        for seat in leads(losses)
    )


def _cheapest_pair(hand: list[int], lead: list[int], each_hero: int) -> bytes:
    by_cost = sorted((each_hero if lead[REGIMENT_OF[card]] >= -1 else RANK_OF[card], card) for card in hand)
    return bytes(card for _, card in by_cost[:2])
