"""Choosing a pair in two presses, and what each pair would do."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from games.core.language import N_, _
from games.core.scene import Choice, Path, Step, Tone
from games.core.words import percent
from games.jh_duel.present.names import figure, pair_name, raider_name
from games.jh_duel.present.stakes import sum_decides_for
from games.jh_duel.rules.odds import hit_chance
from games.jh_duel.rules.raiders import Pair, answers_to, pairs_in
from games.jh_duel.rules.state import View

WIDE_BUTTONS_IN_A_ROW = 3

# A full Lethal hand has 17 higher cards, and a 10 has up to 17 partners, where three rows hold 15 buttons.
# So in its first round these few share a first button.
_SHARED = {"4": "4", "low": N_("3 or 2"), "10-2": "10+2"}


class Fate(IntEnum):
    """From the best answer to the worst."""

    WINS_SERIES = auto()
    WINS_SUM = auto()
    LOSES_SUM = auto()
    LOSES_SERIES = auto()
    LEADS = auto()


TONES = {
    Fate.WINS_SERIES: Tone.GOOD,
    Fate.WINS_SUM: Tone.GOOD,
    Fate.LOSES_SUM: Tone.PLAIN,
    Fate.LOSES_SERIES: Tone.BAD,
    Fate.LEADS: Tone.PLAIN,
}
_FIRST_DETAILS = {
    Fate.WINS_SERIES: N_("**{button}** can win the series."),
    Fate.WINS_SUM: N_("**{button}** can win the sum."),
    Fate.LOSES_SUM: N_("**{button}** loses the sum."),
    Fate.LOSES_SERIES: N_("**{button}** loses the series."),
    Fate.LEADS: "",
}
_SECOND_DETAILS = {
    Fate.WINS_SERIES: N_("**{button}** makes {sum}, and wins the series."),
    Fate.WINS_SUM: N_("**{button}** wins the sum with {sum}. Higher HIT: {chance}."),
    Fate.LOSES_SUM: N_("**{button}** loses the sum with {sum}. Higher HIT: {chance}."),
    Fate.LOSES_SERIES: N_("**{button}** makes {sum}, and loses the series."),
    Fate.LEADS: N_("**{button}** makes {sum}."),
}


class Prospect(NamedTuple):
    pair: Pair
    fate: Fate


def playable(view: View) -> Sequence[Pair]:
    battle = view.series.battle
    hand = view.series.hands[battle.mover]
    return answers_to(battle.shown[0], hand) if battle.shown else pairs_in(hand)


def following(view: View, picked: Path) -> list[Prospect]:
    """The pairs behind the first button, if one has been pressed."""
    if not picked:
        return []
    return _prospects(view, [pair for pair in playable(view) if _first_key(view, pair) == picked[0]])


def is_shared(key: str, view: View) -> bool:
    return is_crowded(view) and key in _SHARED


def answer_chance(view: View, pair: Pair) -> str:
    lead, power = view.series.battle.shown[0], view.series.doubling.power
    return percent(hit_chance(power(pair), power(lead), pair.beats(lead)))


def pair_choices(view: View, pairs: Iterable[Pair], picked: Path) -> tuple[Choice, ...]:
    by_key: dict[str, list[Prospect]] = {}
    for prospect in _prospects(view, pairs):
        by_key.setdefault(_first_key(view, prospect.pair), []).append(prospect)
    found: list[Choice] = []
    for place, key in enumerate(sorted(by_key, key=lambda key: key == "10-2")):
        first = _first(view, key, by_key[key], place)
        found += [(first, second) for second in _seconds(view, key, by_key[key], key in picked[:1])]
    return tuple(found)


def _first(view: View, key: str, prospects: list[Prospect], place: int) -> Step:
    label = _(_SHARED[key]) if is_shared(key, view) else raider_name(prospects[0].pair.first)
    best = min(prospect.fate for prospect in prospects)
    new_row = view.options.deck == "ward" and place % WIDE_BUTTONS_IN_A_ROW == 0
    return Step(key, label, tone=TONES[best], detail=_(_FIRST_DETAILS[best], button=label), new_row=new_row)


def _seconds(view: View, key: str, prospects: list[Prospect], on_show: bool) -> Iterator[Step]:
    """Only those on show are worth the cost of a detail."""
    shared = is_shared(key, view)
    wide = shared or view.options.deck == "ward"
    # Five hearts leave no room in a row for plus signs.
    plus = "" if view.options.deck == "lethal" else "+"
    for place, (pair, fate) in enumerate(prospects):
        label = pair_name(pair) if shared else f"{plus}{raider_name(pair.second)}"
        yield Step(
            f"{pair.first.code}-{pair.second.code}" if shared else pair.second.code,
            label,
            tone=TONES[fate],
            detail=_detail(view, Prospect(pair, fate), label) if on_show else "",
            code=pair.code if shared else "",
            new_row=wide and place % WIDE_BUTTONS_IN_A_ROW == 0,
        )


def _detail(view: View, prospect: Prospect, label: str) -> str:
    pair, fate = prospect
    chance = "" if fate is Fate.LEADS else answer_chance(view, pair)
    detail = _(_SECOND_DETAILS[fate], button=label, sum=figure(pair.total), chance=chance)
    return f"{detail} {_('Its HIT doubles.')}" if view.series.doubling.applies_to(pair) else detail


def _prospects(view: View, pairs: Iterable[Pair]) -> list[Prospect]:
    battle = view.series.battle
    if not battle.shown:
        return [Prospect(pair, Fate.LEADS) for pair in pairs]
    won = Fate.WINS_SERIES if sum_decides_for(view, battle.mover) else Fate.WINS_SUM
    lost = Fate.LOSES_SERIES if sum_decides_for(view, battle.leader) else Fate.LOSES_SUM
    return [Prospect(pair, won if pair.beats(battle.shown[0]) else lost) for pair in pairs]


def is_crowded(view: View) -> bool:
    return view.options.deck == "lethal" and view.series.battle.number == 1


def _first_key(view: View, pair: Pair) -> str:
    if is_crowded(view):
        if pair.first.rank <= 4:
            return "4" if pair.first.rank == 4 else "low"
        if (pair.first.rank, pair.second.rank) == (10, 2):
            return "10-2"
    return pair.first.code
