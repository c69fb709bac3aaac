from collections.abc import Sequence

from games.core import picture
from games.core.language import _, ngettext
from games.core.picture import Grid, Mark, Picture
from games.core.scene import Choice, Example, Path, Scene, code_of, path_of, who
from games.core.words import listed
from games.sword_shield.present import advice, narration
from games.sword_shield.present.choices import choices, code, resumed
from games.sword_shield.present.diagram import LEGEND, diagram
from games.sword_shield.present.names import SEAT_COLOURS, SKILL_EFFECTS, profile, short_name
from games.sword_shield.present.pictures import battle_picture, face, grid_picture
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.cards import SHIELDS, SWORDS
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
    return Scene(
        headline=_headline(state),
        events=lambda: narration.events(state, turns),
        news=narration.news(state, turns),
        standings=lambda: (_standing(state, 0), _standing(state, 1)),
        position=lambda: (*_position(state), *_reckoning(state)),
        picture=lambda: armies if state.battle else grid_picture(state.claiming, last_turn, aimed, view.seat),
        details_picture=with_the_grid,
        alt=lambda: _alt(state),
        warning=_warning(state),
        prompt=advice.prompt(state, moves, aimed, picked) if moves else "",
        tip=advice.tip(state, moves, aimed) if moves else "",
        choices=offered,
    )


def _one_press_away(offered: Sequence[Choice], moves: Sequence[Move], picked: Path) -> list[Move]:
    by_code = {code(move): move for move in moves}
    return [
        by_code[code_of(choice)]
        for choice in offered
        if len(choice) == len(picked) + 1 and path_of(choice[:-1]) == picked
    ]


def example() -> Example:
    rows = (
        (SWORDS[4], SHIELDS[3], SHIELDS[1], SWORDS[2], SHIELDS[4], SWORDS[1]),
        (SHIELDS[0], SWORDS[2], SHIELDS[4], SWORDS[3], SWORDS[0], SHIELDS[2]),
    )
    cells = tuple(
        tuple(face(card, Mark.LAST if (x, y) == (3, 0) else Mark.NONE) for x, card in enumerate(row))
        for y, row in enumerate(rows)
    )
    return Example(
        (Grid(cells, (picture.Orb(2, 0, 0, clockwise=True),)),),
        _(
            "⚔️2 has struck the ⚔️0 at D1. From C1 the four cards now run 1-2-3-4 clockwise, "
            "which claims the domain. It will fight with attack 5 and defence 5."
        ),
    )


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
    grid = diagram(state.claiming.board), _(LEGEND)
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
            f"{who(seat)}: {' · '.join(map(profile, army)) or _('none')}"
            for seat, army in enumerate(battle.armies)
        ),
        *(f"✨ {_(effect)}" for skill, effect in SKILL_EFFECTS.items() if skill in skills),
    )


def _reckoning(state: State) -> tuple[str, ...]:
    if not state.phase.over:
        return ()
    gold, blue = state.claiming.board.tally()
    domains = _("**Domains:** {gold} to {blue}.", gold=gold, blue=blue)
    if not state.battle:
        return (domains,)
    gold, blue = state.battle.survivors
    survivors = _("**Survivors:** {gold} to {blue}.", gold=gold, blue=blue)
    return (f"{survivors} {domains}" if gold == blue else survivors,)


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


def _alt(state: State) -> str:
    if state.battle:
        return " ".join(
            _(
                "{side}'s characters, as attack/defence: {characters}.",
                side=_(colour),
                characters=listed(map(profile, army)) or _("none"),
            )
            for colour, army in zip(SEAT_COLOURS, state.battle.armies, strict=True)
        )
    gold, blue = state.claiming.board.tally()
    return _(
        "A 6 by 6 grid of swords and shields. Domains: gold {gold}, blue {blue}. Details gives every card.",
        gold=gold,
        blue=blue,
    )
