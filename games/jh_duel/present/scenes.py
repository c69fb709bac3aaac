from collections.abc import Sequence

from games.core.cards import Suit
from games.core.language import _
from games.core.scene import Example, Path, Scene, who
from games.core.words import listed
from games.jh_duel.present import narration
from games.jh_duel.present.choices import choices, prompt
from games.jh_duel.present.names import hand_list, pair_sum, prize_list
from games.jh_duel.present.news import news
from games.jh_duel.present.pictures import fight, picture, prize_row
from games.jh_duel.present.stakes import lone_joker_holder
from games.jh_duel.rules.battle import ROUNDS, Battle, BattlePhase, Roll
from games.jh_duel.rules.prizes import JOKER, POINTS, Prize, held
from games.jh_duel.rules.raiders import PLAIN, pair_of, raider
from games.jh_duel.rules.state import Move, View


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    return Scene(
        headline=_headline(view),
        events=lambda: narration.events(view),
        # The second press needs the room, and its reader has just seen the news.
        news=() if picked else news(view),
        standings=lambda: (narration.standing(view, 0), narration.standing(view, 1)),
        position=lambda: _result(view) if view.over else _position(view),
        picture=lambda: picture(view, picked),
        alt=lambda: _alt(view),
        warning="" if view.over else narration.joker_warning(view),
        prompt=prompt(view, picked) if moves else "",
        tip=narration.tip(view) if moves else "",
        choices=choices(view, moves, picked),
    )


def example() -> Example:
    prizes = (Prize("King", POINTS["King"], Suit.SPADES), Prize("Jack", POINTS["Jack"], Suit.HEARTS))
    pairs = tuple(pair_of(raider(high, PLAIN), raider(low, PLAIN)) for high, low in ((10, 5), (8, 8)))
    hits = (Roll(pairs[0].total, (6, 3)), Roll(pairs[1].total, (4, 2)))
    turned_up = Battle(1, 0, prizes, BattlePhase.LEAD, 0)
    fought = turned_up._replace(phase=BattlePhase.OVER, shown=pairs, takers=(1, 0), hits=hits)
    return Example(
        (prize_row("", turned_up), *fight(fought)),
        _("The higher sum picks the King. The weaker pair rolls the higher HIT, and gets the Jack."),
    )


def _headline(view: View) -> str:
    if view.over:
        return _("The final score")
    rounds = _("Round {round} of {rounds}", round=view.series.battle.number, rounds=ROUNDS)
    # A hand's heading has no room for the series, so its picture has it.
    if view.options.series > 1 and view.seat is None:
        return f"{narration.series_count(view)} · {rounds}"
    return rounds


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
