"""The table as a picture: the latest battles, the two armies, and the reader's cards."""

from games.conquest.present.choices import Dilemma
from games.conquest.present.narration import unseen_battles
from games.conquest.rules.game import SEATS, SIDE_NAMES, Battle, View, deck_size, mover, stakes
from games.conquest.rules.odds import Odds
from games.conquest.rules.powers import Points, calls
from games.core.cards import JACK, PlayingCard
from games.core.game import Seat
from games.core.language import _, ngettext, pgettext
from games.core.picture import Back, Band, Label, Mark, Picture, Piece, Row, Size, Slot, Split, Tone
from games.core.words import percent

# How many cards fit in the two halves of a band, largest size first.
ACROSS = {Size.MEDIUM: 6, Size.SMALL: 8, Size.TINY: 11}
BLACK = SEATS[1]
MOST_BATTLES = 2
MOST_STAKES_FACE_UP = 3
NEXT_IN_HAND = 3
# The cards that a battle's heading is as wide as, at each size.
UNDER_A_HEADING = {Size.MEDIUM: 3, Size.SMALL: 3, Size.TINY: 4}


def table(view: View) -> Picture:
    """The last battle stays in view, and two are drawn smaller than one, so that a hand keeps its height."""
    battles = unseen_battles(view)[-MOST_BATTLES:] or view.log[-1:]
    largest, size = (Size.TINY, Size.SMALL) if len(battles) > 1 else (Size.MEDIUM, Size.MEDIUM)
    fought = [band for battle in battles for band in battle_bands(battle, view.points, view.seat, largest)]
    return (*fought, armies(view, size))


def armies(view: View, size: Size = Size.MEDIUM) -> Split:
    return Split(_army(view, 0, size), _army(view, 1, size))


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


def decision(outlook: Dilemma, seat: Seat, on_turn: bool) -> Band:
    """A seat that waits has no chance for its next card, which will meet another card of theirs."""
    value = "" if outlook.worth == outlook.card.letter else _("value {value}", value=outlook.worth)
    now = (outlook.card.face(Mark.LAST), _chances(outlook.attacking))
    later = outlook.next_card.face() if outlook.next_card else _back(seat)
    if on_turn:
        which = _("your last card") if outlook.deck == 1 else _("your next card")
        left = Row(_("Attack"), now, Size.LARGE, aside=value or _("your card"), active=True, spread=True)
        right = Row(
            _("Hold"), (later, _chances(outlook.holding)), Size.LARGE, aside=which, active=True, spread=True
        )
    else:
        left = Row(_("Your card"), now, Size.LARGE, aside=value, spread=True)
        right = Row(_("Your next card"), (later,), Size.LARGE, spread=True)
    return Split(left, right) if outlook.deck else left


def hand_row(
    staked: tuple[PlayingCard, ...], card: PlayingCard, worth: str, deck: tuple[PlayingCard | None, ...]
) -> Row:
    """For a replay, which turns both hands face up."""
    pieces = (
        *(stake.face(Mark.SPENT, _("stake")) for stake in staked[-MOST_STAKES_FACE_UP:]),
        card.face(Mark.LAST),
        *(later.face() for later in deck[:NEXT_IN_HAND] if later),
    )
    return Row(_("Your card"), pieces, aside=_("value {value}", value=worth))


def _chances(chances: Odds) -> Label:
    """It names the battle, because a review shows it beside the chance of winning the game."""
    if chances.tie == 1:
        return Label(_("Tie"), bright=True, note=_("for certain"))
    tie = _("{chance} to tie", chance=percent(chances.tie)) if chances.tie else ""
    tone = Tone.PLAIN
    if chances.win >= 1 / 2:
        tone = Tone.GOOD
    elif chances.win + chances.tie < 1 / 2:
        tone = Tone.BAD
    win = _("to win\nthis battle")
    return Label(percent(chances.win), tone=tone, note=f"{win}\n{tie}".strip())


def _verdict(battle: Battle, seat: Seat, viewer: Seat | None) -> str:
    """It follows a badge with a name, or one that says "You"."""
    value = battle.forces[seat].value
    if battle.loser is None:
        own, other = (
            _("tied with {value}", value=value),
            pgettext("after a name", "tied with {value}", value=value),
        )
    elif battle.loser == seat:
        own, other = (
            _("lost with {value}", value=value),
            pgettext("after a name", "lost with {value}", value=value),
        )
    else:
        own, other = (
            _("won with {value}", value=value),
            pgettext("after a name", "won with {value}", value=value),
        )
    return own if seat == viewer else other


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
        return (*chain, _back(seat, force.stakes, _("kept")))
    if force.stakes > MOST_STAKES_FACE_UP:
        return (*chain, _back(seat, force.stakes, _("lost")))
    return (*chain, *(card.face(mark, _("stake")) for card in battle.captured_stakes))


def _power(card: PlayingCard, more: int, points: Points) -> str:
    return _("flip {cards}", cards=more) if card.rank == JACK else f"+{points[card.rank]}"


def _army(view: View, seat: Seat, size: Size) -> Row:
    cards = len(view.armies[seat].cards)
    pieces: tuple[Piece, ...]
    if view.ending:
        pieces = (
            _pile(seat, cards, pgettext("remaining", "left")),
            _pile(seat, len(view.armies[seat].lost), _("lost")),
        )
    else:
        pieces = (_pile(seat, deck_size(view, seat), _("deck")), *_in_play(view, seat))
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
        in_hand = card.face(note=_("known")) if card else _back(seat, note=_("hand"))
        return _pile(seat, staked, _("staked")), in_hand
    if 0 < staked < MOST_STAKES_FACE_UP:
        return tuple(card.face(Mark.SPENT, _("staked")) for card in cards[:staked] if card)
    return (_pile(seat, staked, _("staked")),)


def _pile(seat: Seat, cards: int, note: str) -> Piece:
    return _back(seat, cards, note) if cards else Slot(note)


def _back(seat: Seat, cards: int | None = None, note: str = "") -> Back:
    return Back(cards, note, dark=seat == BLACK)
