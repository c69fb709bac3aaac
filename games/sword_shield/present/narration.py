"""What happened and why, in words. A turn is told as one, however many moves it took."""

from functools import lru_cache
from itertools import groupby

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import labelled, listed, signed
from games.sword_shield.present.effects import WINNING, Effects, effects
from games.sword_shield.present.names import SKILL_EFFECTS, beast, by_player, sequence, short_name, skill_name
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


def news(state: State, turns: list[Turn], reader: Seat | None = None) -> tuple[str, ...]:
    """Every change of score in these turns, more briefly than in the events."""
    on_the_grid, fought = _by_phase(turns)
    earlier, latest = on_the_grid[:-MOST_TURNS_IN_FULL], on_the_grid[-MOST_TURNS_IN_FULL:]
    lines = [_net_change(earlier[0][0], latest[0][0])] if earlier else []
    # The reader has seen their own exchanges, one by one.
    told = [turn[-1:] if turn[0].before.mover == reader else turn for turn in latest]
    lines += [_briefly(turn, spelled_out=bool(state.corner)) for turn in told]
    if on_the_grid and state.claiming.over:
        mustered = _("Each domain became a character.") if state.battle else ""
        lines.append(f"{_why_closed(state)} {mustered}".rstrip())
    lines += _destroyed(_attacks(fought))
    if state.battle and state.battle.passes == 2:
        return (*lines, _("Neither side could destroy any more."))
    return (*lines, *_stopped(fought))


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


def changed_domains(changes: Effects, mover: Seat, board: Board | None = None) -> str:
    """Given the board that results, it spells out each sequence that was won."""
    told = []
    for effect, domains in changes.items():
        counted = effect.counted(len(domains), mover)
        if board and effect in WINNING:
            counted += f" ({', '.join(sequence(board, domain) for domain in domains)})"
        told.append(counted)
    return ", ".join(told)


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


def _net_change(first: MadeMove, following: MadeMove) -> str:
    assert isinstance(first.before, Claiming) and isinstance(following.before, Claiming)
    tallies = zip(first.before.board.tally(), following.before.board.tally(), strict=True)
    return labelled(_("Domains from earlier turns"), by_player(signed(new - old) for old, new in tallies))


def _briefly(turn: Turn, *, spelled_out: bool) -> str:
    *exchanges, (_number, before, move) = turn
    assert isinstance(before, Claiming)
    if not isinstance(move, Trade) or move.action is not GridAction.STRIKE:
        return " ".join([*_exchanges(exchanges), _without_a_strike(before, move)])
    if spelled_out:
        return _grid_turn(turn)
    changes = changed_domains(effects(before, move), before.mover)
    blanks = {"player": who(before.mover), "cell": cell_name(move.cell), "changes": changes}
    if exchanges:
        return _("{player} exchanged, then struck {cell}: {changes}.", **blanks)
    return _("{player} struck {cell}: {changes}.", **blanks)


def _without_a_strike(before: Claiming, move: Move) -> str:
    player = who(before.mover)
    if not isinstance(move, Trade):
        return _("{player} had to pass.", player=player)
    cell, taken = cell_name(move.cell), short_name(before.board.cells[move.cell])
    if move.action is GridAction.SWAP:
        return _("{player} swapped for {card} at {cell}.", player=player, card=taken, cell=cell)
    exchanged = _("{player} exchanged for {card} at {cell}.", player=player, card=taken, cell=cell)
    changes = effects(before, move)
    return f"{exchanged} {_spoiled(changes)}" if changes else exchanged


def _grid_turn(turn: Turn) -> str:
    before, move, player = turn[-1].before, turn[-1].move, who(turn[-1].before.mover)
    assert isinstance(before, Claiming)
    if isinstance(move, Trade):
        ending = _last_trade(before, move)
    else:
        ending = [_("{player} passed, with no strike or swap to make.", player=player)]
    return " ".join([*_exchanges(turn), *ending])


def _exchanges(turn: Turn) -> list[str]:
    trades = [event.move for event in turn if isinstance(event.move, Trade)]
    cells = [cell_name(trade.cell) for trade in trades if trade.action is GridAction.EXCHANGE]
    if not cells:
        return []
    player = who(turn[0].before.mover)
    if (many := len(cells)) > MOST_NAMED:
        return [ngettext("{player} made {n} exchange.", "{player} made {n} exchanges.", many, player=player)]
    return [_("{player} exchanged at {cells}.", player=player, cells=listed(cells))]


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
    told = changed_domains(changes, before.mover, before.after(trade).board)
    return [_("{player} struck {taken} at {cell} with {given}: {changes}.", changes=told, **blanks)]


def _spoiled(changes: Effects) -> str:
    lost = sum(map(len, changes.values()))
    return ngettext(
        "That cost them {n} domain and the turn.", "That cost them {n} domains and the turn.", lost
    )


def _why_closed(state: State) -> str:
    if None not in state.claiming.board.orbs:
        return _("The grid closed: no domain was free.")
    if state.claiming.passes == 2:
        return _("The grid closed: both players passed.")
    return _("The grid closed: the turns ran out.")


def _closing(state: State) -> str:
    if not state.battle:
        return _why_closed(state)
    first, second = state.battle.domains
    if not first or not second:
        return f"{_why_closed(state)} {_('A side without a domain had nobody to fight with.')}"
    if first == second:
        began = _("{player} began, as on the grid.", player=who(0))
    else:
        began = _("{player} began, having more.", player=who(int(second > first)))
    return f"{_why_closed(state)} {_('Each domain became a character.')} {began}"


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
    return [*lines, *_stopped(fought)]


def _stopped(fought: list[MadeMove]) -> list[str]:
    # Armies only ever weaken, so a side that has passed once will never attack again.
    passed = dict.fromkeys(event.before.mover for event in fought if event.move == PASS)
    return [_("{player} can destroy nobody, and passes.", player=who(seat)) for seat in passed]


def _destroyed(attacks: list[tuple[Battle, Attack]]) -> list[str]:
    """A line for each side, with the one that attacked last at the end."""
    lines = []
    for seat in dict.fromkeys(before.mover for before, _attack in reversed(attacks)):
        own = [(before, attack) for before, attack in attacks if before.mover == seat]
        fallen = [beast(attack.target) for _before, attack in own]
        if len(own) == 1:
            lines.append(_one_destroyed(*own[0]))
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


def _one_destroyed(before: Battle, attack: Attack) -> str:
    player, enemy = who(before.mover), beast(attack.target)
    if attack.spender:
        skill = skill_name(attack.spender)
        told = _("{player} destroyed {enemy} with {skill}.", player=player, enemy=enemy, skill=skill)
    else:
        told = _("{player} destroyed {enemies}.", player=player, enemies=enemy)
    return f"{told} {_clash(before, attack)}"


def _attack(before: Battle, attack: Attack) -> str:
    target, spender = attack
    attacker = spender or before.champion
    blanks = {"player": who(before.mover), "enemy": beast(target), "attacker": beast(attacker)}
    if spender:
        told = _("{player} destroyed {enemy} with {attacker}'s skill.", **blanks)
    else:
        told = _("{player} destroyed {enemy} with {attacker}.", **blanks)
    return f"{told} {_clash(before, attack)}"


def _clash(before: Battle, attack: Attack) -> str:
    target, spender = attack
    force, defence = skilled_clash(spender, target) if spender else (before.champion.attack, target.defence)
    return _("⚔️{attack} beat 🛡️{defence}.", attack=force, defence=defence)
