"""What a player is asked, warned of and taught."""

from collections.abc import Sequence

from games.cards_and_dices.present import rush
from games.cards_and_dices.present.forecast import forecast
from games.cards_and_dices.present.narration import hits_on, latest_deeds, name, names, strikes_in
from games.cards_and_dices.present.stage import TurnStage, coming_turn, ends_whatever_happens
from games.cards_and_dices.rules.combat import ODDS
from games.cards_and_dices.rules.moves import Move, PlaceCard, merges
from games.cards_and_dices.rules.state import FIRST_TURN, View
from games.cards_and_dices.rules.units import BOARD_SIZE, TWINS, Unit
from games.core.cards import ACE
from games.core.language import _
from games.core.scene import who
from games.core.words import percent


def prompt(
    view: View, moves: Sequence[Move], attacker: Unit | None, stage: TurnStage = TurnStage.TURN
) -> str:
    if view.opening:
        return _("Place your first card.")
    if attacker:
        return f"{_('Choose a target for {card}.', card=name(attacker))}\n{_what_hits(attacker)}"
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
    if view.last_turn and not ends_whatever_happens(view):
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


def tip(view: View, moves: Sequence[Move], attacker: Unit | None = None) -> str:
    """A seat that waits reads the tip for its coming turn."""
    if view.seat is None or view.ending:
        return ""
    turn = view if moves else coming_turn(view)
    if turn is None or view.opening:
        return _("Win on points, or by destroying every card on the other board.")
    if any(strike.taken for strike in strikes_in(latest_deeds(view))):
        return _("A J, Q or K struck back, which scores too.")
    if len(view.attackers) < 3 and any(isinstance(move, PlaceCard) for move in moves):
        return _("Your board holds four. Fill it before you attack.")
    if turn.turn == FIRST_TURN:
        return _("The bar under a card is its health.")
    # These take turns from the first attack on, so that a first game meets them all.
    tips = [
        _("≈ is what attacking a card scores, on average."),
        _("⚔️ attacks with all your cards, two dice each."),
        _what_hits(attacker or turn.attackers[0]),
        _("Each health that you remove is a point."),
        _("If its target falls, ⚔️ moves on, but not to J, Q, K."),
    ]
    if any(unit.is_court for unit in turn.targets):
        tips.append(_("A J, Q or K is risky: it can strike back."))
    if merges(view.hand, turn.attackers):
        tips.append(_("Merge joins a pair: more health, same attack."))
    if any(card.rank == ACE for card in view.hand):
        tips.append(_("A 1 can be an Ace: 100 health and attack."))
    return tips[(turn.turn - FIRST_TURN - 1) // 2 % len(tips)]


def _what_hits(unit: Unit) -> str:
    odds = percent(ODDS[unit.attack])
    return _("{card} hits on {dice}: {odds}.", card=name(unit), dice=hits_on(unit), odds=odds)


def _rush_prompt(view: View) -> str:
    if ends_whatever_happens(view):
        question = _("Attack which card? ⚔️ ends the game.")
    else:
        question = _("Attack which card? ⚔️ ends your turn.")
    return f"{question}\n{_('⚔️ attacks with {cards}.', cards=names(rush.attackers(view)))}"


def _can_play_the_last_cards(view: View) -> bool:
    if view.deck_size or sum(view.hand_sizes) > len(view.hand):
        return False
    loose = {*view.hand, *(unit.card for unit in view.attackers if unit.can_merge)}
    pairs = sum(TWINS.get(card) in loose for card in loose) // 2
    return len(view.attackers) + len(view.hand) - pairs <= BOARD_SIZE
