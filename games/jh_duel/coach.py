"""Why one move is better than another. Weights are rough amounts of points."""

from collections import Counter
from collections.abc import Iterator

from games.core.coach import Coach, Reason
from games.core.language import _
from games.core.picture import Mark, Picture, Row, Size, Split
from games.core.words import percent
from games.jh_duel.present import pictures, scoreboard, stakes
from games.jh_duel.present.faces import prize_face, raider_face
from games.jh_duel.present.names import figure, pair_name, prize_name, raider_name, rank_name
from games.jh_duel.rules.battle import ROUNDS
from games.jh_duel.rules.odds import hit_chance
from games.jh_duel.rules.prizes import JOKER, Prize, ends_series, held
from games.jh_duel.rules.raiders import Pair, answers_to, pairs_in, without
from games.jh_duel.rules.state import COUNTER, Move, Take, View

CLEARLY_LIKELIER = 0.05


def words(view: View, move: Move) -> str:
    if isinstance(move, Take):
        return _("taking the {prize}", prize=prize_name(_taken(view, move)))
    if isinstance(move, Pair):
        return _("playing {pair}", pair=pair_name(move))
    return _("countering") if move.counters else _("yielding")


def reasons(view: View, better: Move, other: Move) -> Iterator[Reason]:
    if isinstance(better, Pair) and isinstance(other, Pair):
        of_this_battle = _of_the_answer if view.series.battle.shown else _of_the_lead
        yield from of_this_battle(view, better, other)
        yield from _of_the_next_joker(view, better, other)
        yield from _of_the_cards_kept(view, better, other)
    elif isinstance(better, Take) and isinstance(other, Take):
        yield from _of_the_pick(view, _taken(view, better), _taken(view, other))
    else:
        yield from _of_countering(view) if better == COUNTER else _of_yielding(view)


def picture(view: View, better: Move, other: Move) -> Picture:
    """The two moves lie side by side, since two pairs may share a card."""
    moves = Split(_move_row(view, better, Mark.LAST), _move_row(view, other, Mark.TARGET))
    if isinstance(better, Pair):
        return (*pictures.before_a_pair(view), moves)
    hauls = (scoreboard.haul(view, 0), scoreboard.haul(view, 1))
    return (*hauls, *pictures.fight(view.series.battle, view.seat), moves)


def _move_row(view: View, move: Move, mark: Mark) -> Row:
    battle = view.series.battle
    if isinstance(move, Pair):
        title = _("Sum {sum}", sum=figure(move.total))
        cards = [raider_face(card, battle.mover, mark) for card in (move.first, move.second)]
    elif isinstance(move, Take):
        title, cards = rank_name(move.rank), [prize_face(_taken(view, move), mark)]
    else:
        title, cards = _("Counter") if move.counters else _("Yield"), [prize_face(battle.prizes[1], mark)]
    return Row(title, tuple(cards), Size.SMALL, spread=True)


def _of_the_answer(view: View, better: Pair, other: Pair) -> Iterator[Reason]:
    lead, power = view.series.battle.shown[0], view.series.doubling.power
    if better.beats(lead) and not other.beats(lead):
        prize = _best_prize(view)
        sentence = _("It wins the sum, so you can take the {prize} with no dice.", prize=prize_name(prize))
        yield Reason("wins sum", sentence, 20 + prize.points)
    ours, theirs = (hit_chance(power(pair), power(lead), pair.beats(lead)) for pair in (better, other))
    if ours >= theirs + CLEARLY_LIKELIER:
        sentence = _(
            "It gives you a {chance} chance of the higher HIT, not {other}.",
            chance=percent(ours),
            other=percent(theirs),
        )
        yield Reason("likelier hit", sentence, 25 * (ours - theirs))


def _of_the_lead(view: View, better: Pair, other: Pair) -> Iterator[Reason]:
    ours, theirs = _cheapest_winner(view, better), _cheapest_winner(view, other)
    if theirs and not ours:
        prize = _best_prize(view)
        sentence = _(
            "Your rival cannot beat it, so you can take the {prize} with no dice.", prize=prize_name(prize)
        )
        yield Reason("wins sum", sentence, 20 + prize.points)
    if ours and theirs and ours.total > theirs.total:
        sentence = _(
            "Your rival must spend a sum of {sum} to beat it, not {other}.",
            sum=figure(ours.total),
            other=figure(theirs.total),
        )
        yield Reason("dearer to beat", sentence, 5)


def _of_the_next_joker(view: View, better: Pair, other: Pair) -> Iterator[Reason]:
    hands, seat = view.series.hands, view.series.battle.mover
    ours, theirs = (max(pairs_in(without(hands[seat], pair))) for pair in (better, other))
    # A rival who beats this lead has that pair no longer.
    answer = None if view.series.battle.shown else _cheapest_winner(view, better)
    rivals_hand = without(hands[1 - seat], answer) if answer else hands[1 - seat]
    outmatched = max(pairs_in(rivals_hand)).beats(ours)
    if held(view.unseen, JOKER) and ours.beats(theirs) and not outmatched:
        sentence = _("It keeps {pair} to fight for a Joker that is still to come.", pair=pair_name(ours))
        yield Reason("keeps for Joker", sentence, 15)


def _of_the_cards_kept(view: View, better: Pair, other: Pair) -> Iterator[Reason]:
    if not other.beats(better):
        return
    spent, spared = Counter((better.first, better.second)), Counter((other.first, other.second))
    lowest = min(spent - spared).value
    kept = [card for card in (spared - spent).elements() if card.value > lowest]
    cards = pair_name(other) if len(kept) == 2 else raider_name(kept[0])
    if _wins_the_sum(view, better):
        sentence = _("It is enough to win the sum, and keeps your {cards} for later.", cards=cards)
    elif _wins_the_sum(view, other):
        sentence = _("It lets your rival win this sum, but keeps your {cards} for later.", cards=cards)
    else:
        sentence = _("It keeps your {cards} for later. Your rival can win this sum either way.", cards=cards)
    yield Reason("keeps high", sentence, 10)


def _of_the_pick(view: View, prize: Prize, left: Prize) -> Iterator[Reason]:
    seat = view.series.battle.mover
    more = stakes.worth(view, seat, prize) - stakes.worth(view, seat, left)
    if stakes.gains_by_sweep(view, seat, prize):
        yield Reason("second Joker", _("It gives you both Jokers, which wins the series at once."), 150)
    elif stakes.gains_by_sweep(view, 1 - seat, prize):
        yield Reason("second Joker", _("It stops your rival from winning the series with both Jokers."), 150)
    elif more > 0 and not any(ends_series(view.series.hauls[seat], each) for each in (prize, left)):
        sentence = _(
            "It makes sure of the prize that scores you more, and leaves the {prize} to the dice.",
            prize=prize_name(left),
        )
        yield Reason("bigger prize", sentence, more)


def _of_countering(view: View) -> Iterator[Reason]:
    prize, chance = view.series.battle.prizes[1], stakes.chance_of_counter(view)
    if not _loses_the_game(view, prize):
        sentence = _(
            "It wins you the {prize} {chance} of the time.",
            prize=prize_name(prize),
            chance=percent(chance),
        )
        yield Reason("second chance", sentence, chance * prize.points)


def _of_yielding(view: View) -> Iterator[Reason]:
    series, battle = view.series, view.series.battle
    prize, battles_left = battle.prizes[1], ROUNDS - battle.number
    if ends_series(series.hauls[1 - battle.mover], prize):
        return
    could_run_out = series.counters[battle.mover] <= battles_left
    if could_run_out and any(later.points > prize.points for later in view.unseen):
        yield Reason("keeps counter", _("It keeps a counter for a bigger prize."), 10)
    # In the last battle there is no pair to choose.
    if battles_left > 1:
        yield Reason("answers next", _("It makes your rival lead next, so you see their pair first."), 5)


def _taken(view: View, take: Take) -> Prize:
    return next(prize for prize in view.series.battle.prizes if prize.points == take.points)


def _loses_the_game(view: View, prize: Prize) -> bool:
    seat = view.series.battle.mover
    return ends_series(view.series.hauls[seat], prize) and view.sweep_loses(seat)


def _best_prize(view: View) -> Prize:
    return max(view.series.battle.prizes, key=lambda prize: (not _loses_the_game(view, prize), prize.points))


def _cheapest_winner(view: View, lead: Pair) -> Pair | None:
    answers = answers_to(lead, view.series.hands[1 - view.series.battle.mover])
    return min((answer for answer in answers if answer.beats(lead)), default=None)


def _wins_the_sum(view: View, pair: Pair) -> bool:
    """Whatever the rival does."""
    shown = view.series.battle.shown
    return pair.beats(shown[0]) if shown else _cheapest_winner(view, pair) is None


COACH = Coach(words, reasons, picture)
