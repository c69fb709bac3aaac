"""The line, everyone's losses, and a hand with the price under each card."""

from collections.abc import Sequence
from dataclasses import replace

from games.core.language import _, pgettext
from games.core.picture import Account, Card, Label, Ledger, Mark, Picture, Piece, Row, Size, Tone
from games.core.scene import Hand, tone_of
from games.core.words import numeral, signed
from games.havoc.present.choices import Price
from games.havoc.present.news import last_round
from games.havoc.present.regiments import BANNERS, face, short_names
from games.havoc.rules.game import View
from games.havoc.rules.scoring import Toll
from games.havoc.rules.troops import REGIMENTS

LONGEST_MEDIUM_LINE = 12
MOST_SEATS_WITH_A_MEDIUM_LINE = 3

_COLUMNS = tuple((banner.symbol, banner.colour) for banner in BANNERS)


def table(view: View, seat_tolls: list[list[Toll]]) -> Picture:
    losses = _ledger(view, seat_tolls)
    return (_line(view), losses) if view.marching else (losses,)


def hand(view: View, priced: Sequence[Price], on_turn: bool) -> Hand | None:
    if not view.hand:
        return None
    text = short_names(view.hand)
    if view.sealed:
        text = _("{cards}, giving up {pair}", cards=text, pair=short_names(view.sealed))
    if view.marching and priced:
        cards = tuple(map(_priced, priced))
        title = (
            _("Your cards, and what each would lose you") if on_turn else _("Your cards, as the line stands")
        )
    else:
        title = _("Your cards")
        cards = tuple(face(troop, Mark.FALLEN if troop in view.sealed else Mark.NONE) for troop in view.hand)
    return Hand(
        text, Row(title, cards, Size.LARGE if view.marching else Size.MEDIUM, active=on_turn, spread=True)
    )


def _priced(price: Price) -> Card:
    card = face(price.move[0])
    if not price.lost:
        return replace(card, note=_("safe"), tone=Tone.GOOD)
    note = _("{change} honour", change=signed(price.change))
    if price.change > 0:
        note = f"{note}\n{_('for Heroes')}"
    return replace(card, note=note, tone=tone_of(price.change), affects=tuple(map(face, price.lost)))


def _line(view: View) -> Row:
    cards: tuple[Piece, ...] = tuple(
        face(troop, Mark.LAST if troop == view.line[-1] else Mark.NONE) for troop in view.line
    )
    roomy = len(cards) <= LONGEST_MEDIUM_LINE and len(view.losses) <= MOST_SEATS_WITH_A_MEDIUM_LINE
    return Row(
        _("The line"),
        cards or (Label(_("No cards yet")),),
        Size.MEDIUM if roomy and cards else Size.SMALL,
        aside="" if view.deck_size else _("Last turns"),
        fanned=True,
    )


def _ledger(view: View, seat_tolls: list[list[Toll]]) -> Ledger:
    """Counts cards while they decide the Heroes, and at the end gives what they cost."""
    accounts = []
    for seat, lost in enumerate(seat_tolls):
        figures = [Label("")] * len(REGIMENTS)
        for toll in lost:
            figures[toll.regiment] = Label(numeral(-toll.cost if view.over else toll.cards), toll.heroes)
        total = numeral(-sum(toll.cost for toll in lost))
        to_move = seat == view.turn % len(seat_tolls) if view.marching else not view.have_sealed[seat]
        accounts.append(Account(seat, tuple(figures), total, seat == view.seat, to_move and not view.over))
    ledger = Ledger(_("Cost") if view.over else _("Cards lost"), _COLUMNS, _("Honour"), tuple(accounts))
    return ledger if view.over or len(accounts) == 2 else _with_the_last_round(ledger, view)


def _with_the_last_round(ledger: Ledger, view: View) -> Ledger:
    marches, accounts = last_round(view), []
    for seat, account in enumerate(ledger.accounts):
        own = next((march for march, _shift in marches if march.seat == seat), None)
        change = sum(shift.changes[seat] for _march, shift in marches)
        uncrowned = (
            each for _march, shift in marches for each in shift.crowned_before[seat] - shift.crowned[seat]
        )
        accounts.append(
            replace(
                account,
                played=face(own.troop) if own else None,
                change=signed(change) if change else "",
                ringed=frozenset(troop.regiment for troop in own.fallen) if own else frozenset(),
                struck=frozenset(uncrowned),
            )
        )
    return replace(ledger, accounts=tuple(accounts), recent=pgettext("ledger", "Played"))
