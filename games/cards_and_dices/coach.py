"""Why one move is better than another. Weights are rough amounts of points."""

from collections.abc import Iterator
from typing import NamedTuple

from games.cards_and_dices.present import pictures, rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import name, names, points
from games.cards_and_dices.rules.combat import ODDS, counter_odds, damage
from games.cards_and_dices.rules.moves import END_TURN, AllAttack, Attack, Merge, Move, PlaceCard
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import TWINS, Board, Unit, fielded
from games.core.coach import Coach, Reason
from games.core.language import _
from games.core.picture import Mark, Picture
from games.core.words import percent

WHOLE_GAME = 1000
THIN_BOARD = 2
CLEARLY_LIKELIER = 0.1


class _Prospect(NamedTuple):
    """`gain` is the mean of a move's best attack, less counterattacks. `score` is its biggest hit."""

    gain: float
    score: int
    destroy: float


def words(view: View, move: Move) -> str:
    match move:
        case PlaceCard(card, True):
            return _("placing {card} as an Ace", card=name(fielded(card)))
        case PlaceCard(card):
            return _("placing {card}", card=name(fielded(card)))
        case Merge(card):
            return _("merging {card}", card=name(fielded(card)))
        case Attack() | AllAttack():
            cards = names(_acting(view, move))
            return _("attacking {target} with {cards}", target=name(view.targets[move.target]), cards=cards)
    return _("ending your turn")


def reasons(view: View, better: Move, other: Move) -> Iterator[Reason]:
    if isinstance(other, Attack | AllAttack):
        yield from _of_counterattacks(view, better, other, view.targets[other.target])
    if isinstance(better, PlaceCard) and isinstance(other, PlaceCard):
        yield from _of_the_cards(view, *_acting(view, better), *_acting(view, other))
    # After placing or merging, the attack could still be made.
    if not isinstance(other, PlaceCard | Merge):
        yield from _of_the_attacks(_prospect(view, better), _prospect(view, other))
    if not _rival_will_attack(view):
        return
    if isinstance(better, PlaceCard) and other == END_TURN and len(view.attackers) <= THIN_BOARD:
        sentence = _("It makes your board harder to empty, and an empty board loses at once.")
        yield Reason("thin board", sentence, WHOLE_GAME)
    if (saved := _health_added(view, other) - _health_added(view, better)) > 1:
        sentence = _("It puts {health} less health on your board for your rival to score.", health=saved)
        yield Reason("less health", sentence, saved / 10)


def picture(view: View, better: Move, other: Move) -> Picture:
    marks, ending = dict[Unit, Mark](), Mark.NONE
    for move, mark in ((other, Mark.TARGET), (better, Mark.LAST)):
        marks |= dict.fromkeys(_acting(view, move), mark)
        if isinstance(move, Attack | AllAttack):
            marks[view.targets[move.target]] = mark
        elif move == END_TURN:
            ending = mark
    return pictures.marked(view, marks, ending)


def _of_counterattacks(view: View, better: Move, other: Move, target: Unit) -> Iterator[Reason]:
    ours, theirs, card = _at_risk(view, better), _at_risk(view, other), name(target)
    # Every card must get its hit in. If the last hit empties the other board too, points decide.
    survived = theirs if len(view.targets) == 1 else theirs[:-1]
    can_lose = theirs == view.attackers and sum(unit.attack for unit in survived) < target.health
    if can_lose and ours != view.attackers:
        sentence = _(
            "It avoids a counterattack by {card} that could empty your board. An empty board loses at once.",
            card=card,
        )
        yield Reason("empty board", sentence, WHOLE_GAME)
    # A card is well spent if it scores more than it gives away.
    if spared := [unit for unit in theirs if unit not in ours and damage(unit, target) <= unit.health]:
        sentence = _(
            "It does not risk {cards}, which {card} could destroy by striking back.",
            cards=names(spared),
            card=card,
        )
        risked = sum(ODDS[unit.attack] * unit.health for unit in spared)
        yield Reason("spares cards", sentence, risked * counter_odds(target, view.counterattack))


def _of_the_attacks(ours: _Prospect, theirs: _Prospect) -> Iterator[Reason]:
    if ours.gain > max(theirs.gain, 0) and ours.score > theirs.score:
        sentence = _(
            "It can score {points} with one hit, not {other}.", points=points(ours.score), other=theirs.score
        )
        yield Reason("bigger hit", sentence, ours.gain - theirs.gain)
    if ours.destroy >= theirs.destroy + CLEARLY_LIKELIER:
        odds, other = percent(ours.destroy), percent(theirs.destroy)
        sentence = _("Its chance to destroy its target is {odds}, not {other}.", odds=odds, other=other)
        yield Reason("destroys", sentence, 3 * (ours.destroy - theirs.destroy))


def _of_the_cards(view: View, ours: Unit, theirs: Unit) -> Iterator[Reason]:
    odds, other_odds = ODDS[ours.attack], ODDS[theirs.attack]
    if odds >= other_odds + CLEARLY_LIKELIER:
        sentence = _(
            "It gives you a card that hits on {odds} of its dice rolls, not {other}.",
            odds=percent(odds),
            other=percent(other_odds),
        )
        yield Reason("hits often", sentence, 10 * (odds - other_odds))
    if ours.attack > theirs.attack and (gain := odds * ours.attack - other_odds * theirs.attack) > 0:
        sentence = _(
            "It gives you an attack of {attack}, not {other}.", attack=ours.attack, other=theirs.attack
        )
        yield Reason("hits hard", sentence, gain)
    if ours.is_court and not theirs.is_court and _rival_will_attack(view):
        sentence = _("It gives you a card that can strike back, so it is risky for your rival to attack.")
        yield Reason("strikes back", sentence, 10 * counter_odds(ours, view.counterattack))


def _rival_will_attack(view: View) -> bool:
    """Placing the very last card ends the game with this turn."""
    return not view.last_turn and view.deck_size + sum(view.hand_sizes) > 1


def _acting(view: View, move: Move) -> Board:
    """The player's own cards that a move uses."""
    match move:
        case PlaceCard(card, as_ace):
            return (fielded(card, as_ace),)
        case Merge(card):
            own = (*view.attackers, *map(fielded, view.hand))
            return tuple(unit for unit in own if unit.card in (card, TWINS[card]))
        case Attack(slot):
            return (view.attackers[slot],)
        case AllAttack():
            return rush.attackers(view)
    return ()


def _at_risk(view: View, move: Move) -> Board:
    """The cards that a counterattack could destroy."""
    if not isinstance(move, Attack | AllAttack) or not (target := view.targets[move.target]).is_court:
        return ()
    return tuple(unit for unit in _acting(view, move) if unit.health <= target.attack)


def _prospect(view: View, move: Move) -> _Prospect:
    if not isinstance(move, Attack | AllAttack):
        return _Prospect(0, 0, 0)
    cards, target = _acting(view, move), view.targets[move.target]
    counter = counter_odds(target, view.counterattack)
    return _Prospect(
        max(ODDS[unit.attack] * (damage(unit, target) - counter * damage(target, unit)) for unit in cards),
        max(damage(unit, target) for unit in cards),
        forecast(cards, target, view.counterattack).destroy,
    )


def _health_added(view: View, move: Move) -> int:
    return sum(unit.health for unit in _acting(view, move) if unit.card in view.hand)


COACH = Coach(words, reasons, picture)
