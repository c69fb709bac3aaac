from collections.abc import Sequence

from games.core.chance import Chance
from games.core.game import Seat
from games.core.strategy import Budget, Strategy
from games.core.worths import corrected
from games.jh_duel.rules.battle import ROUNDS, BattlePhase
from games.jh_duel.rules.prizes import JOKER, Prize, Prizes, ends_series
from games.jh_duel.rules.raiders import Pair, strongest, without
from games.jh_duel.rules.state import COUNTER, YIELD, Move, State, Take, View
from games.jh_duel.strategy.search import best_move, move_worths

# In points: a prize worth a counter, and two prizes that deserve the best pair.
WORTH_A_COUNTER = 30
WORTH_THE_BEST_PAIR = 80
# In tenths: how much more than it meant to spend `normal` will pay to win the sum.
STRETCH = 50
# How far the search's odds are believed. Fitted to self-play.
TRUST = 0.85


def easy(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Throws its best pair at a Joker and any pair at the rest, and always counters."""
    battle = view.series.battle
    if battle.phase is BattlePhase.COUNTER:
        return COUNTER
    if battle.phase is BattlePhase.TAKE:
        return _biggest(battle.prizes)
    pairs = _pairs(moves)
    return max(pairs) if any(prize.rank == JOKER for prize in battle.prizes) else chance.pick(pairs)


def normal(view: View, moves: Sequence[Move], chance: Chance) -> Move:
    """Spends as much as the prizes deserve, and saves its best pair while a Joker is still to come."""
    battle = view.series.battle
    if battle.phase is BattlePhase.TAKE:
        harmless = tuple(prize for prize in battle.prizes if not _loses_the_game(view, battle.mover, prize))
        return _biggest(harmless)
    if battle.phase is BattlePhase.COUNTER:
        if any(_loses_the_game(view, seat, battle.prizes[1]) for seat in (0, 1)):
            return YIELD
        to_spare = view.series.counters[battle.mover] > (ROUNDS - battle.number) / 2
        return COUNTER if to_spare or battle.prizes[1].points >= WORTH_A_COUNTER else YIELD
    pairs = sorted(_pairs(moves))
    jokers = sum(prize.rank == JOKER for prize in battle.prizes)
    if jokers == 2 or (jokers and not battle.shown):
        return pairs[-1]
    if jokers:
        return _cheapest_winner(pairs, battle.shown[0]) or pairs[0]
    pairs = _sparing_the_best(view, pairs)
    share = min(1.0, sum(prize.points for prize in battle.prizes) / WORTH_THE_BEST_PAIR)
    deserved = pairs[round(share * (len(pairs) - 1))]
    if not battle.shown:
        return deserved
    winner = _cheapest_winner(pairs, battle.shown[0])
    return winner if winner and winner.total <= deserved.total + STRETCH else pairs[0]


def hard(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> Move:
    return best_move(view, moves, normal(view, moves, chance), budget)


def worths(view: View, moves: Sequence[Move], chance: Chance, budget: Budget) -> list[float]:
    return move_worths(view, moves, budget)


def winning_chance(view: View, worth: float) -> float:
    return corrected(worth, TRUST)


def _loses_the_game(view: View, seat: Seat, prize: Prize) -> bool:
    return ends_series(view.series.hauls[seat], prize) and view.sweep_loses(seat)


def _sparing_the_best(view: View, pairs: list[Pair]) -> list[Pair]:
    if all(prize.rank != JOKER for prize in view.unseen):
        return pairs
    hand = view.series.hands[view.series.battle.mover]
    best = strongest(hand, 1)
    return [pair for pair in pairs if strongest(without(hand, pair), 1) == best] or pairs


def _cheapest_winner(pairs: list[Pair], lead: Pair) -> Pair | None:
    return next((pair for pair in pairs if pair.beats(lead)), None)


def _pairs(moves: Sequence[Move]) -> list[Pair]:
    return [move for move in moves if isinstance(move, Pair)]


def _biggest(prizes: Prizes) -> Take:
    """Hauses do not change which is best: see `margin_worth`."""
    prize = max(prizes, key=lambda prize: prize.points)
    return Take(prize.rank, prize.points)


STRATEGY: Strategy[State, View, Move] = Strategy(
    easy, normal, effort=3000, search=hard, worths=worths, winning_chance=winning_chance
)
