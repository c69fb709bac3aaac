"""The two boards, the last dice and a hand, with the odds under the cards that they belong to."""

from dataclasses import replace
from functools import lru_cache

from games.cards_and_dices.present import rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import (
    latest_deeds,
    latest_mover,
    points,
    rank,
    strikes_in,
    unread_turns,
)
from games.cards_and_dices.present.stage import TurnStage, coming_turn
from games.cards_and_dices.rules.combat import ODDS, Strike, damage
from games.cards_and_dices.rules.moves import PlaceCard, merges, placings
from games.cards_and_dices.rules.state import Deeds, Merged, Placed, View
from games.cards_and_dices.rules.units import BOARD_SIZE, Unit, fielded
from games.core.cards import PlayingCard
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Card, Colour, Die, Label, Mark, Picture, Piece, Row, Size, Slot, Symbol, Tone
from games.core.words import percent, signed

LONGEST_MEDIUM_HAND = 7
LONGEST_SMALL_HAND = 9
LONGEST_FAN = 17


@lru_cache(maxsize=1024)
def face(unit: Unit, mark: Mark = Mark.NONE) -> Card:
    return Card(rank(unit), unit.card.suit.symbol, unit.card.suit.colour, mark)


@lru_cache(maxsize=1024)
def with_health(unit: Unit, mark: Mark = Mark.NONE) -> Card:
    suit, full = unit.card.suit, unit.full_health
    return Card(rank(unit), suit.symbol, suit.colour, mark, f"{unit.health}/{full}", (unit.health, full))


def picture(view: View, attacker: Unit | None, stage: TurnStage = TurnStage.WATCHING) -> Picture:
    """The dice lie between the boards, and a seat's own board is the one next to its hand."""
    deeds = latest_deeds(view)
    marks = _marks(view, deeds, attacker)
    recalling = stage in (TurnStage.WATCHING, TurnStage.TURN)
    strikes = strikes_in(deeds) if recalling else []
    upper, lower = seats_from_the_top(view)
    top, bottom = (_board(view, seat, attacker, stage, marks, strikes) for seat in (upper, lower))
    turns = unread_turns(view) if recalling and view.seat is not None else unread_turns(view)[-1:]
    if stage is TurnStage.TURN and _is_crowded(view):
        turns = [(seat, done) for seat, done in turns if seat == view.seat]
    dice = {seat: _dice(view, seat, rolled) for seat, done in turns if (rolled := strikes_in(done))}
    between = [dice[seat] for seat in (upper, lower) if seat in dice]
    if stage is not TurnStage.PLACING:
        return top, *between, bottom
    choices = _placeable(view)
    # Many choices take the room of the dice, with their rows of buttons.
    return (top, *between, bottom, choices) if choices.size is Size.MEDIUM else (top, bottom, choices)


def marked(view: View, marks: dict[Unit, Mark], ending: Mark) -> Picture:
    """The boards, and under them any marked cards of the hand and a token for ending the turn."""
    on_cards = {unit.card: mark for unit, mark in marks.items()}
    boards = [_board(view, seat, None, TurnStage.PLACING, on_cards, []) for seat in seats_from_the_top(view)]
    pieces: list[Piece] = [with_health(unit, mark) for unit, mark in marks.items() if unit.card in view.hand]
    if pieces:
        pieces.insert(0, Label(_("Hand")))
    if ending is not Mark.NONE:
        pieces += [Label(_("End turn")), Card("", Symbol.SQUARE, Colour.BLACK, ending)]
    return (*boards, Row("", tuple(pieces), Size.SMALL, spread=True)) if pieces else tuple(boards)


def seats_from_the_top(view: View) -> tuple[Seat, Seat]:
    return (1, 0) if view.seat == 0 else (0, 1)


def hand_row(view: View) -> Row:
    cards = tuple(face(fielded(card), Mark.LAST if card == view.drawn else Mark.NONE) for card in view.hand)
    return Row("", (Label(_("Hand")), *cards), Size.TINY, fanned=True)


def _is_crowded(view: View) -> bool:
    """A second line of cards, or a row of buttons for a merge, takes the room of the opponent's dice."""
    return len(view.hand) > LONGEST_FAN or bool(view.ready and merges(view.hand, view.attackers))


def _placeable(view: View) -> Row:
    """A card for each button, so a 1 is there as an Ace too, and cards that play alike only once."""
    units = [
        fielded(move.card, move.as_ace) for move in placings(view.hand, ()) if isinstance(move, PlaceCard)
    ]
    units.sort(key=lambda unit: unit.attack)
    if len(units) <= LONGEST_MEDIUM_HAND:
        cards = tuple(replace(face(unit), note=f"{unit.health}\n{_to_hit(unit)}") for unit in units)
        return Row(_("Your choices: health, and chance to hit"), cards, active=True, spread=True)
    cards = tuple(replace(face(unit), note=percent(ODDS[unit.attack])) for unit in units)
    size = Size.SMALL if len(units) <= LONGEST_SMALL_HAND else Size.TINY
    return Row(_("Your choices, and their chance to hit"), cards, size, active=True)


def _board(
    view: View,
    seat: Seat,
    attacker: Unit | None,
    stage: TurnStage,
    marks: dict[PlayingCard, Mark],
    strikes: list[Strike],
) -> Row:
    turn = coming_turn(view) or view
    aiming = stage in (TurnStage.PICKING_ATTACKER, TurnStage.AIMING)
    planning = stage not in (TurnStage.PLACING, TurnStage.MERGING) and turn.mover == view.seat
    ready = turn.ready if planning and not view.ending else ()
    pieces: list[Piece] = []
    for unit in view.boards[seat]:
        card = with_health(unit, marks.get(unit.card, Mark.NONE))
        if ready and seat != view.seat:
            card = _as_target(card, turn, unit, attacker)
        elif aiming and unit in ready:
            card = _noted(card, _to_hit(unit))
        pieces.append(card)
    pieces += [replace(face(unit, Mark.FALLEN), note=_("fell")) for unit in _fallen(view, seat, strikes)]
    return Row(
        _title(view, seat, attacker),
        (*pieces, *[Slot()] * BOARD_SIZE)[:BOARD_SIZE],
        # Small cards leave room for both players' dice.
        Size.MEDIUM if aiming or view.seat is None else Size.SMALL,
        seat,
        points(view.points[seat]),
        active=view.seat is None and seat == view.mover and not view.ending,
        you=seat == view.seat,
        spread=True,
    )


def _title(view: View, seat: Seat, attacker: Unit | None) -> str:
    if view.ending and not view.boards[seat]:
        return _("Board emptied")
    return _("What a hit would do") if attacker and seat != view.mover else ""


def _as_target(card: Card, view: View, target: Unit, attacker: Unit | None) -> Card:
    if attacker:
        gain = ngettext("+{n} pt", "+{n} pts", damage(attacker, target))
    else:
        mean = forecast(rush.attackers(view), target, view.counterattack).damage
        gain = _("<1 pt") if mean < 1 else ngettext("≈{n} pt", "≈{n} pts", round(mean))
    if target.is_court:
        return _noted(card, gain, _("risky"), tone=Tone.BAD)
    return _noted(card, gain)


def _noted(card: Card, *lines: str, tone: Tone = Tone.PLAIN) -> Card:
    note = "\n".join((card.note, *lines))
    return Card(card.rank, card.symbol, card.colour, card.mark, note, card.gauge, tone)


def _to_hit(unit: Unit) -> str:
    return _("{odds} hit", odds=percent(ODDS[unit.attack]))


def _marks(view: View, deeds: Deeds, attacker: Unit | None) -> dict[PlayingCard, Mark]:
    if view.ending:
        return {}
    if attacker:
        marks = {attacker.card: Mark.LAST} | {unit.card: Mark.TARGET for unit in view.targets}
    else:
        marks = {deed.unit.card: Mark.LAST for deed in deeds if isinstance(deed, Placed | Merged)}
    return marks | dict.fromkeys(view.spent, Mark.SPENT)


def _fallen(view: View, seat: Seat, strikes: list[Strike]) -> list[Unit]:
    if seat == latest_mover(view):
        return [strike.attacker for strike in strikes if strike.attacker_fell]
    return [strike.target for strike in strikes if strike.target_fell]


def _dice(view: View, seat: Seat, strikes: list[Strike]) -> Row:
    """Each roll has its points, for four words would not fit beside a long name."""
    pieces: list[Piece] = []
    for strike in strikes:
        # The colon ties a card to the dice after it, since those before it are just as near.
        label = Label(f"{rank(strike.attacker)}:", bool(strike.dealt), note=signed(strike.dealt))
        pieces += [label, *map(Die, strike.roll)]
    return Row("", tuple(pieces), Size.TINY, seat, you=seat == view.seat)
