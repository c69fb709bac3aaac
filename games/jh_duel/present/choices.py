"""The buttons, and the question above them."""

from collections.abc import Sequence

from games.core.language import _
from games.core.scene import Choice, Path, Step, Tone
from games.core.words import percent
from games.jh_duel.present import pairing, stakes
from games.jh_duel.present.names import figure, pair_name, prize_name, raider_name
from games.jh_duel.rules.battle import BattlePhase
from games.jh_duel.rules.prizes import ends_series
from games.jh_duel.rules.raiders import Pair, pairs_in
from games.jh_duel.rules.state import COUNTER, YIELD, Move, Take, View


def choices(view: View, moves: Sequence[Move], picked: Path = ()) -> tuple[Choice, ...]:
    if not moves:
        return ()
    if view.series.battle.phase is BattlePhase.COUNTER:
        return ((_counter(view),), (_yield(view),))
    if view.series.battle.phase is BattlePhase.TAKE:
        return tuple((_take(view, move),) for move in moves if isinstance(move, Take))
    return pairing.pair_choices(view, [move for move in moves if isinstance(move, Pair)], picked)


def prompt(view: View, picked: Path) -> str:
    battle, seat = view.series.battle, view.series.battle.mover
    if battle.phase is BattlePhase.COUNTER:
        question = _("Your HIT is lower. Counter for the {prize}?", prize=prize_name(battle.prizes[1]))
        rule = _(
            "To counter, your defence {ours} × a die must beat their {theirs} × a die.",
            ours=battle.pairs[seat].defence,
            theirs=battle.pairs[1 - seat].defence,
        )
        return f"{question}\n{rule}"
    if battle.phase is BattlePhase.TAKE:
        chance = percent(stakes.chance_of_higher_hit(view))
        odds = _("The other goes to the higher HIT. Your chance to roll it is {chance}.", chance=chance)
        lines = [_("You won the sum. Take a prize."), odds, _proviso(view)]
    elif prospects := pairing.following(view, picked):
        lines = [_second_question(view, picked[0], prospects[0].pair)]
        if battle.shown:
            lines += [_("Each percentage is your chance to roll the higher HIT."), _proviso(view)]
    elif pairing.is_crowded(view):
        shared = _("For a top card under 5, or a 10 with a 2, use the last three buttons.")
        lines = [f"**{_first_question(view)}** {shared}"]
    else:
        lines = [_first_question(view)]
    if not picked and _barred(view):
        lines.append(_("You may not answer with the very same pair."))
    return "\n".join(filter(None, lines))


def _barred(view: View) -> Pair | None:
    """The lead, if the mover holds its cards but may not answer with them."""
    battle = view.series.battle
    if battle.phase is not BattlePhase.ANSWER:
        return None
    lead = battle.shown[0]
    is_held = lead in pairs_in(view.series.hands[battle.mover])
    return lead if is_held and lead not in pairing.playable(view) else None


def _proviso(view: View) -> str:
    return _("A counter can still win the prize from it.") if any(view.series.counters) else ""


def _first_question(view: View) -> str:
    shown, is_ward = view.series.battle.shown, view.options.deck == "ward"
    if not shown:
        return _("Lead a pair. Pick its Weapon.") if is_ward else _("Lead any two cards, higher first.")
    lead = figure(shown[0].total)
    if any(pair.beats(shown[0]) for pair in pairing.playable(view)):
        if is_ward:
            return _("Answer {sum} with a pair. Pick its Weapon.", sum=lead)
        return _("Play two cards against {sum}, higher first.", sum=lead)
    if is_ward:
        return _("You cannot beat {sum}. Pick a Weapon.", sum=lead)
    return _("You cannot beat {sum}. Play two, higher first.", sum=lead)


def _second_question(view: View, key: str, pair: Pair) -> str:
    if pairing.is_shared(key, view):
        return _("Pick the pair.")
    if (barred := _barred(view)) and barred.first == pair.first:
        return _("Add a card. You may not copy {pair}.", pair=pair_name(barred))
    if view.options.deck == "ward":
        return _("Add an Attack-Move to your {card}.", card=raider_name(pair.first))
    return _("Add a card to your {card}.", card=raider_name(pair.first))


def _take(view: View, take: Take) -> Step:
    seat = view.series.battle.mover
    prize = next(prize for prize in view.series.battle.prizes if prize.points == take.points)
    effect, label = stakes.taking(view, prize), _("Take the {prize}", prize=prize_name(prize))
    if ends_series(view.series.hauls[seat], prize):
        detail = _("**{button}**: {effect}.", button=label, effect=effect.phrase)
    else:
        points = stakes.worth(view, seat, prize)
        detail = _("**{button}** scores {score}: {effect}.", button=label, score=points, effect=effect.phrase)
    return Step(take.code, label, tone=effect.tone, detail=detail)


def _counter(view: View) -> Step:
    seat, prize = view.series.battle.mover, view.series.battle.prizes[1]
    blanks = {"chance": percent(stakes.chance_of_counter(view)), "prize": prize_name(prize)}
    if ends_series(view.series.hauls[seat], prize) and view.sweep_loses(seat):
        label = _("Counter: {chance} to lose the game", **blanks)
        detail = _("**Counter** could win your second Joker, and end the game with you behind.")
        return Step(COUNTER.code, label, "🛡️", Tone.BAD, detail)
    detail = _("**Counter** spends a counter, and wins the {prize} {chance} of the time.", **blanks)
    return Step(COUNTER.code, _("Counter"), "🛡️", Tone.MAIN, detail)


def _yield(view: View) -> Step:
    rival, prize = 1 - view.series.battle.mover, view.series.battle.prizes[1]
    if ends_series(view.series.hauls[rival], prize):
        effect = stakes.sweep(view, rival)
        detail = _("**{button}**: {effect}.", button=_("Yield"), effect=effect.phrase)
        label = _("Yield: {effect}", effect=effect.note)
        return Step(YIELD.code, label, tone=effect.tone, detail=detail)
    score = stakes.worth(view, rival, prize)
    if score > prize.points:
        detail = _("**Yield** lets your rival score {score}, with a Haus.", score=score)
    else:
        detail = _("**Yield** lets your rival score {score}.", score=score)
    return Step(YIELD.code, _("Yield: they get +{score}", score=score), detail=detail)
