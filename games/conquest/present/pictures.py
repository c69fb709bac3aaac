"""The table as a picture: the latest battles, the two armies, and the mover's decision."""

from games.conquest.present.choices import Dilemma
from games.conquest.present.narration import unseen_battles
from games.conquest.rules.game import SEATS, SIDE_NAMES, Battle, View, deck_size, mover, stakes
from games.conquest.rules.odds import Odds
from games.conquest.rules.powers import Points, calls
from games.core.cards import JACK, PlayingCard
from games.core.game import Seat
from games.core.language import N_, _, ngettext, pgettext
from games.core.picture import Back, Band, Label, Mark, Picture, Piece, Row, Size, Slot, Split, Tone
from games.core.words import percent

# How many cards fit in the two halves of a band, largest size first.
ACROSS = {Size.MEDIUM: 6, Size.SMALL: 8, Size.TINY: 11}
MOST_STAKES_FACE_UP = 3
NEXT_IN_HAND = 3
# The cards that a battle's heading is as wide as, at each size.
UNDER_A_HEADING = {Size.MEDIUM: 3, Size.SMALL: 3, Size.TINY: 4}


def table(view: View) -> Picture:
    battles = view.log[-1:] if view.seat is None else unseen_battles(view)
    largest = Size.MEDIUM if view.seat is None else Size.SMALL if len(battles) == 1 else Size.TINY
    fought = [band for battle in battles for band in battle_bands(battle, view.points, view.seat, largest)]
    size = Size.SMALL if view.seat is not None and battles else Size.MEDIUM
    return (*fought, Split(_army(view, 0, size), _army(view, 1, size)))


def battle_bands(
    battle: Battle, points: Points, viewer: Seat | None = None, largest: Size = Size.MEDIUM
) -> tuple[Band, ...]:
    """The sides go abreast, at the largest size that lets them."""
    sides = [_battle_pieces(battle, seat, points) for seat in SEATS]
    for size, across in ACROSS.items():
        widths = [max(len(pieces), UNDER_A_HEADING[size]) for pieces in sides]
        if across >= ACROSS[largest] and sum(widths) <= across:
            break
    red, black = (
        Row(_verdict(battle, seat, viewer), sides[seat], size, seat, you=seat == viewer, spread=True)
        for seat in SEATS
    )
    if sum(widths) > across:
        return red, black
    return (Split(red, black, 1 / 2 if 2 * max(widths) <= across else widths[0] / sum(widths)),)


def decision(outlook: Dilemma) -> Band:
    value = "" if outlook.worth == outlook.card.letter else _("value {value}", value=outlook.worth)
    attack = Row(
        _("Attack"),
        (outlook.card.face(Mark.LAST), _chances(outlook.attacking, value)),
        Size.LARGE,
        aside=_("your card"),
        active=True,
        spread=True,
    )
    if not outlook.deck:
        return attack
    hold = Row(
        _("Hold"),
        (outlook.next_card.face() if outlook.next_card else Back(), _chances(outlook.holding)),
        Size.LARGE,
        aside=_("your last card") if outlook.deck == 1 else _("your next card"),
        active=True,
        spread=True,
    )
    return Split(attack, hold)


def hand_row(
    staked: tuple[PlayingCard, ...], card: PlayingCard, worth: str, deck: tuple[PlayingCard | None, ...]
) -> Row:
    pieces = (
        *(stake.face(Mark.SPENT, _("stake")) for stake in staked[-MOST_STAKES_FACE_UP:]),
        card.face(Mark.LAST),
        *(later.face() if later else Back() for later in deck[:NEXT_IN_HAND]),
    )
    return Row(_("Your card"), pieces, aside=_("value {value}", value=worth))


def _chances(chances: Odds, value: str = "") -> Label:
    if chances.tie == 1:
        return Label(_("Tie"), bright=True, note=f"{_('for certain')}\n{value}".strip())
    tie = _("{chance} to tie", chance=percent(chances.tie)) if chances.tie else ""
    tone = Tone.PLAIN
    if chances.win >= 1 / 2:
        tone = Tone.GOOD
    elif chances.win + chances.tie < 1 / 2:
        tone = Tone.BAD
    return Label(percent(chances.win), tone=tone, note="\n".join(filter(None, (_("to win"), tie, value))))


def _verdict(battle: Battle, seat: Seat, viewer: Seat | None) -> str:
    """The viewer's own follows a badge that says "You"."""
    if battle.loser is None:
        own, other = N_("tied with {value}"), N_("{side} tied with {value}")
    elif battle.loser == seat:
        own, other = N_("lost with {value}"), N_("{side} lost with {value}")
    else:
        own, other = N_("won with {value}"), N_("{side} won with {value}")
    return _(own if seat == viewer else other, side=_(SIDE_NAMES[seat]), value=battle.forces[seat].value)


def _battle_pieces(battle: Battle, seat: Seat, points: Points) -> tuple[Piece, ...]:
    force, beaten = battle.forces[seat], battle.loser == seat
    mark = Mark.FALLEN if beaten else Mark.NONE
    chain = tuple(
        card.face(mark, _power(card, more, points) if force.chain[0].rank >= JACK else "")
        for card, more in zip(force.chain, calls([card.rank for card in force.chain]), strict=True)
    )
    if not force.stakes:
        return chain
    if not beaten:
        return (*chain, Back(force.stakes, _("kept")))
    if force.stakes > MOST_STAKES_FACE_UP:
        return (*chain, Back(force.stakes, _("lost")))
    return (*chain, *(card.face(mark, _("stake")) for card in battle.captured_stakes))


def _power(card: PlayingCard, more: int, points: Points) -> str:
    return _("flip {cards}", cards=more) if card.rank == JACK else f"+{points[card.rank]}"


def _army(view: View, seat: Seat, size: Size) -> Row:
    cards = len(view.armies[seat].cards)
    pieces: tuple[Piece, ...]
    if view.ending:
        pieces = (
            _pile(cards, pgettext("remaining", "left")),
            _pile(len(view.armies[seat].lost), _("lost")),
        )
    else:
        pieces = (_pile(deck_size(view, seat), _("deck")), *_in_play(view, seat))
    return Row(
        _(SIDE_NAMES[seat]),
        pieces,
        size,
        seat,
        ngettext("{n} card", "{n} cards", cards),
        active=view.seat is None and not view.ending and seat == mover(view),
        you=seat == view.seat,
        spread=True,
    )


def _in_play(view: View, seat: Seat) -> tuple[Piece, ...]:
    """The stakes, then the card in hand. The viewer's own card is in their decision instead."""
    cards, staked = view.armies[seat].cards, stakes(view, seat)
    if seat != view.seat:
        card = None if view.seat is None else cards[staked]
        return _pile(staked, _("staked")), card.face(note=_("known")) if card else Back(note=_("hand"))
    if 0 < staked < MOST_STAKES_FACE_UP:
        return tuple(card.face(Mark.SPENT, _("staked")) for card in cards[:staked] if card)
    return (_pile(staked, _("staked")),)


def _pile(cards: int, note: str) -> Piece:
    return Back(cards, note) if cards else Slot(note)
