"""What has just happened, in two short lines."""

from games.core.game import Seat
from games.core.language import _
from games.core.scene import who
from games.jh_duel.present.names import figure, pair_name, rank_name
from games.jh_duel.present.narration import finished_rounds, last_finished, lead_line, series_result
from games.jh_duel.rules.battle import ROUNDS, Battle, BattlePhase
from games.jh_duel.rules.raiders import Pair
from games.jh_duel.rules.state import Move, View


def news(view: View) -> tuple[str, ...]:
    series = view.series
    battle = series.battle
    if battle.phase is BattlePhase.TAKE:
        if battle.number < ROUNDS or not series.fought:
            return () if view.seat == battle.mover else (_sum(battle),)
        # The last pairs play themselves, before anyone has seen how the round before ended.
        return _told(series.fought[-1])[-1:]
    if len(battle.shown) == 2:
        # The picture shows the dice to whoever must answer them.
        return _told(battle)[:1] if view.seat == battle.mover and not view.over else _told(battle)
    before: tuple[str, ...] = ()
    if earlier := last_finished(view):
        before = _told(finished_rounds(earlier)[-1])
        if earlier is not series:
            before = (before[-1], series_result(earlier, view.options))
    if not battle.shown or view.seat == battle.mover:
        return before
    return (lead_line(battle),) if view.seat == battle.leader else (*before[-1:], lead_line(battle))


def tell_forced(view: View, seat: Seat, move: Move) -> str:
    """A pick between two equal prizes tells nothing."""
    if isinstance(move, Pair):
        return _("{player} had only {pair} left.", player=who(seat), pair=pair_name(move))
    return ""


def _told(battle: Battle) -> tuple[str, ...]:
    return (_first_prize(battle), _second_prize(battle)) if battle.hits else (_first_prize(battle),)


def _sum(battle: Battle) -> str:
    won, lost = (figure(battle.pairs[seat].total) for seat in (battle.mover, 1 - battle.mover))
    if won == lost:
        return _("{player} won the tie at {sum}.", player=who(battle.mover), sum=won)
    return _("{player} won the sum, {won}–{lost}.", player=who(battle.mover), won=won, lost=lost)


def _first_prize(battle: Battle) -> str:
    seat = battle.takers[0]
    won, lost = figure(battle.pairs[seat].total), figure(battle.pairs[1 - seat].total)
    blanks = {"player": who(seat), "prize": rank_name(battle.prizes[0].rank), "won": won, "lost": lost}
    if won == lost:
        return _("{player} took the {prize} on a tiebreak.", **blanks)
    return _("{player} took the {prize}: sum {won}–{lost}.", **blanks)


def _second_prize(battle: Battle) -> str:
    seat, prize = battle.hit_winner, rank_name(battle.prizes[1].rank)
    won, lost = figure(battle.hits[seat].result), figure(battle.hits[1 - seat].result)
    blanks = {"player": who(seat), "prize": prize, "won": won, "lost": lost}
    if len(battle.takers) < 2:
        return _("{player} rolled the higher HIT, {won}–{lost}.", **blanks)
    if not battle.counter:
        return _("{player} took the {prize}: HIT {won}–{lost}.", **blanks)
    if battle.takers[1] == seat:
        return _("{player} beat a counter for the {prize}.", **blanks)
    return _("{player}'s counter won the {prize}.", player=who(1 - seat), prize=prize)
