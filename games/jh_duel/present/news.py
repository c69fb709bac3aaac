"""What has happened since a seat last chose a move."""

from games.core.game import Seat
from games.core.language import _
from games.core.scene import who
from games.jh_duel.present import narration
from games.jh_duel.present.names import figure, pair_name
from games.jh_duel.rules.battle import ROUNDS, Battle, BattlePhase
from games.jh_duel.rules.game import COUNTERS
from games.jh_duel.rules.prizes import FIRST_LEAD_BONUS, joker_winner
from games.jh_duel.rules.raiders import Pair
from games.jh_duel.rules.state import Move, Series, View

MOST_LINES_AT_A_TABLE = 2


def news(view: View) -> tuple[str, ...]:
    """A table's picture has the pairs and the dice, and a hand has no room for two battles in full."""
    rounds, current = _unseen_rounds(view), view.series.battle
    in_brief = view.seat is None or sum(bool(battle.takers) for _series, battle in rounds) > 1
    lines = []
    for series, battle in rounds:
        if in_brief and battle.takers:
            seen = int(_saw_first_prize(view, series, battle))
            lines += [_briefly(view, series, battle, place) for place in range(seen, len(battle.takers))]
        elif len(battle.shown) == 2:
            lines += _in_full(view, series, battle)
        if series is view.previous and battle is series.battle:
            lines += _between_series(view, series)
    if current.phase is BattlePhase.ANSWER and view.seat != current.mover:
        lines.append(narration.lead_line(current))
    return tuple(lines[-MOST_LINES_AT_A_TABLE:] if view.seat is None else lines)


def tell_forced(view: View, seat: Seat, move: Move) -> str:
    """A pick between two equal prizes tells nothing."""
    if isinstance(move, Pair):
        return _("{player} had only {pair} left.", player=who(seat), pair=pair_name(move))
    return ""


def _unseen_rounds(view: View) -> list[tuple[Series, Battle]]:
    """From that of the seat's last choice on. For a table, from the last in which both have played."""
    recent = (view.previous, view.series) if view.previous else (view.series,)
    rounds = [(series, battle) for series in recent for battle in (*series.fought, series.battle)]
    for place, (series, battle) in reversed(list(enumerate(rounds))):
        if len(battle.shown) == 2 if view.seat is None else _last_choice(view, series, battle) is not None:
            return rounds[place:]
    return rounds


def _last_choice(view: View, series: Series, battle: Battle) -> BattlePhase | None:
    """The last pair, and a pick between equal prizes, play themselves and so are no choice."""
    if len(battle.takers) == 2 and battle.hit_winner != view.seat and view.options.counter:
        earlier = series.fought[: battle.number - 1]
        if sum(bool(each.counter) and each.hit_winner != view.seat for each in earlier) < COUNTERS:
            return BattlePhase.COUNTER
    if battle.takers[:1] == (view.seat,) and battle.prizes[0].points != battle.prizes[1].points:
        return BattlePhase.TAKE
    phase = BattlePhase.LEAD if view.seat == battle.leader else BattlePhase.ANSWER
    return phase if battle.number < ROUNDS and battle.phase > phase else None


def _saw_first_prize(view: View, series: Series, battle: Battle) -> bool:
    """While a counter was being decided."""
    if view.seat is None:
        return bool(battle.counter)
    return _last_choice(view, series, battle) is BattlePhase.COUNTER


def _in_full(view: View, series: Series, battle: Battle) -> list[str]:
    lines, chosen = narration.tell(series, battle, view.options), _last_choice(view, series, battle)
    if chosen is BattlePhase.COUNTER:
        return lines[-1:]
    # The picture has the pairs and the dice, but cannot say how a tie is settled.
    if battle.phase is BattlePhase.COUNTER and battle.hits[0].result != battle.hits[1].result:
        return [_briefly(view, series, battle, 0)]
    if chosen is BattlePhase.TAKE:
        lines[0] = narration.taking(series, battle, 0, view.options)
    return lines


def _briefly(view: View, series: Series, battle: Battle, place: int) -> str:
    seat, rolls = battle.takers[place], battle.counter or battle.hits
    figures = [roll.result for roll in rolls] if place else [pair.total for pair in battle.pairs]
    won, lost = figures[seat], figures[1 - seat]
    is_last = battle is series.battle and place == len(battle.takers) - 1
    if won == lost or (is_last and joker_winner(series.hauls) is not None):
        return narration.tell(series, battle, view.options)[-1 if place else 0]
    prize = narration.gain(series, seat, battle.prizes[place], view.options)
    blanks = {"player": who(seat), "prize": prize, "won": figure(won), "lost": figure(lost)}
    if not place:
        return _("{player} took the {prize}: sum {won}–{lost}.", **blanks)
    if battle.counter:
        return _("{player} took the {prize}: counter {won}–{lost}.", **blanks)
    return _("{player} took the {prize}: HIT {won}–{lost}.", **blanks)


def _between_series(view: View, ended: Series) -> list[str]:
    """A second Joker has told the result already."""
    lines = [narration.series_result(ended, view.options)] if joker_winner(ended.hauls) is None else []
    leader = who(view.series.first_leader)
    lines.append(_("{player} leads a new series (+{bonus}).", player=leader, bonus=FIRST_LEAD_BONUS))
    return lines
