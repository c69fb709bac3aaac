from collections.abc import Sequence

from games.core.language import _
from games.core.scene import Path, Scene, who
from games.core.words import listed
from games.jh_duel.present import narration
from games.jh_duel.present.choices import choices, prompt
from games.jh_duel.present.names import hand_list, pair_sum, prize_list
from games.jh_duel.present.news import news
from games.jh_duel.present.pairing import following
from games.jh_duel.present.pictures import picture
from games.jh_duel.present.stakes import lone_joker_holder
from games.jh_duel.rules.battle import ROUNDS, BattlePhase
from games.jh_duel.rules.prizes import JOKER, held
from games.jh_duel.rules.state import Move, View

MOST_PARTNERS_BESIDE_NEWS = 5


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    return Scene(
        headline=_headline(view),
        events=lambda: narration.events(view),
        # A second press with many buttons needs the room, and its reader has just seen the news.
        news=() if len(following(view, picked)) > MOST_PARTNERS_BESIDE_NEWS else news(view),
        standings=lambda: (narration.standing(view, 0), narration.standing(view, 1)),
        position=lambda: _result(view) if view.over else _position(view),
        picture=lambda: picture(view, picked),
        alt=lambda: _alt(view),
        warning="" if view.over else narration.joker_warning(view),
        prompt=prompt(view, picked) if moves else "",
        tip="" if view.over or view.seat is None else narration.tip(view),
        choices=choices(view, moves, picked),
        turns_to_wait=int(_has_move_to_come(view)),
    )


def _has_move_to_come(view: View) -> bool:
    """For a seat that waits. In the game's last battle, only a counter can follow the rival's pick."""
    series, battle = view.series, view.series.battle
    if series.number < view.options.series or battle.number < ROUNDS or battle.phase < BattlePhase.TAKE:
        return True
    return battle.phase is BattlePhase.TAKE and series.counters[1 - battle.mover] > 0


def _headline(view: View) -> str:
    if view.over:
        return _("The final score")
    battle = _("Battle {battle} of {battles}", battle=view.series.battle.number, battles=ROUNDS)
    # A hand's heading has no room for the series, so its picture has it.
    if view.options.series > 1 and view.seat is None:
        return f"{narration.series_count(view)} · {battle}"
    return battle


def _position(view: View) -> tuple[str, ...]:
    series = view.series
    at_stake, holder = series.battle.at_stake, lone_joker_holder(view)
    lines = [narration.haul_line(view, 0), narration.haul_line(view, 1)]
    if view.options.series > 1 and view.seat is not None:
        lines.insert(0, narration.series_count(view))
    if holder is not None and not held(at_stake, JOKER):
        lines.append(_("One more Joker wins {player} the series.", player=who(holder)))
    if series.doubling.equal_ranks:
        lines.append(_("Equal ranks double a HIT."))
    if series.doubling.target:
        lines.append(_("Ranks that add up to {sum} double a HIT.", sum=series.doubling.target))
    lines += [
        _("{player} holds {cards}.", player=who(seat), cards=hand_list(hand))
        for seat, hand in enumerate(series.hands)
        if hand
    ]
    return (*lines, _("**To be won:** {prizes}.", prizes=prize_list(at_stake)))


def _result(view: View) -> tuple[str, ...]:
    last = (narration.haul_line(view, 0), narration.haul_line(view, 1))
    if view.options.series == 1:
        return last
    sums = (f"{who(seat)}: {' + '.join(str(scores[seat]) for scores in view.banked)}" for seat in (0, 1))
    return (_("**The last series**"), *last, _("**Series by series**"), *sums)


def _alt(view: View) -> str:
    battle, (first, second) = view.series.battle, (narration.total_points(view, seat) for seat in (0, 1))
    parts = [_("Each player's prizes. The score is {first} to {second}.", first=first, second=second)]
    if not view.over:
        parts.append(_("To be won: {prizes}.", prizes=prize_list(battle.at_stake)))
        if battle.shown:
            parts.append(_("Played: {pairs}.", pairs=listed(map(pair_sum, battle.shown))))
    return " ".join(parts)
