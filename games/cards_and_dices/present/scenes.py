from collections.abc import Sequence

from games.cards_and_dices.present import advice, narration, pictures
from games.cards_and_dices.present.choices import ahead, choices
from games.cards_and_dices.present.narration import name, names
from games.cards_and_dices.present.stage import TurnStage, coming_turn, picked_attacker, stage_of
from games.cards_and_dices.rules.moves import Move
from games.cards_and_dices.rules.state import QUIET_TURNS, View
from games.cards_and_dices.rules.units import Board, fielded
from games.core.language import _, ngettext
from games.core.scene import Hand, Path, Scene, who
from games.core.words import labelled


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    stage = stage_of(view, moves, picked)
    attacker = picked_attacker(view, picked) if moves else None
    coming = coming_turn(view)
    return Scene(
        headline=_headline(view),
        events=lambda: narration.events(view),
        news=narration.news(view),
        standings=lambda: tuple(
            ngettext("{n} point · {held} in hand", "{n} points · {held} in hand", points, held=held)
            for points, held in zip(view.points, view.hand_sizes, strict=True)
        ),
        position=lambda: _position(view),
        picture=lambda: pictures.picture(view, attacker, stage),
        alt=lambda: _alt(view),
        warning=advice.warning(view, stage),
        hand=_hand(view, stage),
        prompt=advice.prompt(view, moves, attacker, stage) if moves else "",
        tip=advice.tip(view, moves, attacker),
        choices=choices(view, moves, attacker, picked),
        ahead=ahead(coming) if coming else (),
        turns_to_wait=1 if coming else 0,
    )


def _headline(view: View) -> str:
    if view.ending:
        return _("The battle is over")
    if view.opening:
        return _("The first cards")
    if view.deck_size:
        return _("Deck: {size}", size=view.deck_size)
    if view.length == "short" or not any(view.hand_sizes):
        return _("The last turn")
    quiet = view.turn - view.stirred
    if quiet < 2:
        return _("The deck is empty")
    return ngettext("{n} quiet turn left", "{n} quiet turns left", QUIET_TURNS + 1 - quiet)


def _position(view: View) -> tuple[str, ...]:
    if not any(view.boards) and view.opening:
        return (_("Both boards are empty."),)
    lines = [_("**Boards** (health left)")]
    lines += [labelled(who(seat), _written(board)) for seat, board in enumerate(view.boards)]
    if view.ending:
        lines.append(_("Each health removed scored a point."))
    elif view.spent and not view.ready:
        lines.append(_("No attack is left."))
    elif view.spent and view.attacks_left < len(view.ready):
        lines.append(_("Still to attack: {left} of {cards}", left=view.attacks_left, cards=names(view.ready)))
    elif view.spent:
        lines.append(_("Still to attack: {cards}", cards=names(view.ready)))
    if not view.ending and not view.deck_size and view.turn - view.stirred >= 2:
        lines.append(_("A turn is quiet if no card is placed or hit. Six in a row end the game."))
    return tuple(lines)


def _alt(view: View) -> str:
    upper, lower = (_written(view.boards[seat]) for seat in pictures.seats_from_the_top(view))
    return _("Upper board, with health: {upper}. Lower board: {lower}.", upper=upper, lower=lower)


def _written(board: Board) -> str:
    return " · ".join(f"{name(unit)} ({unit.health})" for unit in board) or _("empty")


def _hand(view: View, stage: TurnStage) -> Hand | None:
    if not view.hand:
        return None
    text = names(map(fielded, view.hand))
    if view.drawn and view.drawn in view.hand:
        text = _("{cards} (drew {card})", cards=text, card=name(fielded(view.drawn)))
    return Hand(text, pictures.hand_row(view), drawn=stage is TurnStage.PLACING)
