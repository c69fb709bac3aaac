"""What happened and why, in words."""

from functools import lru_cache

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.jh_duel.options import DuelOptions
from games.jh_duel.present.names import figure, pair_sum, points_text, rank_name, roll_sum, sets_in
from games.jh_duel.present.stakes import lone_joker_holder
from games.jh_duel.rules.battle import ROUNDS, Battle, BattlePhase, sum_winner
from games.jh_duel.rules.prizes import (
    BOTH_JOKERS_SCORE,
    FIRST_LEAD_BONUS,
    HAUS_BONUS,
    JOKER,
    Prize,
    Prizes,
    card_points,
    ends_series,
    haus_gain,
    haus_points,
    held,
    joker_winner,
    scores,
)
from games.jh_duel.rules.state import Series, View

# A scene asks for the same score many times.
_scores = lru_cache(maxsize=256)(scores)


def last_finished(view: View) -> Series | None:
    """The series of the latest finished battle, until that battle is old news."""
    series = view.series
    if not view.over and len(series.battle.shown) == 2:
        return None
    return series if view.over or series.fought else view.previous


def finished_rounds(series: Series) -> tuple[Battle, ...]:
    return (*series.fought, series.battle) if series.battle.phase is BattlePhase.OVER else series.fought


def events(view: View) -> tuple[str, ...]:
    series, options = view.series, view.options
    if view.over:
        return tuple(_latest(series, series.battle, options))
    lines = []
    if earlier := last_finished(view):
        lines += _latest(earlier, finished_rounds(earlier)[-1], options)
        if earlier.battle.phase is BattlePhase.OVER:
            lines.append(series_result(earlier, options))
    if len(series.battle.shown) == 2:
        lines += _latest(series, series.battle, options)
    elif series.battle.shown:
        lines.append(lead_line(series.battle))
    return tuple(lines)


def _latest(series: Series, battle: Battle, options: DuelOptions) -> list[str]:
    # The last round can play itself, before anyone has seen how the one before it ended.
    battles = (series.fought[-1], battle) if battle.number == ROUNDS else (battle,)
    lines = []
    for told in battles:
        first, *rest = tell(series, told, options)
        lines += [f"**{_('Battle {battle}:', battle=told.number)}** {first}", *rest]
    return lines


def lead_line(battle: Battle) -> str:
    return _("{player} led {pair}.", player=who(battle.leader), pair=pair_sum(battle.shown[0]))


def tell(series: Series, battle: Battle, options: DuelOptions) -> list[str]:
    lines = [_sums(battle)]
    if battle.takers:
        lines[-1] += f" {taking(series, battle, 0, options)}"
    if battle.hits:
        lines.append(f"🎲 {_hits(battle)}")
    if battle.counter:
        lines.append(f"🛡️ {_counter(battle)}")
    if len(battle.takers) == 2:
        lines[-1] += f" {taking(series, battle, 1, options)}"
    return lines


def _sums(battle: Battle) -> str:
    winner = sum_winner(battle.leader, *battle.shown)
    won, lost = battle.pairs[winner], battle.pairs[1 - winner]
    blanks = {"player": who(winner), "won": pair_sum(won), "lost": pair_sum(lost)}
    if won.total > lost.total:
        return _("{player}'s {won} beat {lost}.", **blanks)
    if won.top > lost.top:
        return _("{player}'s {won} beat {lost} on the highest card.", **blanks)
    return _("{player}'s {won} beat {lost} by leading.", **blanks)


def _hits(battle: Battle) -> str:
    def hit(seat: Seat) -> str:
        roll, total = battle.hits[seat], battle.pairs[seat].total
        if roll.factor == total:
            return roll_sum(roll)
        return _("{hit} ({sum} doubled)", hit=roll_sum(roll), sum=figure(total))

    winner = battle.hit_winner
    blanks = {"player": who(winner), "won": hit(winner), "lost": hit(1 - winner)}
    if battle.hits[0].result == battle.hits[1].result:
        return _("{player}'s HIT of {won} tied {lost}, and a tie goes to the sum's winner.", **blanks)
    return _("{player}'s HIT of {won} beat {lost}.", **blanks)


def _counter(battle: Battle) -> str:
    seat = 1 - battle.hit_winner
    ours, theirs = battle.counter[seat], battle.counter[1 - seat]
    blanks = {"player": who(seat), "ours": roll_sum(ours), "theirs": roll_sum(theirs)}
    if ours.result > theirs.result:
        return _("{player} countered: {ours} beat {theirs}.", **blanks)
    if ours.result == theirs.result:
        return _("{player} countered: {ours} only tied {theirs}.", **blanks)
    return _("{player} countered: {ours} lost to {theirs}.", **blanks)


def taking(series: Series, battle: Battle, place: int, options: DuelOptions) -> str:
    seat, prize = battle.takers[place], battle.prizes[place]
    if ends_series(_won_before(series, seat, prize), prize):
        return _(
            "{player} took 🃏 **the second Joker**, and the series {score}–0.",
            player=who(seat),
            score=BOTH_JOKERS_SCORE[options.haus],
        )
    return _("{player} took the **{prize}**.", player=who(seat), prize=gain(series, seat, prize, options))


def gain(series: Series, seat: Seat, prize: Prize, options: DuelOptions) -> str:
    """A prize that the seat has won, with what it added to the score."""
    blanks = {"prize": rank_name(prize.rank), "points": prize.points}
    if bonus := haus_gain(_won_before(series, seat, prize), prize, options.haus):
        return _("{prize} (+{points}, Haus +{bonus})", bonus=bonus, **blanks)
    return _("{prize} (+{points})", **blanks)


def _won_before(series: Series, seat: Seat, prize: Prize) -> Prizes:
    haul = series.hauls[seat]
    return haul[: haul.index(prize)]


def series_count(view: View) -> str:
    return _("Series {series} of {length}", series=view.series.number, length=view.options.series)


def series_result(series: Series, options: DuelOptions) -> str:
    points = scores(series.hauls, series.first_leader, options.haus)
    best = int(points[1] > points[0])
    blanks = {"series": series.number, "player": who(best), "won": points[best], "lost": points[1 - best]}
    if points[0] == points[1]:
        return _("Series {series} ended level at {won}.", **blanks)
    if joker_winner(series.hauls) is not None:
        return _("{player} won series {series} with both Jokers, {won}–0.", **blanks)
    return _("{player} won series {series}, {won}–{lost}.", **blanks)


def total_points(view: View, seat: Seat) -> int:
    series, banked = view.series, sum([scored[seat] for scored in view.banked])
    return (
        banked if view.over else banked + _scores(series.hauls, series.first_leader, view.options.haus)[seat]
    )


def standing(view: View, seat: Seat) -> str:
    points = points_text(total_points(view, seat))
    if view.over or not view.options.counter:
        return points
    return f"{points} · {ngettext('{n} counter', '{n} counters', view.series.counters[seat])}"


def reckoning(view: View, seat: Seat) -> str:
    """How a seat's latest series is scored. A picture can draw it."""
    series, haus = view.series, view.options.haus
    haul, score = series.hauls[seat], BOTH_JOKERS_SCORE[haus]
    winner = joker_winner(series.hauls)
    if winner is not None:
        return (
            _("Both Jokers score exactly {score}", score=score)
            if seat == winner
            else _("Nothing scores against both Jokers")
        )
    parts = [_("Prizes {score}", score=card_points(haul))]
    if bonus := haus_points(haul, haus):
        parts.append(_("Haus {score}", score=bonus))
    if seat == series.first_leader:
        parts.append(_("first lead {score}", score=FIRST_LEAD_BONUS))
    return " + ".join(parts)


def haul_line(view: View, seat: Seat) -> str:
    sets = sets_in(view.series.hauls[seat], view.options)
    prizes, sums = " ".join(f"🏠{cards}" if bonus else cards for cards, bonus in sets), reckoning(view, seat)
    if not sets:
        return _("{player} has no prizes. {reckoning}.", player=who(seat), reckoning=sums)
    return _("{player} has won {prizes}. {reckoning}.", player=who(seat), prizes=prizes, reckoning=sums)


def joker_warning(view: View) -> str:
    """Only while this battle could end the series."""
    on_offer, holder = held(view.series.battle.at_stake, JOKER), lone_joker_holder(view)
    score = BOTH_JOKERS_SCORE[view.options.haus]
    if on_offer == 2:
        return _("Both Jokers win the series, {score}–0.", score=score)
    if on_offer and holder is not None:
        return _("This Joker would win {player} the series.", player=who(holder))
    return ""


def tip(view: View) -> str:
    series = view.series
    battle = series.battle
    if battle.phase is BattlePhase.COUNTER:
        return _("A counter is a new roll that favours low cards.")
    if battle.phase is BattlePhase.TAKE:
        if view.seat != battle.mover:
            return _(
                "Your rival picks a prize. Then both roll for the other: your HIT is your sum × two dice."
            )
        if battle.number <= 2:
            return _("Then both roll. Your HIT is your sum × two dice.")
        bonus = HAUS_BONUS[view.options.haus][3]
        return _("Three of a rank are a Haus: {bonus} more points.", bonus=bonus)
    if battle.number == 1:
        return _(
            "Most points wins. The higher sum picks a prize. The higher HIT (sum × dice) gets the other."
        )
    if joker_warning(view):
        return _("The higher sum can take a Joker with no dice.")
    if held(battle.prizes, JOKER) and held(view.unseen, JOKER):
        return _("Holding both Jokers wins a series at once.")
    if battle.number == 2:
        return _("Whoever wins the second prize leads next.")
    if battle.number == 3 and series.doubling.target:
        return _("Two ranks that add up to the target double your HIT.")
    if battle.phase is BattlePhase.ANSWER and view.seat == battle.mover:
        return _("Win the sum narrowly, or give it up with low cards.")
    if held(view.unseen, JOKER):
        return _("Each card plays once. Save high ones for a Joker.")
    return _("Spend your high cards on big prizes.")
