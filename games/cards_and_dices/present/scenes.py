from collections.abc import Sequence

from games.cards_and_dices.present import advice, narration, pictures
from games.cards_and_dices.present.choices import choices
from games.cards_and_dices.present.narration import name, names
from games.cards_and_dices.present.stage import TurnStage, picked_attacker, stage_of
from games.cards_and_dices.rules.moves import Move
from games.cards_and_dices.rules.state import QUIET_TURNS, View
from games.cards_and_dices.rules.units import Board, fielded
from games.core.cards import QUEEN, PlayingCard, Suit
from games.core.language import _, ngettext
from games.core.picture import Die, Label, Mark, Row
from games.core.scene import Example, Hand, Path, Scene, who


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    stage = stage_of(view, moves, picked)
    attacker = picked_attacker(view, picked) if moves else None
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
        alt=lambda: " ".join(
            _("Board {seat}, with health: {cards}.", seat=seat + 1, cards=_written(board))
            for seat, board in enumerate(view.boards)
        ),
        warning=advice.warning(view, stage),
        hand=_hand(view, stage),
        prompt=advice.prompt(view, moves, attacker, stage) if moves else "",
        tip=advice.tip(view, moves, attacker) if moves else "",
        choices=choices(view, moves, attacker, picked),
    )


def example() -> Example:
    four, queen = fielded(PlayingCard(4, Suit.CLUBS)), fielded(PlayingCard(QUEEN, Suit.HEARTS))
    pieces = (
        pictures.with_health(four._replace(health=0), Mark.FALLEN),
        Die(2),
        Die(5),
        Label(_("hits"), bright=True),
        pictures.with_health(queen._replace(health=26)),
    )
    return Example(
        (Row("", pieces, spread=True),),
        _(
            "4♣ rolls 2 and 5. A 4 lies between them, so it hits Q♥ and scores 4. "
            "The Queen strikes back and destroys 4♣, so your opponent scores 4 too."
        ),
    )


def _headline(view: View) -> str:
    if view.ending:
        return _("The battle is over")
    if view.opening:
        return _("The first cards")
    if view.deck_size:
        return ngettext("{n} card to draw", "{n} cards to draw", view.deck_size)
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
    lines += [f"{who(seat)}: {_written(board)}" for seat, board in enumerate(view.boards)]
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


def _written(board: Board) -> str:
    return " · ".join(f"{name(unit)} ({unit.health})" for unit in board) or _("empty")


def _hand(view: View, stage: TurnStage) -> Hand | None:
    if not view.hand:
        return None
    text = names(map(fielded, view.hand))
    if view.drawn and view.drawn in view.hand:
        text = _("{cards} (drew {card})", cards=text, card=name(fielded(view.drawn)))
    return Hand(text, pictures.hand_row(view), drawn=stage is TurnStage.PLACING)
