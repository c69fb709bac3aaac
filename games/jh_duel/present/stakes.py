"""What a prize would do for whoever took it."""

from typing import NamedTuple

from games.core.game import Seat
from games.core.language import _
from games.core.scene import Tone
from games.jh_duel.rules.odds import counter_chance, hit_chance
from games.jh_duel.rules.prizes import BOTH_JOKERS_SCORE, JOKER, Prize, ends_series, haus_gain, held
from games.jh_duel.rules.state import View


class PrizeEffect(NamedTuple):
    """For the mover. `note` goes under the prize, and `phrase` ends a button's detail."""

    note: str
    phrase: str
    tone: Tone = Tone.PLAIN


def worth(view: View, seat: Seat, prize: Prize) -> int:
    return prize.points + haus_gain(view.series.hauls[seat], prize, view.options.haus)


def lone_joker_holder(view: View) -> Seat | None:
    """The seat that has one Joker while the other is still to be won."""
    jokers = [held(haul, JOKER) for haul in view.series.hauls]
    return jokers.index(1) if sum(jokers) == 1 else None


def gains_by_sweep(view: View, seat: Seat, prize: Prize) -> bool:
    """Whether the prize is the seat's second Joker, and one that it would want."""
    return ends_series(view.series.hauls[seat], prize) and not view.sweep_loses(seat)


def sum_decides_for(view: View, seat: Seat) -> bool:
    """Whether the seat, if it wins the sum, takes the series with no dice rolled."""
    return any(gains_by_sweep(view, seat, prize) for prize in view.series.battle.prizes)


def chance_of_higher_hit(view: View) -> float:
    """For the winner of the sum, who is about to pick."""
    battle, power = view.series.battle, view.series.doubling.power
    return hit_chance(power(battle.pairs[battle.mover]), power(battle.pairs[1 - battle.mover]), True)


def chance_of_counter(view: View) -> float:
    battle = view.series.battle
    return counter_chance(battle.pairs[battle.mover].defence, battle.pairs[1 - battle.mover].defence)


def taking(view: View, prize: Prize) -> PrizeEffect:
    series = view.series
    seat, (first, second) = series.battle.mover, series.battle.prizes
    if ends_series(series.hauls[seat], prize):
        return sweep(view, seat)
    if gains_by_sweep(view, 1 - seat, prize):
        return PrizeEffect(_("saves series"), _("it keeps the second Joker from your rival"), Tone.GOOD)
    if gains_by_sweep(view, 1 - seat, second if prize == first else first):
        return PrizeEffect(_("risks series"), _("it leaves the Joker, and the series, to the dice"), Tone.BAD)
    if worth(view, seat, prize) > prize.points:
        return PrizeEffect(_("with Haus"), _("it earns you a Haus bonus"), Tone.GOOD)
    if worth(view, 1 - seat, prize) > prize.points:
        return PrizeEffect(_("stops Haus"), _("it keeps a Haus bonus from your rival"))
    return PrizeEffect("", _("it makes sure of this prize"))


def sweep(view: View, holder: Seat) -> PrizeEffect:
    """What it means for the mover if `holder` gets both Jokers."""
    is_ours, lead = holder == view.series.battle.mover, view.lead_after_sweep(holder)
    if lead is None or not view.banked:
        score = BOTH_JOKERS_SCORE[view.options.haus]
        if is_ours:
            return PrizeEffect(_("wins series"), _("you win the series {score}–0", score=score), Tone.GOOD)
        return PrizeEffect(_("loses series"), _("you lose the series 0–{score}", score=score), Tone.BAD)
    if lead == 0:
        return PrizeEffect(_("draws game"), _("you draw the game"))
    if (lead > 0) == is_ours:
        return PrizeEffect(_("wins game"), _("you win the game by {margin}", margin=abs(lead)), Tone.GOOD)
    return PrizeEffect(_("loses game"), _("you lose the game by {margin}", margin=abs(lead)), Tone.BAD)
