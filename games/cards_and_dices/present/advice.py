"""What a player is asked, warned of and taught."""

from collections.abc import Sequence

from games.cards_and_dices.present import rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import hits_on, latest_deeds, name, names
from games.cards_and_dices.present.stage import TurnStage
from games.cards_and_dices.rules.combat import ODDS, Strike
from games.cards_and_dices.rules.moves import Merge, Move, PlaceCard
from games.cards_and_dices.rules.state import FIRST_TURN, View
from games.cards_and_dices.rules.units import BOARD_SIZE, TWINS, Unit
from games.core.language import _
from games.core.scene import who
from games.core.words import percent


def prompt(
    view: View, moves: Sequence[Move], attacker: Unit | None, stage: TurnStage = TurnStage.TURN
) -> str:
    if view.opening:
        return _("Place your first card.")
    if attacker:
        odds = _(
            "{card} hits on {dice}: {odds}.",
            card=name(attacker),
            dice=hits_on(attacker),
            odds=percent(ODDS[attacker.attack]),
        )
        return f"{_('Choose a target for {card}.', card=name(attacker))}\n{odds}"
    match stage:
        case TurnStage.PLACING:
            return _("Which card will you place?")
        case TurnStage.MERGING:
            return _("Which card will join its twin?")
        case TurnStage.PICKING_ATTACKER:
            return _("Which card attacks? Your turn goes on.")
    if view.ready:
        return _rush_prompt(view)
    if view.turn == FIRST_TURN and len(moves) > 1:
        return _("Place cards. You attack from next turn.")
    if len(moves) > 1:
        return _("Add to your board, or end your turn.")
    return _("Nothing is left to do but end your turn.")


def warning(view: View, stage: TurnStage = TurnStage.WATCHING) -> str:
    if view.opening or view.ending:
        return ""
    if stage is TurnStage.WATCHING:
        exposed = [who(seat) for seat, board in enumerate(view.boards) if len(board) == 1]
        if len(exposed) == 1 and view.turn > FIRST_TURN + 1:
            return _("{player} loses if their last card falls.", player=exposed[0])
        return ""
    if stage is not TurnStage.TURN:
        return ""
    if view.last_turn and not _ends_whatever_happens(view):
        return _("Place or hit a card, or the game ends with this turn.")
    if not view.last_turn and _can_play_the_last_cards(view):
        return _("If you play all that you hold, the game ends with this turn.")
    if len(view.attackers) == 1:
        return _("If your only card falls, you lose.")
    if deadly := [unit for unit in view.targets if could_empty_own_board(view, unit)]:
        return _("Hitting {cards} could empty your board.", cards=names(deadly))
    return ""


def could_empty_own_board(view: View, target: Unit) -> bool:
    attackers = rush.attackers(view)
    if not target.is_court or len(attackers) < len(view.attackers):
        return False
    return forecast(attackers, target, view.counterattack).lose_every_card > 0


def tip(view: View, moves: Sequence[Move], attacker: Unit | None) -> str:
    if view.opening:
        return _("Win on points, or by destroying every card on the other board.")
    if any(isinstance(deed, Strike) and deed.taken for deed in latest_deeds(view)):
        return _("A J, Q or K struck back, which scores too.")
    if len(view.attackers) < 3 and any(isinstance(move, PlaceCard) for move in moves):
        return _("Your board holds four. Fill it before you attack.")
    if any(isinstance(move, Merge) for move in moves):
        return _("Merge joins a pair: more health, same attack.")
    # These take turns from the first attack on, so that a first game meets them all.
    tips = [
        _("≈ is what attacking a card scores, on average."),
        _("⚔️ attacks with all your cards, two dice each."),
        _("Each health that you remove is a point."),
        _("If its target falls, ⚔️ moves on, but not to J, Q, K."),
    ]
    if any(unit.is_court for unit in view.targets):
        tips.append(_("A J, Q or K can strike back when hit."))
    if any(isinstance(move, PlaceCard) and move.as_ace for move in moves):
        tips.append(_("A 1 can be an Ace: 100 health and attack."))
    return tips[(view.turn - FIRST_TURN - 1) // 2 % len(tips)]


def _rush_prompt(view: View) -> str:
    if _ends_whatever_happens(view):
        question = _("Attack which card? ⚔️ ends the game.")
    else:
        question = _("Attack which card? ⚔️ ends your turn.")
    return f"{question}\n{_('⚔️ attacks with {cards}.', cards=names(rush.attackers(view)))}"


def _ends_whatever_happens(view: View) -> bool:
    """A hit would put off a standstill, but no other ending."""
    return view._replace(stirred=view.turn).last_turn


def _can_play_the_last_cards(view: View) -> bool:
    if view.deck_size or sum(view.hand_sizes) > len(view.hand):
        return False
    loose = {*view.hand, *(unit.card for unit in view.attackers if unit.can_merge)}
    pairs = sum(TWINS.get(card) in loose for card in loose) // 2
    return len(view.attackers) + len(view.hand) - pairs <= BOARD_SIZE
