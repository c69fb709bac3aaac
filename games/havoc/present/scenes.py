from collections.abc import Sequence

from games.core.language import _, ngettext
from games.core.scene import Path, Scene, who
from games.core.words import labelled, listed, numeral
from games.havoc.present import narration, news, pictures
from games.havoc.present.choices import choice, marches_to_come, prices, turns_to_wait
from games.havoc.present.regiments import full_name, short_names
from games.havoc.rules.game import Move, View
from games.havoc.rules.scoring import Toll, tolls


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    seat_tolls = tolls(view.losses)
    scores = [-sum(toll.cost for toll in lost) for lost in seat_tolls]
    priced = prices(view, moves or marches_to_come(view))
    choices = tuple(choice(view, price) for price in priced)
    last_choice = bool(moves) and not view.marching
    return Scene(
        headline=_headline(view),
        events=lambda: news.events(view),
        news=news.news(view),
        standings=lambda: tuple(_("honour {score}", score=numeral(score)) for score in scores),
        position=lambda: _position(view, seat_tolls),
        picture=lambda: pictures.table(view, seat_tolls),
        alt=lambda: _alt(view, scores),
        warning=_("Rivals can still move the Heroes.") if last_choice else "",
        hand=pictures.hand(view, priced, on_turn=bool(moves)),
        prompt=_("Play a card to the end of the line.")
        if view.marching
        else _("Pick two cards to lose, in secret."),
        tip=narration.tip(view, sum(not price.lost for price in priced)) if view.hand else "",
        choices=choices if moves else (),
        ahead=() if moves else tuple(step for (step,) in choices),
        turns_to_wait=turns_to_wait(view),
    )


def _headline(view: View) -> str:
    if view.over:
        return _("The final count")
    if not view.marching:
        return _("The last choice")
    return ngettext("{n} card to go", "{n} cards to go", view.turns - view.turn)


def _position(view: View, seat_tolls: list[list[Toll]]) -> tuple[str, ...]:
    heroes = (narration.heroes_rule(len(seat_tolls)),) if any(seat_tolls) else ()
    if view.over:
        counts = (
            labelled(who(seat), narration.reckoning(lost, view.losses[seat]))
            for seat, lost in enumerate(seat_tolls)
        )
        return (*counts, *heroes)
    losses = (
        _("{player} has lost {cards}", player=who(seat), cards=narration.losses_so_far(lost))
        for seat, lost in enumerate(seat_tolls)
        if lost
    )
    if not view.marching:
        return (*losses, *heroes)
    line = _("**The line**, oldest first: {cards}", cards=short_names(view.line))
    return (line if view.line else _("The line is empty."), *losses, *heroes)


def _alt(view: View, scores: list[int]) -> str:
    honour = _("Honour, from seat 1: {scores}.", scores=", ".join(map(numeral, scores)))
    if not view.marching:
        return f"{_('Losses by regiment.')} {honour}"
    if not view.line:
        return f"{_('The line is empty.')} {honour}"
    return f"{_('The line, oldest first: {cards}.', cards=listed(map(full_name, view.line)))} {honour}"
