"""The two boards, the last dice and a hand, with the odds under the cards that they belong to."""

from dataclasses import replace
from functools import lru_cache

from games.cards_and_dices.present import rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import latest_deeds, latest_mover, points, rank
from games.cards_and_dices.present.stage import TurnStage
from games.cards_and_dices.rules.combat import ODDS, Strike, damage
from games.cards_and_dices.rules.moves import PlaceCard, merges, placings
from games.cards_and_dices.rules.state import Deeds, Merged, Placed, View
from games.cards_and_dices.rules.units import BOARD_SIZE, Unit, fielded
from games.core.cards import PlayingCard
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Card, Die, Label, Mark, Picture, Piece, Row, Size, Slot, Tone
from games.core.words import percent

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
    strikes = [deed for deed in deeds if isinstance(deed, Strike)] if recalling else []
    seats = (1, 0) if view.seat == 0 else (0, 1)
    top, bottom = (_board(view, seat, attacker, stage, marks, strikes) for seat in seats)
    if stage is TurnStage.PLACING:
        return top, bottom, _placeable(view)
    if not strikes or (stage is TurnStage.TURN and _is_crowded(view)):
        return top, bottom
    return top, _dice(view, strikes), bottom


def hand_row(view: View) -> Row:
    cards = tuple(face(fielded(card), Mark.LAST if card == view.drawn else Mark.NONE) for card in view.hand)
    return Row("", (Label(_("Hand")), *cards), Size.TINY, fanned=True)


def _is_crowded(view: View) -> bool:
    """A second line of cards, or a row of buttons for a merge, takes the room of the dice."""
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
    ready = view.ready if stage in (TurnStage.TURN, TurnStage.PICKING_ATTACKER, TurnStage.AIMING) else ()
    pieces: list[Piece] = []
    for unit in view.boards[seat]:
        card = with_health(unit, marks.get(unit.card, Mark.NONE))
        if ready and seat != view.mover:
            card = _as_target(card, view, unit, attacker)
        elif stage is not TurnStage.TURN and unit in ready:
            card = _noted(card, _to_hit(unit))
        pieces.append(card)
    pieces += [replace(face(unit, Mark.FALLEN), note=_("fell")) for unit in _fallen(view, seat, strikes)]
    return Row(
        _title(view, seat, attacker),
        (*pieces, *[Slot()] * BOARD_SIZE)[:BOARD_SIZE],
        Size.SMALL if stage is TurnStage.PLACING else Size.MEDIUM,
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
        return _noted(card, gain, _("hits back"), tone=Tone.BAD)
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


def _dice(view: View, strikes: list[Strike]) -> Row:
    seat = latest_mover(view)
    pieces: list[Piece] = []
    for strike in strikes:
        verdict = _("hit") if strike.dealt else _("miss")
        # The colon ties a card to the dice after it, since those before it are just as near.
        label = Label(f"{rank(strike.attacker)}:", bool(strike.dealt), note=verdict)
        pieces += [label, *map(Die, strike.roll)]
    # The reader's own badge is too wide to stand beside four misses.
    return Row("", tuple(pieces), Size.TINY, None if seat == view.seat else seat)
