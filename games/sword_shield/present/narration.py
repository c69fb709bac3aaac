"""What happened and why, in words. A turn is told as one, however many moves it took."""

from functools import lru_cache
from itertools import groupby

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import listed
from games.sword_shield.present.effects import WINNING, Effects, effects
from games.sword_shield.present.names import SKILL_EFFECTS, beast, sequence, short_name, skill_name
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import Board, cell_name
from games.sword_shield.rules.characters import skilled_clash
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import MadeMove, State, View
from games.sword_shield.rules.moves import PASS, Attack, GridAction, Move, Trade

Turn = list[MadeMove]

FEWEST_TURNS_TOLD = 2
MOST_TURNS_IN_FULL = 3
MOST_NAMED = 3


def recent_turns(view: View) -> list[Turn]:
    """Back to the viewer's last decision, or for a spectator to anyone's, oldest first."""
    turns = [list(moves) for _, moves in groupby(view.state.log, key=lambda event: event.turn)]
    recent: list[Turn] = []
    decided = False
    while turns and not (decided and len(recent) >= FEWEST_TURNS_TOLD):
        turn = turns.pop()
        recent.insert(0, turn)
        position = turn[0].before
        decided = decided or (view.seat in (None, position.mover) and _offered_a_choice(position))
    return recent


@lru_cache(maxsize=1024)
def _offered_a_choice(position: Claiming | Battle) -> bool:
    return len(position.moves()) > 1


def events(state: State, turns: list[Turn]) -> tuple[str, ...]:
    on_the_grid, fought = _by_phase(turns)
    earlier, latest = on_the_grid[:-MOST_TURNS_IN_FULL], on_the_grid[-MOST_TURNS_IN_FULL:]
    lines = _in_brief([event for turn in earlier for event in turn])
    lines += [_grid_turn(turn) for turn in latest]
    if on_the_grid and state.claiming.over:
        lines.append(_closing(state))
    return (*lines, *_fighting(fought))


def news(state: State, turns: list[Turn]) -> tuple[str, ...]:
    """The last trade and what followed it, or else whom each side has lately destroyed."""
    on_the_grid, fought = _by_phase(turns)
    attacks = _attacks(fought)
    if state.battle and state.battle.passes == 2:
        return (*_destroyed(attacks), _("Neither side could destroy any more."))
    if attacks:
        return (_attack(*attacks[0]),) if len(attacks) == 1 else tuple(_destroyed(attacks))
    if not on_the_grid:
        return tuple(_fighting(fought))
    last = on_the_grid[-1][-1]
    if state.claiming.over:
        return (_why_closed(state),) if last.move == PASS else (_briefly(last), _why_closed(state))
    return tuple(_briefly(turn[-1]) for turn in on_the_grid[-2 if last.move == PASS else -1 :])


def tell_forced(view: View, seat: Seat, move: Move) -> str:
    """The events give the reason for every pass, and name every fallen character."""
    if isinstance(move, Trade):
        return _(
            "{player} had only one move: {card} to {cell}.",
            player=who(seat),
            card=short_name(move.card),
            cell=cell_name(move.cell),
        )
    if isinstance(move, Attack):
        return _("{player} had only one attack to make.", player=who(seat))
    return ""


def changed_domains(changes: Effects, board: Board | None = None) -> str:
    """Given the board that results, it spells out each sequence that was won."""
    told = []
    for effect, domains in changes.items():
        counted = effect.counted(len(domains))
        if board and effect in WINNING:
            counted += f" ({', '.join(sequence(board, domain) for domain in domains)})"
        told.append(counted)
    return _("Domains: {changes}.", changes=", ".join(told))


def _by_phase(turns: list[Turn]) -> tuple[list[Turn], list[MadeMove]]:
    on_the_grid = [turn for turn in turns if isinstance(turn[0].before, Claiming)]
    return on_the_grid, [event for turn in turns[len(on_the_grid) :] for event in turn]


def _in_brief(earlier: list[MadeMove]) -> list[str]:
    trades = [(event.before.mover, event.move) for event in earlier if isinstance(event.move, Trade)]
    return [
        _("Earlier, {player} played at {cells}.", player=who(seat), cells=listed(dict.fromkeys(cells)))
        for seat in (0, 1)
        if (cells := [cell_name(trade.cell) for mover, trade in trades if mover == seat])
    ]


def _briefly(event: MadeMove) -> str:
    before, move, player = event.before, event.move, who(event.before.mover)
    if not isinstance(move, Trade):
        return _("{player} had to pass.", player=player)
    assert isinstance(before, Claiming)
    cell, changes = cell_name(move.cell), effects(before, move)
    if move.action is GridAction.STRIKE:
        return f"{_('{player} struck {cell}.', player=player, cell=cell)} {changed_domains(changes)}"
    taken = short_name(before.board.cells[move.cell])
    if move.action is GridAction.SWAP:
        return _("{player} swapped for {card} at {cell}.", player=player, card=taken, cell=cell)
    exchanged = _("{player} exchanged for {card} at {cell}.", player=player, card=taken, cell=cell)
    return f"{exchanged} {_spoiled(changes)}" if changes else exchanged


def _grid_turn(turn: Turn) -> str:
    before, move, player = turn[-1].before, turn[-1].move, who(turn[-1].before.mover)
    assert isinstance(before, Claiming)
    trades = [event.move for event in turn if isinstance(event.move, Trade)]
    exchanged = [cell_name(trade.cell) for trade in trades if trade.action is GridAction.EXCHANGE]
    told = []
    if (many := len(exchanged)) > MOST_NAMED:
        told.append(
            ngettext("{player} made {n} exchange.", "{player} made {n} exchanges.", many, player=player)
        )
    elif exchanged:
        told.append(_("{player} exchanged at {cells}.", player=player, cells=listed(exchanged)))
    if isinstance(move, Trade):
        told += _last_trade(before, move)
    else:
        told.append(_("{player} passed, with no strike or swap to make.", player=player))
    return " ".join(told)


def _last_trade(before: Claiming, trade: Trade) -> list[str]:
    changes = effects(before, trade)
    if trade.action is GridAction.EXCHANGE:
        return [_spoiled(changes)] if changes else []
    blanks = {
        "player": who(before.mover),
        "given": short_name(trade.card),
        "taken": short_name(before.board.cells[trade.cell]),
        "cell": cell_name(trade.cell),
    }
    if trade.action is GridAction.SWAP:
        return [_("{player} swapped {given} for {taken} at {cell}.", **blanks)]
    return [
        _("{player} struck {taken} at {cell} with {given}.", **blanks),
        changed_domains(changes, before.after(trade).board),
    ]


def _spoiled(changes: Effects) -> str:
    lost = sum(map(len, changes.values()))
    return ngettext("That lost {n} domain and the turn.", "That lost {n} domains and the turn.", lost)


def _why_closed(state: State) -> str:
    if None not in state.claiming.board.orbs:
        return _("The grid closed: no domain was free.")
    if state.claiming.passes == 2:
        return _("The grid closed: both players passed.")
    return _("The grid closed: the turns ran out.")


def _closing(state: State) -> str:
    if not state.battle:
        return _why_closed(state)
    gold, blue = state.battle.domains
    if not gold or not blue:
        battle = _("A side without a domain had nobody to fight with.")
    elif gold == blue:
        battle = _("Each domain became a character. {player} began, being gold.", player=who(0))
    else:
        battle = _(
            "Each domain became a character. {player} began, having more.", player=who(int(blue > gold))
        )
    return f"{_why_closed(state)} {battle}"


def _attacks(fought: list[MadeMove]) -> list[tuple[Battle, Attack]]:
    return [
        (event.before, event.move)
        for event in fought
        if isinstance(event.before, Battle) and isinstance(event.move, Attack)
    ]


def _fighting(fought: list[MadeMove]) -> list[str]:
    """The last attacks in full, any before them in brief, and who has stopped attacking."""
    attacks = _attacks(fought)
    lines = _destroyed(attacks[:-MOST_TURNS_IN_FULL])
    for before, attack in attacks[-MOST_TURNS_IN_FULL:]:
        skill = attack.spender and attack.spender.skill
        lines.append(f"{_attack(before, attack)} {_(SKILL_EFFECTS[skill]) if skill else ''}".rstrip())
    # Armies only ever weaken, so a side that has passed once will never attack again.
    if passed := dict.fromkeys(event.before.mover for event in fought if event.move == PASS):
        lines.append(
            _("{players} passed, with no attack left that destroys.", players=listed(map(who, passed)))
        )
    return lines


def _destroyed(attacks: list[tuple[Battle, Attack]]) -> list[str]:
    """A line for each side, with the one that attacked last at the end."""
    lines = []
    for seat in dict.fromkeys(before.mover for before, _attack in reversed(attacks)):
        own = [attack for before, attack in attacks if before.mover == seat]
        fallen = [beast(attack.target) for attack in own]
        if len(own) == 1 and (spender := own[0].spender):
            blanks = {"player": who(seat), "enemy": fallen[0], "skill": skill_name(spender)}
            lines.append(_("{player} destroyed {enemy} with {skill}.", **blanks))
        elif len(fallen) > MOST_NAMED:
            many = len(fallen)
            lines.append(
                ngettext(
                    "{player} destroyed {n} enemy.", "{player} destroyed {n} enemies.", many, player=who(seat)
                )
            )
        else:
            lines.append(_("{player} destroyed {enemies}.", player=who(seat), enemies=listed(fallen)))
    return lines[::-1]


def _attack(before: Battle, attack: Attack) -> str:
    target, spender = attack
    attacker = spender or before.champion
    force, defence = skilled_clash(spender, target) if spender else (attacker.attack, target.defence)
    blanks = {"player": who(before.mover), "enemy": beast(target), "attacker": beast(attacker)}
    if spender:
        told = _("{player} destroyed {enemy} with {attacker}'s skill.", **blanks)
    else:
        told = _("{player} destroyed {enemy} with {attacker}.", **blanks)
    return f"{told} {_('⚔️{attack} beat 🛡️{defence}.', attack=force, defence=defence)}"
