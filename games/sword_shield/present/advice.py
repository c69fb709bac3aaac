"""What the player to move is asked, and a tip for each seat. `aimed` are the moves one press away."""

from collections.abc import Sequence

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import Path
from games.sword_shield.present.effects import effects, won
from games.sword_shield.present.names import SKILL_EFFECTS, beast, sequence, short_name
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import cell_name
from games.sword_shield.rules.cards import value
from games.sword_shield.rules.claiming import MOST_EXCHANGES, Claiming
from games.sword_shield.rules.game import State
from games.sword_shield.rules.moves import PASS, Attack, GridAction, Move, Trade

BATTLE_IS_NEAR = 6


def prompt(state: State, moves: Sequence[Move], aimed: Sequence[Move], picked: Path = ()) -> str:
    first = aimed[0] if aimed else None
    if state.battle:
        return _battle_question(state.battle, first)
    question = _grid_question(state.claiming, moves, aimed, picked)
    if not state.claiming.exchanges:
        return question
    left = MOST_EXCHANGES - state.claiming.exchanges
    allowance = ngettext("{n} exchange is left this turn.", "{n} exchanges are left this turn.", left)
    return f"{question}\n{allowance}"


def _grid_question(claiming: Claiming, moves: Sequence[Move], aimed: Sequence[Move], picked: Path) -> str:
    trades = [move for move in aimed if isinstance(move, Trade)]
    if trades and trades[0].action is GridAction.STRIKE:
        figures = _("A figure is the change in your lead, so a capture counts two.")
        return f"{_('Strike a cell to gain domains.')}\n{figures}"
    if trades and trades[0].action is GridAction.SWAP:
        return _("Swap {card} for which card? It ends your turn.", card=short_name(trades[0].card))
    if any(effects(claiming, trade) for trade in trades):
        return _(
            "Exchange {card} for which card? You keep your turn, unless you lose a domain.",
            card=short_name(trades[0].card),
        )
    if trades:
        return _("Exchange {card} for which card? You keep your turn.", card=short_name(trades[0].card))
    if picked == (GridAction.SWAP,):
        return _("Swap which card? It ends your turn, and claims nothing.")
    if picked:
        return _("Exchange which card? You take one from your own domains.")
    if PASS in moves:
        return _("You have no strike or swap.")
    return _("You have no strike. Change a card.")


def _battle_question(battle: Battle, first: Move | None) -> str:
    if not isinstance(first, Attack):
        return _("Whose skill will you spend?")
    if first.spender and first.spender.skill:
        question = _("Whom does {character} destroy?", character=beast(first.spender))
        return f"{question} {_(SKILL_EFFECTS[first.spender.skill])}"
    return _("Destroy whom? Your best attack is {attack}.", attack=battle.champion.attack)


def tip(state: State, moves: Sequence[Move], aimed: Sequence[Move]) -> str:
    if state.battle:
        return _battle_tip(state.battle, state.battle.mover)
    claiming, actions = state.claiming, _actions(aimed or moves)
    own_turn = _round(state)
    if own_turn == 0:
        return _first_tip(state, aimed)
    if actions == {GridAction.EXCHANGE}:
        return _("An exchange keeps your turn. Take a 0 or a 4: they beat the most cards.")
    if GridAction.STRIKE not in actions:
        return _("A swap claims nothing, so take a 0 if you can: it beats every other value.")
    if own_turn in (1, 2) and (worked := _why_it_claims(claiming, aimed)):
        return worked
    tips = _general_tips(state)
    if GridAction.EXCHANGE in _actions(moves) and any(value(card) in (1, 2) for card in claiming.playable):
        tips.append(_("Low cards beat little. Exchange one for a 0 or 4 first: you keep your turn."))
    return tips[own_turn % len(tips)]


def waiting_tip(state: State, seat: Seat) -> str:
    if state.battle:
        return _battle_tip(state.battle, seat)
    if state.claiming.turns_left == state.options.turns:
        return f"{_goal(state)} {_('Your cards are beside the grid.')}"
    if _round(state) <= 1:
        if seat == 0:
            return _("Your domains are marked with circles. The arrow shows which way their cards rise.")
        return _("Your domains have square markers. The arrow shows which way their cards rise.")
    tips = _general_tips(state)
    return tips[_round(state) % len(tips)]


def _round(state: State) -> int:
    return (state.options.turns - state.claiming.turns_left) // 2


def _general_tips(state: State) -> list[str]:
    if state.options.battle and state.claiming.turns_left <= BATTLE_IS_NEAR:
        return [_("The battle is near. A domain's swords will attack, and its shields defend.")]
    return [
        _("You strike a lower card of the same type, and take it. Your 0 beats any value."),
        _("Make a rival's domain run the other way to capture it. That shows as +2."),
        _("A domain breaks when its cards fall out of order, even your own."),
    ]


def _battle_tip(battle: Battle, seat: Seat) -> str:
    if not can_attack(battle, seat):
        return _("Your ⚔️ exceeds no enemy's 🛡️, so you pass. Your survivors still count.")
    if battle.survivors[seat] + 1 >= battle.domains[seat]:
        return _("Your ⚔️ must exceed an enemy's 🛡️. Keep more characters alive to win.")
    return _("Destroy the highest attack first: it is the one that destroys yours.")


def can_attack(battle: Battle, seat: Seat) -> bool:
    return PASS not in battle._replace(mover=seat).moves()


def _goal(state: State) -> str:
    if state.options.battle:
        return _("Claim domains, the dots, to fight for you at the end.")
    return _("Claim more domains, the dots, than your rival.")


def _first_tip(state: State, aimed: Sequence[Move]) -> str:
    """The goal, and how to read the grid."""
    goal = _goal(state)
    first = aimed[0] if aimed else None
    if not isinstance(first, Trade) or first.action is not GridAction.STRIKE:
        return goal
    return f"{goal} {_('A marked cell shows what striking it gains.')}"


def _why_it_claims(claiming: Claiming, aimed: Sequence[Move]) -> str:
    for move in aimed:
        if isinstance(move, Trade) and (domains := won(effects(claiming, move))):
            return _(
                "Win a dot by putting the cards around it in order. Striking {cell} makes {sequence}.",
                cell=cell_name(move.cell),
                sequence=sequence(claiming.after(move).board, domains[0]),
            )
    return ""


def _actions(moves: Sequence[Move]) -> set[GridAction]:
    return {move.action for move in moves if isinstance(move, Trade)}
