"""The buttons. The best strikes and attacks take one press, and the rest come a few at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from games.core.game import Seat
from games.core.language import _, cached_by_language, ngettext
from games.core.scene import Choice, Path, Step, Tone, code_of
from games.core.words import labelled, signed
from games.sword_shield.present.effects import Effects, effects, swing
from games.sword_shield.present.names import (
    SKILL_EFFECTS,
    beast,
    card_emoji,
    full_name,
    profile,
    short_name,
    skill_name,
)
from games.sword_shield.present.narration import changed_domains
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import cell_name
from games.sword_shield.rules.cards import Card, card_code, value
from games.sword_shield.rules.characters import Character, skilled_clash
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import State
from games.sword_shield.rules.moves import PASS, Attack, GridAction, Move, Trade, path

# Short, because a button's id holds every key on the way to it.
MORE, MORE_SKILLS, SKILL = "m", "ms", "skill"
# How many buttons are offered at once, so that they keep to two rows.
AT_FIRST, ON_A_PAGE, SKILLS = 3, 5, 3


def choices(state: State, moves: Sequence[Move]) -> tuple[Choice, ...]:
    return _choices(state, tuple(moves))


# Every step of a move shows the same choices.
@cached_by_language(64)
def _choices(state: State, moves: tuple[Move, ...]) -> tuple[Choice, ...]:
    if state.battle:
        found = _battle(state.battle, [move for move in moves if isinstance(move, Attack)])
    elif state.corner:
        # A lesson offers a few trades, and none once it is answered.
        found = [(_placing(move),) for move in moves if isinstance(move, Trade) and not state.log]
    else:
        trades = [move for move in moves if isinstance(move, Trade)]
        strikes, swaps, exchanges = (
            [each for each in trades if each.action is action] for action in GridAction
        )
        found = _strikes(state.claiming, strikes)
        # Unless "More strikes" has begun a second row, the next button must.
        new_row = len(found) == AT_FIRST and len(found[-1]) == 1
        found += _card_changes(state.claiming, swaps, new_row)
        found += _card_changes(state.claiming, exchanges, new_row and not swaps)
    if PASS in moves:
        found.append((Step(PASS, _passing(state)),))
    return tuple(found)


def ahead(state: State, seat: Seat) -> tuple[Step, ...]:
    """The kinds of move on the grid. Which cells they will reach depends on the rival's move."""
    if state.claiming.over or state.claiming.turns_left == 1:
        return ()
    steps = Step(GridAction.STRIKE.value, _("Strike")), Step(GridAction.SWAP.value, _("Swap"))
    if not state.claiming.board.domains(seat):
        return steps
    return (*steps, Step(GridAction.EXCHANGE.value, _("Exchange")))


def resumed(offered: tuple[Choice, ...], picked: Path) -> tuple[Choice, ...]:
    """A button on an older message may name the first half of a move's code. That opens all its endings."""
    if len(picked) != 1 or any(choice[0].key == picked[0] for choice in offered):
        return offered
    (key,) = picked
    matching = [choice for choice in offered if code_of(choice).startswith(f"{key}.")]
    return tuple((replace(choice[0], key=key), choice[-1]) for choice in matching) or offered


@lru_cache(maxsize=4096)
def code(move: Move) -> str:
    return ".".join(path(move))


def _passing(state: State) -> str:
    if state.battle or not state.claiming.after(PASS).over:
        return _("Pass")
    return _("Pass and begin the battle") if state.options.battle else _("Pass and end the game")


def _paged(groups: list[list[Choice]], more: Step, size: int, first: int = 0) -> list[Choice]:
    """Each group is one button's choices. Two buttons with one key, such as a cell, go on different pages."""
    found: list[Choice] = []
    way: Choice = ()
    while groups:
        room = first if first and not way else size
        page: dict[str, list[Choice]] = {}
        later = []
        for group in groups:
            if len(page) < room and group[0][0].key not in page:
                page[group[0][0].key] = group
            else:
                later.append(group)
        found += [(*way, *choice) for group in page.values() for choice in group]
        groups, way = later, (*way, more)
    return found


def _strikes(claiming: Claiming, strikes: list[Trade]) -> list[Choice]:
    changes = {strike: effects(claiming, strike) for strike in strikes}
    ranked = sorted(strikes, key=lambda strike: (-swing(changes[strike]), -_worth(claiming, strike)))
    groups: list[list[Choice]] = [[(_strike(claiming, strike, changes[strike]),)] for strike in ranked]
    return _paged(groups, Step(MORE, _("More strikes"), navigates=True), ON_A_PAGE, AT_FIRST)


def _worth(claiming: Claiming, trade: Trade) -> int:
    """Of the card that is taken. A 0 beats every value, so it ranks above a 4."""
    return value(claiming.board.cells[trade.cell]) or 5


def _strike(claiming: Claiming, strike: Trade, changes: Effects) -> Step:
    cell, gain = cell_name(strike.cell), swing(changes)
    board = claiming.board.with_card(strike.card, strike.cell, claiming.mover, claiming=True)
    detail = _(
        "{card} on {cell} takes {taken}: {changes}.",
        card=short_name(strike.card),
        cell=cell,
        taken=short_name(claiming.board.cells[strike.cell]),
        changes=changed_domains(changes, claiming.mover, board),
    )
    tone = Tone.MAIN if gain > 0 else Tone.BAD if gain < 0 else Tone.PLAIN
    return replace(_placing(strike), tone=tone, detail=detail)


def _placing(trade: Trade) -> Step:
    cell = cell_name(trade.cell)
    label = _("{value} on {cell}", value=value(trade.card), cell=cell)
    return Step(cell, label, card_emoji(trade.card), code=code(trade))


def _card_changes(claiming: Claiming, trades: list[Trade], new_row: bool) -> list[Choice]:
    """All the swaps, or all the exchanges: the action, then the card if there is a choice, then the cell."""
    if not trades:
        return []
    action = trades[0].action
    if action is GridAction.SWAP:
        detail = _("Swap: take a card of the other type that yours beats. It claims nothing.")
        first = Step(action.value, _("Swap"), detail=detail, new_row=new_row)
    else:
        detail = _("Exchange: take a card from your own domains, and keep your turn.")
        first = Step(action.value, _("Exchange"), detail=detail, new_row=new_row)
    cards = dict.fromkeys(trade.card for trade in trades)
    found: list[Choice] = []
    for card in cards:
        way = (
            (first, Step(card_code(card), full_name(card), card_emoji(card))) if len(cards) > 1 else (first,)
        )
        found += [way + cell for cell in _cells(claiming, [trade for trade in trades if trade.card == card])]
    return found


def _cells(claiming: Claiming, trades: list[Trade]) -> list[Choice]:
    lost = {trade: -swing(effects(claiming, trade)) for trade in trades}
    ranked = sorted(trades, key=lambda trade: (lost[trade], -_worth(claiming, trade)))
    groups: list[list[Choice]] = [
        [(_cell(trade, claiming.board.cells[trade.cell], lost[trade]),)] for trade in ranked
    ]
    return _paged(groups, Step(MORE, _("More cells"), navigates=True), ON_A_PAGE)


@cached_by_language(8192)
def _cell(trade: Trade, lying: Card, lost: int) -> Step:
    cell, taken = cell_name(trade.cell), short_name(lying)
    label = _("{value} at {cell}", value=value(lying), cell=cell)
    if not lost:
        detail = _("{cell} takes {card}.", cell=cell, card=taken)
        return Step(cell, label, card_emoji(lying), detail=detail, code=code(trade))
    detail = ngettext(
        "{cell} takes {card}, but loses {n} domain and your turn.",
        "{cell} takes {card}, but loses {n} domains and your turn.",
        lost,
        cell=cell,
        card=taken,
    )
    return Step(cell, labelled(label, signed(-lost)), card_emoji(lying), Tone.BAD, detail, code=code(trade))


def _battle(battle: Battle, attacks: list[Attack]) -> list[Choice]:
    plain = _enemies(battle, [attack for attack in attacks if not attack.spender], AT_FIRST)
    skills = _paged(
        list(_spenders(battle, attacks)), Step(MORE_SKILLS, _("More skills"), navigates=True), SKILLS
    )
    if not plain:
        return skills
    use = Step(SKILL, _("Use a skill"), "✨", navigates=True)
    return plain + [(use, *choice) for choice in skills]


def _spenders(battle: Battle, attacks: list[Attack]) -> Iterator[list[Choice]]:
    """A skill that could only be wasted comes last."""
    by_spender: dict[Character, list[Attack]] = {}
    for attack in attacks:
        if attack.spender:
            by_spender.setdefault(attack.spender, []).append(attack)
    wasted = {own: all(_wastes(battle, attack) for attack in its) for own, its in by_spender.items()}
    for own in sorted(by_spender, key=wasted.__getitem__):
        assert own.skill
        label = _("{character}'s {skill}", character=beast(own), skill=skill_name(own))
        step = Step(path(by_spender[own][0])[0], label, detail=labelled(label, _(SKILL_EFFECTS[own.skill])))
        if wasted[own]:
            step = replace(step, label=_("{skill}: a waste", skill=label))
        yield [(step, *choice) for choice in _enemies(battle, by_spender[own])]


def _wastes(battle: Battle, attack: Attack) -> bool:
    return attack.spender is not None and battle.champion.attack > attack.target.defence


def _enemies(battle: Battle, attacks: list[Attack], first: int = 0) -> list[Choice]:
    ranked = sorted(attacks, key=lambda attack: _wastes(battle, attack))
    groups: list[list[Choice]] = [[(_enemy(battle, attack),)] for attack in ranked]
    return _paged(groups, Step(MORE, _("More enemies"), navigates=True), ON_A_PAGE, first)


def _enemy(battle: Battle, attack: Attack) -> Step:
    target, spender = attack
    force, defence = skilled_clash(spender, target) if spender else (battle.champion.attack, target.defence)
    detail = _("{enemy}: ⚔️{attack} beats 🛡️{defence}.", enemy=profile(target), attack=force, defence=defence)
    step = Step(path(attack)[-1], beast(target), "", Tone.MAIN, detail, code=code(attack))
    if not _wastes(battle, attack):
        return step
    return replace(
        step,
        label=_("{enemy}: a waste", enemy=beast(target)),
        tone=Tone.PLAIN,
        detail=f"{detail} {_('It would fall without the skill.')}",
    )
