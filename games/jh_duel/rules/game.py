from collections.abc import Sequence

from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.language import _, ngettext
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.battle import ROUNDS, Battle, BattlePhase, Doubling, Roll, higher, sum_winner
from games.jh_duel.rules.prizes import (
    FIRST_LEAD_BONUS,
    PRIZE_DECKS,
    ends_series,
    joker_winner,
    scores,
    with_prize,
)
from games.jh_duel.rules.raiders import FULL_HANDS, TENTHS, Pair, answers_to, pairs_in, without
from games.jh_duel.rules.state import COUNTER, YIELD, Move, Scores, Series, State, Take, View, totals

COUNTERS = 3

# Looking a member up on its enum is slow, and these are on the path of every move.
LEAD, ANSWER, TAKE, COUNTERING, OVER = BattlePhase


class Duel:
    def deal(self, options: DuelOptions, players: int, chance: Chance) -> State:
        return _deal_series(options, (), None, chance)

    def to_move(self, state: State) -> tuple[Seat, ...]:
        battle = state.series.battle
        return () if battle.phase is OVER else (battle.mover,)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        battle = state.series.battle
        phase = battle.phase
        if phase is OVER or seat != battle.mover:
            return ()
        if phase is LEAD:
            return pairs_in(state.series.hands[seat])
        if phase is ANSWER:
            return answers_to(battle.shown[0], state.series.hands[seat])
        if phase is TAKE:
            return tuple(dict.fromkeys([Take(rank, points) for rank, points, _suit in battle.prizes]))
        return (COUNTER, YIELD)

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        if isinstance(move, Pair):
            return _show(state, seat, move)
        if isinstance(move, Take):
            return _take_and_hit(state, seat, move, chance)
        if move.counters:
            return _counter(state, seat, chance)
        return _award(state, state.series, 1 - seat, chance)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(seat, state.options, state.banked, state.previous, state.series)

    def outcome(self, state: State) -> Outcome | None:
        if state.series.battle.phase is not OVER:
            return None
        points = totals(state.banked)
        return Outcome(places_by(points), points, _reason(state, points))

    def imagine(self, view: View, chance: Chance) -> State:
        deck = tuple(chance.shuffled(view.unseen))
        return State(view.options, view.banked, view.previous, view.series, deck)

    def code(self, move: Move) -> str:
        return move.code

    def turn(self, state: State) -> int:
        battle = state.series.battle
        return (state.series.number * ROUNDS + battle.number) * len(BattlePhase) + battle.phase

    def forced(self, state: State, seat: Seat) -> bool:
        return len(self.moves(state, seat)) == 1


def _deal_series(
    options: DuelOptions, banked: tuple[Scores, ...], previous: Series | None, chance: Chance
) -> State:
    if previous and options.eid == "game":
        doubling = previous.doubling
    else:
        doubling = Doubling(options.doubles, None if options.eid == "off" else 6 + 2 * chance.die())
    deck = tuple(chance.shuffled(PRIZE_DECKS[options.deck]))
    hand, leader = FULL_HANDS[options.deck], len(banked) % 2
    counters = (COUNTERS if options.counter else 0,) * 2
    battle = Battle(1, leader, deck[:2], LEAD, leader)
    series = Series(len(banked) + 1, doubling, (hand, hand), ((), ()), counters, (), battle)
    return State(options, banked, previous, series, deck[2:])


def _show(state: State, seat: Seat, pair: Pair) -> State:
    options, banked, previous, (number, doubling, hands, hauls, counters, fought, battle), deck = state
    if battle.shown:
        phase, mover = TAKE, sum_winner(battle.leader, battle.shown[0], pair)
    else:
        phase, mover = ANSWER, 1 - seat
    battle = Battle(battle.number, battle.leader, battle.prizes, phase, mover, (*battle.shown, pair))
    hands = (hands[0], without(hands[1], pair)) if seat else (without(hands[0], pair), hands[1])
    series = Series(number, doubling, hands, hauls, counters, fought, battle)
    return State(options, banked, previous, series, deck)


def _take_and_hit(state: State, seat: Seat, take: Take, chance: Chance) -> State:
    options, banked, previous, (number, doubling, hands, before, counters, fought, battle), deck = state
    prizes = battle.prizes if battle.prizes[0].points == take.points else battle.prizes[::-1]
    hauls = with_prize(before, seat, prizes[0])
    if ends_series(before[seat], prizes[0]):
        battle = battle._replace(prizes=prizes, phase=OVER, takers=(seat,))
        return _end_series(state, state.series._replace(hauls=hauls, battle=battle), chance)
    hits = tuple([Roll(doubling.power(pair), (chance.die(), chance.die())) for pair in battle.pairs])
    loser = 1 - higher(hits, seat)
    battle = Battle(battle.number, battle.leader, prizes, COUNTERING, loser, battle.shown, (seat,), hits)
    series = Series(number, doubling, hands, hauls, counters, fought, battle)
    if counters[loser]:
        return State(options, banked, previous, series, deck)
    return _award(state, series, 1 - loser, chance)


def _counter(state: State, seat: Seat, chance: Chance) -> State:
    series = state.series
    rolls = tuple([Roll(pair.defence * TENTHS, (chance.die(),)) for pair in series.battle.pairs])
    counters = tuple([left - (holder == seat) for holder, left in enumerate(series.counters)])
    series = series._replace(counters=counters, battle=series.battle._replace(counter=rolls))
    return _award(state, series, higher(rolls, 1 - seat), chance)


def _award(state: State, series: Series, winner: Seat, chance: Chance) -> State:
    """Gives out the second prize, which ends the battle."""
    number, doubling, hands, before, counters, fought, battle = series
    round_number, leader, prizes, _phase, _mover, shown, takers, hits, counter = battle
    battle = Battle(round_number, leader, prizes, OVER, winner, shown, (*takers, winner), hits, counter)
    hauls = with_prize(before, winner, prizes[1])
    if round_number == ROUNDS or ends_series(before[winner], prizes[1]):
        return _end_series(state, series._replace(hauls=hauls, battle=battle), chance)
    fresh = Battle(round_number + 1, winner, state.deck[:2], LEAD, winner)
    series = Series(number, doubling, hands, hauls, counters, (*fought, battle), fresh)
    return State(state.options, state.banked, state.previous, series, state.deck[2:])


def _end_series(state: State, series: Series, chance: Chance) -> State:
    options = state.options
    banked = (*state.banked, scores(series.hauls, series.first_leader, options.haus))
    if series.number < options.series:
        return _deal_series(options, banked, series, chance)
    return State(options, banked, state.previous, series, state.deck)


def _reason(state: State, points: Scores) -> str:
    if points[0] == points[1]:
        return _("Level on points, so it is a draw.")
    if state.options.series > 1:
        reason = ngettext(
            "The most points over {n} series wins.",
            "The most points over {n} series wins.",
            state.options.series,
        )
    elif joker_winner(state.series.hauls) is not None:
        reason = _("Holding both Jokers wins at once, whatever the other prizes.")
    elif 0 < points[0] - points[1] <= FIRST_LEAD_BONUS:
        reason = _("The {bonus} points for leading first decided it.", bonus=FIRST_LEAD_BONUS)
    else:
        reason = _("The most points from prizes and Hauses wins.")
    if state.options.deck == "ward":
        return f"{reason} {_('The winner takes the X Mechanism.')}"
    return reason
