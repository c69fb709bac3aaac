from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.conquest.rules.game import Move, State, View, as_shown, deck_size, mover, stakes
from games.conquest.rules.odds import UNKNOWN, known_ranks, unplaced_ranks
from games.conquest.rules.powers import LONGEST_CHAIN, strike
from games.conquest.strategy.lookahead import foreseen, gain_by_attacking, standing
from games.core.cards import JACK
from games.core.chance import Chance
from games.core.game import Seat
from games.core.strategy import Budget, Strategy
from games.core.worths import chance_from

MIDDLING_RANK = 6
# What any card is worth to its army, before its strength.
CARD_WORTH = 4
# On the lookahead's scale, which runs from -1 for a lost game to 1 for a won one.
WORTH_OVERRULING_NORMAL = 0.02
# Turns spoils, shared over all the cards in the armies, into that scale: a card is worth about 10.
SPOILS_WEIGHT = 0.1
# Fitted to self-play: the log-odds of winning for each unit of that scale, with a lookahead and without.
EDGE_AHEAD, EDGE_BLIND = 4.2, 3.5


class Showing(NamedTuple):
    """One way that a side may come out of an attack, and the worth of the cards that it would risk."""

    chance: float
    value: int
    risk: float


def easy(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Looks at its own card and nothing else, and sometimes not even at that."""
    if chance.below(2) == 0:
        return chance.pick(moves)
    seat = mover(view)
    is_low = known_ranks(view, seat)[stakes(view, seat)] < MIDDLING_RANK
    return Move.HOLD if is_low and Move.HOLD in moves else Move.ATTACK


def normal(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Remembers no more than the table shows a person."""
    return _weigh(as_shown(view), moves)


def hard(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> Move:
    """Looks several battles ahead, once it knows the order of its own deck."""
    instinct = _weigh(view, moves)
    if Move.HOLD not in moves or not _knows_its_deck(view):
        return instinct
    gain = gain_by_attacking(view, chance, budget)
    if abs(gain) < WORTH_OVERRULING_NORMAL:
        return instinct
    return Move.ATTACK if gain > 0 else Move.HOLD


def worths(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> list[float]:
    """By the lookahead where `hard` would use it, and otherwise by the armies' might and the spoils."""
    if _knows_its_deck(view) and (ahead := foreseen(view, chance, budget)):
        return [ahead[move] for move in moves]
    now, spoils = standing(view, chance), _spoils_by_move(view)
    cards = sum(len(army.cards) for army in view.armies)
    return [now + SPOILS_WEIGHT * spoils[move] / cards for move in moves]


def winning_chance(view: View, worth: float) -> float:
    return chance_from(worth * (EDGE_AHEAD if _knows_its_deck(view) else EDGE_BLIND))


def _knows_its_deck(view: View) -> bool:
    """Until then, a lookahead would plan around cards that it has only made up."""
    seat = mover(view)
    return view.armies[seat].fresh <= stakes(view, seat) + 1


def _weigh(view: View, moves: Sequence[Move]) -> Move:
    if Move.HOLD not in moves:
        return Move.ATTACK
    spoils = _spoils_by_move(view)
    return Move.HOLD if spoils[Move.HOLD] > spoils[Move.ATTACK] else Move.ATTACK


def _spoils_by_move(view: View) -> dict[Move, float]:
    """Weighs this card against its next, and takes the opponent to hold as often as attack."""
    seat = mover(view)
    theirs = _showings(view, 1 - seat, holds=0)
    attacking = _expected_spoils(_showings(view, seat, holds=0), theirs)
    if not deck_size(view, seat):
        return {Move.ATTACK: attacking}
    next_card = _showings(view, seat, holds=1)
    holding = _expected_spoils(next_card, theirs)
    if deck_size(view, 1 - seat):
        holding = (holding + _after_both_hold(view, seat, next_card)) / 2
    return {Move.ATTACK: attacking, Move.HOLD: holding}


def _after_both_hold(view: View, seat: Seat, next_card: list[Showing]) -> float:
    theirs = _showings(view, 1 - seat, holds=1)
    if deck_size(view, seat) == 1:
        return _expected_spoils(next_card, theirs)
    holding_again = _expected_spoils(_showings(view, seat, holds=2), theirs)
    return sum(ours.chance * max(_spoils(ours, theirs), holding_again) for ours in next_card)


def _expected_spoils(ours: list[Showing], theirs: list[Showing]) -> float:
    return sum([showing.chance * _spoils(showing, theirs) for showing in ours])


def _spoils(ours: Showing, theirs: list[Showing]) -> float:
    _, value, risk = ours
    return sum(
        [chance * (prize if value > rival else -risk) for chance, rival, prize in theirs if rival != value]
    )


def _showings(view: View, seat: Seat, holds: int) -> list[Showing]:
    """After the seat has held so many more times. Any unknown card but the one in hand counts as middling."""
    ranks, place = known_ranks(view, seat), stakes(view, seat) + holds
    guessed = [MIDDLING_RANK if rank == UNKNOWN else rank for rank in ranks[: place + LONGEST_CHAIN]]
    candidates = unplaced_ranks(view, seat) if ranks[place] == UNKNOWN else (ranks[place],)
    staked = sum([_worth(view, rank) for rank in guessed[:place]])
    showings = []
    for rank, cards in Counter(candidates).items():
        chain = (rank, *guessed[place + 1 :])
        value, length = strike(chain, view.points)
        risk = staked + sum([_worth(view, used) for used in chain[:length]])
        showings.append(Showing(cards / len(candidates), value, risk))
    return showings


def _worth(view: View, rank: int) -> int:
    turned_up = 0 if rank < JACK else 2 if rank == JACK else 1
    return CARD_WORTH + view.points[rank] + turned_up * MIDDLING_RANK


STRATEGY: Strategy[State, View, Move] = Strategy(
    easy, normal, effort=8000, search=hard, hint_view=as_shown, worths=worths, winning_chance=winning_chance
)
