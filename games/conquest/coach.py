"""Why to attack, or why to hold. A chance is always called this battle's, as reviews give the game's too."""

from collections.abc import Iterator
from dataclasses import replace

from games.conquest.present import pictures
from games.conquest.present.choices import Dilemma, outlook
from games.conquest.rules.game import Move, View, deck_size, mover
from games.conquest.rules.odds import Odds
from games.core.cards import JACK
from games.core.coach import Coach, Reason
from games.core.language import _
from games.core.picture import Card, Mark, Picture, Row, Split, Symbol
from games.core.words import percent

CLEARLY_LIKELIER = 0.05
A_REAL_RISK = 1 / 3


def words(view: View, move: Move) -> str:
    card = outlook(view, mover(view)).card
    if move is Move.ATTACK:
        return _("attacking with {card}", card=card)
    return _("holding and staking {card}", card=card)


def reasons(view: View, better: Move, other: Move) -> Iterator[Reason]:
    seat = mover(view)
    if better is Move.ATTACK:
        return _to_attack(outlook(view, seat))
    return _to_hold(outlook(view, seat), rival_may_hold=deck_size(view, 1 - seat) > 0)


def picture(view: View, better: Move, other: Move) -> Picture:
    seat = mover(view)
    dilemma = outlook(view, seat)
    decision = pictures.decision(dilemma, seat, on_turn=True)
    assert isinstance(decision, Split)
    # A face-down card cannot be ringed.
    unknown = Card("?", Symbol.CIRCLE, dilemma.card.suit.colour)
    later = dilemma.next_card.face() if dilemma.next_card else unknown
    attack = _ringed(decision.left, dilemma.card.face(), is_better=better is Move.ATTACK)
    hold = _ringed(decision.right, later, is_better=better is Move.HOLD)
    return pictures.armies(view), Split(attack, hold)


def _ringed(row: Row, card: Card, is_better: bool) -> Row:
    _unringed, chances = row.pieces
    ringed = replace(card, mark=Mark.LAST if is_better else Mark.TARGET)
    return replace(row, pieces=(ringed, chances), active=False)


def _to_attack(dilemma: Dilemma) -> Iterator[Reason]:
    now, later = dilemma.attacking, dilemma.holding
    risk, is_number = _chance_to_lose(later), dilemma.card.rank < JACK
    if now.win >= later.win + CLEARLY_LIKELIER:
        sentence = _(
            "Against their card, it wins this battle {chance} of the time, and your next card {other}.",
            chance=percent(now.win),
            other=percent(later.win),
        )
        yield Reason("likelier now", sentence, 2)
        if not is_number:
            sentence = _(
                "It uses the power of {card}, which would add nothing as a stake.", card=dilemma.card
            )
            yield Reason("uses power", sentence, 3)
    if now.tie == 1 and risk:
        yield Reason("sure tie", _("It is sure to tie this battle, so you lose no card."), 3)
    # A power turns up cards from the deck, so attacking with one may risk as many as holding.
    if is_number and risk >= A_REAL_RISK:
        sentence = _(
            "It risks fewer cards. Against their card, your next one loses this battle {chance} of the time.",
            chance=percent(risk),
        )
        yield Reason("risks fewer", sentence, 1)
    if is_number and risk and dilemma.deck == 1:
        sentence = _("It keeps your last card back. If you hold, one lost battle loses you the whole game.")
        yield Reason("keeps last card", sentence, 4)


def _to_hold(dilemma: Dilemma, rival_may_hold: bool) -> Iterator[Reason]:
    now, later = dilemma.attacking, dilemma.holding
    if later.win >= now.win + CLEARLY_LIKELIER:
        sentence = _(
            "Against their card, your next one wins this battle {chance} of the time, and this one {other}.",
            chance=percent(later.win),
            other=percent(now.win),
        )
        yield Reason("likelier next", sentence, 2)
    if rival_may_hold and later.win >= _chance_to_lose(later) + CLEARLY_LIKELIER:
        sentence = _(
            "It lets your rival stake more, and your next card is the favourite against their present one."
        )
        yield Reason("invites stakes", sentence, 1)
    if rival_may_hold and _chance_to_lose(now) == 1:
        sentence = _("Attacking is sure to lose this battle. If you hold, your rival may yet change cards.")
        yield Reason("puts off defeat", sentence, 1)


def _chance_to_lose(chances: Odds) -> float:
    # Sums of floats leave a trace where there is no chance at all.
    return round(1 - chances.win - chances.tie, 9)


COACH = Coach(words, reasons, picture)
