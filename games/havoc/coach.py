"""Why one move is better than another. Weights are rough amounts of honour."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from games.core.coach import Coach, Reason
from games.core.language import _
from games.core.picture import Card, Mark, Picture
from games.core.words import percent
from games.havoc.present import pictures
from games.havoc.present.choices import prices
from games.havoc.present.regiments import BANNERS, short_names
from games.havoc.rules.game import Move, View, turns_left
from games.havoc.rules.scoring import hero_cost, honours, tolls, with_lost
from games.havoc.rules.troops import ARMY, REGIMENTS, Troops, casualties

HIGH_RANK = 7
TURNS_TO_THINK_OF_THE_END = 3
CLEARLY_FEWER_SAFE = 0.08


class _After(NamedTuple):
    """What a move leaves. `leads` are in cards lost of each regiment, over the rival who has lost most."""

    change: int
    rivals_change: int
    leads: list[int]
    heroes: set[int]
    line: Troops
    hand: Troops
    cheapest_pair: int


def words(view: View, move: Move) -> str:
    cards = short_names(move)
    return _("playing {card}", card=cards) if view.marching else _("giving up {cards}", cards=cards)


def reasons(view: View, better: Move, other: Move) -> Iterator[Reason]:
    ours, theirs = _after(view, better), _after(view, other)
    yield from _of_honour(view, ours, theirs)
    if view.marching:
        yield from _of_the_hand(view, ours, theirs)
        yield from _of_the_line(view, ours, theirs)


def picture(view: View, better: Move, other: Move) -> Picture:
    marks = dict.fromkeys(other, Mark.TARGET) | dict.fromkeys(better, Mark.LAST)
    hand = pictures.hand(view, prices(view, [(troop,) for troop in view.hand]), on_turn=True)
    assert hand is not None
    cards = zip(view.hand, hand.row.pieces, strict=True)
    marked = tuple(
        replace(card, mark=marks.get(troop, Mark.NONE)) for troop, card in cards if isinstance(card, Card)
    )
    return (*pictures.table(view, tolls(view.losses)), replace(hand.row, pieces=marked))


def _after(view: View, move: Move) -> _After:
    seat, lost = view.seat or 0, view.lost_by(move)
    losses = with_lost(view.losses, seat, lost)
    changes = [now - then for then, now in zip(honours(view.losses), honours(losses), strict=True)]
    counts = [
        [sum(troop.regiment == regiment for troop in each) for regiment in REGIMENTS] for each in losses
    ]
    own = counts.pop(seat)
    heroes = {toll.regiment for toll in tolls(losses)[seat] if toll.heroes}
    hand = tuple(troop for troop in view.hand if troop not in move)
    costs = sorted(hero_cost(len(losses)) if troop.regiment in heroes else troop.rank for troop in hand)
    return _After(
        changes[seat],
        sum(changes) - changes[seat],
        [own[regiment] - max(each[regiment] for each in counts) for regiment in REGIMENTS],
        heroes,
        (*(troop for troop in view.line if troop not in lost), move[0]),
        hand,
        sum(costs[:2]),
    )


def _of_honour(view: View, ours: _After, theirs: _After) -> Iterator[Reason]:
    saved = ours.change - theirs.change
    crowned = {toll.regiment for toll in tolls(view.losses)[view.seat or 0] if toll.heroes}
    if saved > 0:
        yield Reason("cheaper", _("It leaves you {honour} honour better off now.", honour=saved), saved)
    if won := ours.heroes - theirs.heroes - crowned:
        sentence = _(
            "It wins you the 👑 Heroes in {colours}, so those cards cost {cost} each.",
            colours=_colours(won),
            cost=hero_cost(len(view.losses)),
        )
        yield Reason("wins heroes", sentence, max(saved, 0) + 1)
    if ours.rivals_change < min(theirs.rivals_change, 0):
        sentence = _(
            "It takes 👑 Heroes from a rival, which costs them {honour} honour.", honour=-ours.rivals_change
        )
        yield Reason("takes heroes", sentence, theirs.rivals_change - ours.rivals_change)
    if guarded := {each for each in crowned if theirs.leads[each] < min(ours.leads[each], 2)}:
        sentence = _(
            "It puts you further ahead in {colours}, so your 👑 Heroes there are harder to take.",
            colours=_colours(guarded),
        )
        yield Reason("guards heroes", sentence, 3)
    if nearer := {each for each in REGIMENTS if theirs.leads[each] < ours.leads[each] == -1}:
        sentence = _("It leaves you just one card short of 👑 Heroes in {colours}.", colours=_colours(nearer))
        yield Reason("nears heroes", sentence, 1)


def _of_the_hand(view: View, ours: _After, theirs: _After) -> Iterator[Reason]:
    (kept,), (spent,) = set(ours.hand) - set(theirs.hand), set(theirs.hand) - set(ours.hand)
    card, turns = short_names((kept,)), turns_left(view, view.seat or 0)
    if turns <= TURNS_TO_THINK_OF_THE_END and (saved := theirs.cheapest_pair - ours.cheapest_pair) > 0:
        yield Reason(
            "cheap end", _("It keeps {card}, which is cheaper to give up at the end.", card=card), saved
        )
    # The turns that are left include this one and the last choice.
    if turns <= 2:
        return
    if kept.rank >= HIGH_RANK and kept.rank > spent.rank and view.protection != "none":
        sentence = _("It keeps {card}, which can shield a longer line later.", card=card)
        yield Reason("keeps high", sentence, (kept.rank - spent.rank) / 2)
    safe, other_safe = (
        [t for t in each.hand if not casualties(each.line, t, view.protection)] for each in (ours, theirs)
    )
    if len(safe) > len(other_safe):
        sentence = _(
            "It leaves you more cards that are safe as the line then stands: {cards}.",
            cards=short_names(tuple(safe)),
        )
        yield Reason("keeps safe", sentence, 1.5 * (len(safe) - len(other_safe)))


def _of_the_line(view: View, ours: _After, theirs: _After) -> Iterator[Reason]:
    if view.turn + 1 == view.turns:
        return
    unseen = set(ARMY).difference(view.hand, view.line, *view.losses)
    share, other_share = (
        fmean(not casualties(each.line, troop, view.protection) for troop in unseen)
        for each in (ours, theirs)
    )
    if share <= other_share - CLEARLY_FEWER_SAFE:
        sentence = _(
            "It makes the next player's turn harder: {share} of unseen cards are then safe, not {other}.",
            share=percent(share),
            other=percent(other_share),
        )
        yield Reason("harder line", sentence, 10 * (other_share - share))


def _colours(regiments: set[int]) -> str:
    return " ".join(BANNERS[regiment].emoji for regiment in sorted(regiments))


COACH = Coach(words, reasons, picture)
