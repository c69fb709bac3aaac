from collections.abc import Sequence

from games.core.language import _
from games.core.picture import Mark, Row
from games.core.scene import Example, Path, Scene, who
from games.core.words import listed, numeral
from games.havoc.present import narration, pictures
from games.havoc.present.choices import choice, prices
from games.havoc.present.regiments import face, full_name, short_names
from games.havoc.rules.game import Move, View
from games.havoc.rules.scoring import Toll, tolls
from games.havoc.rules.troops import Troop, casualties


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    seat_tolls = tolls(view.losses)
    scores = [-sum(toll.cost for toll in lost) for lost in seat_tolls]
    priced = prices(view, moves)
    last_choice = bool(moves) and not view.marching
    return Scene(
        headline=_headline(view),
        events=lambda: narration.events(view),
        news=narration.news(view),
        standings=lambda: tuple(_("honour {score}", score=numeral(score)) for score in scores),
        position=lambda: _position(view, seat_tolls),
        picture=lambda: pictures.table(view, seat_tolls),
        alt=lambda: _alt(view, scores),
        warning=_("These costs in honour may change: a rival's secret cards can still move the Heroes.")
        if last_choice
        else "",
        hand=pictures.hand(view, priced),
        prompt=_("Play a card to the end of the line.")
        if view.marching
        else _("Pick two cards to lose, in secret."),
        tip=narration.tip(view, sum(not price.lost for price in priced)) if moves else "",
        choices=tuple(choice(view, price) for price in priced),
    )


def example() -> Example:
    line = (Troop(0, 7), Troop(1, 2), Troop(2, 9), Troop(0, 11), Troop(3, 4), Troop(4, 1))
    fresh = Troop(0, 3)
    fallen = casualties(line, fresh)
    notes = (_("falls"), _("falls"), _("stands"), *[_("shielded")] * fresh.rank)
    cards = [
        face(troop, Mark.FALLEN if troop in fallen else Mark.NONE, note)
        for troop, note in zip(line, notes, strict=True)
    ]
    return Example(
        (Row("", (*cards, face(fresh, Mark.LAST, _("played"))), spread=True),),
        _(
            "🔵3 shields the three cards nearest to it. 🔵7 falls for its colour, "
            "and 🔶2 for being rank 3 or lower. That costs 9 honour, unless they are Heroes."
        ),
    )


def _headline(view: View) -> str:
    if view.over:
        return _("The final count")
    if not view.marching:
        return _("The last choice")
    players = len(view.losses)
    return _("Round {round} of {rounds}", round=view.turn // players + 1, rounds=view.turns // players)


def _position(view: View, seat_tolls: list[list[Toll]]) -> tuple[str, ...]:
    heroes = (narration.heroes_rule(len(seat_tolls)),) if any(seat_tolls) else ()
    if view.over:
        counts = (
            f"{who(seat)}: {narration.reckoning(lost, view.losses[seat])}"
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
