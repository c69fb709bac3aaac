"""What an attack would do, in words."""

from games.cards_and_dices.present import rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import name
from games.cards_and_dices.rules.combat import counter_odds, damage
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import Unit
from games.core.language import _
from games.core.scene import Tone, tone_of
from games.core.words import decimal, percent


def of_one_attack(view: View, attacker: Unit, target: Unit) -> tuple[str, Tone]:
    dealt, taken = damage(attacker, target), damage(target, attacker)
    counter = counter_odds(target, view.counterattack)
    empties_theirs = dealt == target.health and len(view.targets) == 1
    empties_ours = bool(counter) and taken == attacker.health and len(view.attackers) == 1
    if empties_theirs and not empties_ours:
        return _("A hit destroys it and wins the game."), Tone.GOOD
    if dealt == target.health:
        gain = _("A hit destroys it and scores {dealt}.", dealt=dealt)
    else:
        gain = _("A hit scores {dealt}.", dealt=dealt)
    if not counter:
        return gain, Tone.GOOD
    blanks = {"odds": percent(counter), "card": name(attacker), "taken": taken}
    if taken == attacker.health:
        risk = _("It strikes back ({odds}), destroying {card} and scoring {taken}.", **blanks)
    else:
        risk = _("It strikes back ({odds}), scoring {taken}.", **blanks)
    if not empties_ours:
        return f"{gain} {risk}", Tone.PLAIN
    if not empties_theirs:
        return f"{gain} {risk} {_('**That empties your board, and you lose.**')}", Tone.BAD
    lead = view.lead + dealt - taken
    return f"{gain} {risk} {_('**That empties both boards.**')} {on_points(lead)}", tone_of(lead)


def of_all_attacking(view: View, target: Unit) -> str:
    attackers = rush.attackers(view)
    odds = forecast(attackers, target, view.counterattack)
    sentences = [
        _(
            "{hit} to hit, {destroy} to destroy, ≈{points} points.",
            hit=percent(odds.hit),
            destroy=percent(odds.destroy),
            points=decimal(odds.damage, "0.0"),
        )
    ]
    if odds.struck_back:
        sentences.append(
            _(
                "{back} to strike back, {lose} that you lose a card.",
                back=percent(odds.struck_back),
                lose=percent(odds.lose_a_card),
            )
        )
    if odds.lose_every_card and len(attackers) == len(view.attackers):
        sentences.append(_("**{odds} that you lose your whole board.**", odds=percent(odds.lose_every_card)))
        if odds.destroy and len(view.targets) == 1:
            sentences.append(_("Points decide if theirs goes too."))
    return " ".join(sentences)


def of_an_early_fall(view: View, target: Unit) -> str:
    if not rush.may_fall_early(view, target):
        return ""
    if second := rush.after(view, target):
        return _("If it falls, the rest go on to {card}.", card=name(second))
    return _("If it falls, the rest hold back.")


def on_points(lead: int) -> str:
    if lead > 0:
        return _("You win on points, by {lead}.", lead=lead)
    if lead < 0:
        return _("You lose on points, by {lead}.", lead=-lead)
    return _("The points are level, so you draw.")
