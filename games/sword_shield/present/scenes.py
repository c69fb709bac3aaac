from collections.abc import Sequence

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Picture
from games.core.scene import Choice, Path, Scene, Step, code_of, path_of, who
from games.core.words import labelled, listed
from games.sword_shield.present import advice, narration
from games.sword_shield.present.choices import ahead, choices, code, resumed
from games.sword_shield.present.diagram import diagram, legend
from games.sword_shield.present.names import SKILL_EFFECTS, by_player, profile, short_name, side_name
from games.sword_shield.present.pictures import battle_picture, corner_of, grid_picture
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import SIDE
from games.sword_shield.rules.game import State, View
from games.sword_shield.rules.moves import PASS, Move

# By one strike: a card touches up to four domains.
MOST_CLAIMS = 4


def present(view: View, moves: Sequence[Move], picked: Path) -> Scene:
    state = view.state
    turns = narration.recent_turns(view)
    last_turn = turns[-1] if turns else []
    offered = resumed(choices(state, moves), picked) if moves else ()
    aimed = _one_press_away(offered, moves, picked)
    armies: Picture = ()
    with_the_grid: Picture = ()
    if state.battle:
        armies = battle_picture(state.battle, [event for turn in turns for event in turn], aimed, view.seat)
        with_the_grid = (*grid_picture(state.claiming, (), (), view.seat), *armies)
    tip, turns_to_wait = "", 1
    expected: tuple[Step, ...] = ()
    if moves:
        tip = advice.tip(state, moves, aimed)
    elif view.seat is not None and not state.phase.over:
        tip, expected = advice.waiting_tip(state, view.seat), ahead(state, view.seat)
        turns_to_wait = int(_moves_again(state, view.seat))
    return Scene(
        headline=_headline(state),
        events=lambda: narration.events(state, turns),
        # In the middle of a move the news has been read, and the buttons need its room.
        news=narration.news(state, turns[-1:] if picked else turns, view.seat),
        standings=lambda: (_standing(state, 0), _standing(state, 1)),
        position=lambda: (*_position(state), *_reckoning(state)),
        picture=lambda: armies if state.battle else _grid(view, last_turn, aimed),
        details_picture=with_the_grid,
        alt=lambda: _alt(state, view.seat),
        warning=_warning(state),
        prompt=advice.prompt(state, moves, aimed, picked) if moves else "",
        tip=tip,
        choices=offered,
        ahead=expected,
        turns_to_wait=turns_to_wait,
    )


def _grid(view: View, last_turn: narration.Turn, aimed: Sequence[Move]) -> Picture:
    whole = grid_picture(view.state.claiming, last_turn, aimed, view.seat)
    return corner_of(whole, view.state.corner) if view.state.corner else whole


def _one_press_away(offered: Sequence[Choice], moves: Sequence[Move], picked: Path) -> list[Move]:
    by_code = {code(move): move for move in moves}
    return [
        by_code[code_of(choice)]
        for choice in offered
        if len(choice) == len(picked) + 1 and path_of(choice[:-1]) == picked
    ]


def _moves_again(state: State, seat: Seat) -> bool:
    if state.battle:
        return advice.can_attack(state.battle, seat)
    return state.options.battle or state.claiming.turns_left > 1


def _headline(state: State) -> str:
    if state.battle:
        return _("The battle is over") if state.battle.over else _("The battle")
    if state.claiming.over:
        return _("The final grid")
    turns = state.options.turns
    return _("Turn {turn} of {turns}", turn=turns - state.claiming.turns_left + 1, turns=turns)


def _standing(state: State, seat: int) -> str:
    if state.battle:
        return ngettext("{n} survivor", "{n} survivors", state.battle.survivors[seat])
    return ngettext("{n} domain", "{n} domains", state.claiming.board.tally()[seat])


def _position(state: State) -> tuple[str, ...]:
    grid = diagram(state.claiming.board, state.corner or SIDE), legend()
    if state.battle:
        return (*grid, *_armies(state.battle))
    if state.claiming.over:
        return grid
    hands = (
        _("{player} holds {cards}.", player=who(seat), cards=listed(map(short_name, hand)))
        for seat, hand in enumerate(state.claiming.hands)
    )
    return (*grid, *hands)


def _armies(battle: Battle) -> tuple[str, ...]:
    skills = {fighter.skill for army in battle.armies for fighter in army}
    return (
        _("**Characters**, as attack/defence"),
        *(
            labelled(who(seat), " · ".join(map(profile, army)) or _("none"))
            for seat, army in enumerate(battle.armies)
        ),
        *(f"✨ {_(effect)}" for skill, effect in SKILL_EFFECTS.items() if skill in skills),
    )


def _reckoning(state: State) -> tuple[str, ...]:
    if not state.phase.over:
        return ()
    domains = labelled(f"**{_('Domains')}**", by_player(state.claiming.board.tally()))
    if not state.battle:
        return (domains,)
    first, second = state.battle.survivors
    survivors = labelled(f"**{_('Survivors')}**", by_player(state.battle.survivors))
    return (survivors, domains) if first == second else (survivors,)


def _warning(state: State) -> str:
    """Only the nearest way in which the grid may close."""
    claiming = state.claiming
    free = claiming.board.orbs.count(None)
    if claiming.over:
        return ""
    if claiming.turns_left == 1:
        return _("This is the last turn on the grid.")
    if claiming.passes and PASS in claiming.endings():
        return _("Another pass closes the grid.")
    if claiming.turns_left == 2:
        return _("Each side has one turn left, at most.")
    if free <= MOST_CLAIMS:
        return ngettext(
            "{n} free domain until the grid closes.", "{n} free domains until the grid closes.", free
        )
    return ""


def _alt(state: State, reader: Seat | None) -> str:
    if state.battle:
        first, second = (
            labelled(side_name(seat, reader), listed(map(profile, army)) or _("none"))
            for seat, army in enumerate(state.battle.armies)
        )
        return _("Characters, as attack/defence. {first}. {second}.", first=first, second=second)
    first, second = (labelled(side_name(seat, reader), _standing(state, seat)) for seat in (0, 1))
    if state.corner:
        return _("A corner of the grid. {first}. {second}.", first=first, second=second)
    return _(
        "A 6 by 6 grid of swords and shields. {first}. {second}. Details gives every card.",
        first=first,
        second=second,
    )
