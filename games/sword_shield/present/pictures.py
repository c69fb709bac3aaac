"""The grid and the armies, as pictures."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from games.core import picture
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Colour, Grid, Holding, Label, Mark, Picture, Row, Size, Symbol, Token
from games.core.scene import tone_of
from games.core.words import signed
from games.sword_shield.present.effects import Effect, effects, swing
from games.sword_shield.present.names import SKILL_CAPTIONS, SKILL_NAMES, beast, skill_name
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import CELLS, SIDE, TOP_LEFTS, Domain
from games.sword_shield.rules.cards import Card, is_sword, value
from games.sword_shield.rules.characters import Character
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import MadeMove, View
from games.sword_shield.rules.moves import Attack, GridAction, Move, Trade

SWORD = Symbol.SWORD, Colour.RED
SHIELD = Symbol.SHIELD, Colour.GREEN


@cache
def face(card: Card, mark: Mark = Mark.NONE) -> picture.Card:
    return picture.Card(str(value(card)), *(SWORD if is_sword(card) else SHIELD), mark)


def grid_picture(
    claiming: Claiming, last_turn: Sequence[MadeMove], aimed: Sequence[Move], reader: Seat | None = None
) -> Picture:
    """`aimed` are the moves on offer. Each marks its cell with its gain, and lights the domains it gains."""
    faces = [face(card) for card in claiming.board.cells]
    for event in last_turn:
        if isinstance(event.move, Trade):
            faces[event.move.cell] = face(claiming.board.cells[event.move.cell], Mark.LAST)
    trades = [move for move in aimed if isinstance(move, Trade)]
    lit: set[Domain] = set()
    for trade in trades:
        changes = effects(claiming, trade)
        gain = swing(changes)
        note = signed(gain) if changes else ""
        faces[trade.cell] = replace(faces[trade.cell], mark=Mark.TARGET, note=note, tone=tone_of(gain))
        lit.update(*(domains for effect, domains in changes.items() if effect is not Effect.LOSE))
    rows = tuple(tuple(faces[start : start + SIDE]) for start in CELLS[::SIDE])
    earlier = last_turn[0].before if last_turn else claiming
    assert isinstance(earlier, Claiming)
    picked = trades[0].card if trades and trades[0].action is not GridAction.STRIKE else None
    holdings = tuple(_holding(claiming, seat, picked, reader) for seat in (0, 1))
    return (Grid(rows, _orbs(earlier, claiming), tuple(map(_point, sorted(lit))), holdings),)


def compared_picture(view: View, better: Move, other: Move) -> Picture:
    """Rings what each move takes or destroys, and the card or skill that it spends."""
    claiming, battle = view.state.claiming, view.state.battle
    marked = (other, Mark.TARGET), (better, Mark.LAST)
    if battle:
        fighters = {each: mark for move, mark in marked if isinstance(move, Attack) for each in move}
        return armies_picture(battle, (), fighters, view.seat)
    (grid,) = grid_picture(claiming, (), (better,), view.seat)
    assert isinstance(grid, Grid)
    rows, holdings = [list(row) for row in grid.cells], list(grid.holdings)
    trades = [(move, mark) for move, mark in marked if isinstance(move, Trade)]
    for trade, mark in trades:
        row, column = divmod(trade.cell, SIDE)
        rows[row][column] = replace(rows[row][column], mark=mark)
    spent = {trade.card: mark for trade, mark in trades}
    hand = tuple(face(card, spent.pop(card, Mark.NONE)) for card in claiming.hands[claiming.mover])
    holdings[claiming.mover] = replace(holdings[claiming.mover], cards=hand)
    return (replace(grid, cells=tuple(map(tuple, rows)), holdings=tuple(holdings)),)


def corner_of(whole: Picture, side: int) -> Picture:
    """For a lesson. It leaves out the gains, which would give the answer away."""
    (grid,) = whole
    assert isinstance(grid, Grid)
    cells = tuple(tuple(replace(card, note="") for card in row[:side]) for row in grid.cells[:side])
    # Beside such large cards, a dot that is not lit is easily missed.
    free = set(product(range(side - 1), range(side - 1))) - {(orb.column, orb.row) for orb in grid.orbs}
    return (replace(grid, cells=cells, lit=tuple(sorted(free))),)


def _point(domain: Domain) -> tuple[int, int]:
    row, column = divmod(TOP_LEFTS[domain], SIDE)
    return column, row


def _orbs(earlier: Claiming, now: Claiming) -> tuple[picture.Orb, ...]:
    orbs = []
    for domain, (old, new) in enumerate(zip(earlier.board.orbs, now.board.orbs, strict=True)):
        if shown := new or old:
            mark = Mark.NONE if new == old else Mark.LAST if new else Mark.FALLEN
            orbs.append(picture.Orb(*_point(domain), shown.seat, shown.clockwise, mark))
    return tuple(orbs)


def _holding(claiming: Claiming, seat: Seat, picked: Card | None, reader: Seat | None) -> Holding:
    active = seat == claiming.mover and not claiming.over
    hand = () if claiming.over else claiming.hands[seat]
    chosen = hand.index(picked) if active and picked is not None else None
    cards = tuple(face(card, Mark.LAST if place == chosen else Mark.NONE) for place, card in enumerate(hand))
    domains = claiming.board.tally()[seat]
    score = Label(str(domains), note=ngettext("domain", "domains", domains))
    return Holding(seat, score, cards, seat == reader, active)


def battle_picture(
    battle: Battle, told: Sequence[MadeMove], aimed: Sequence[Move], reader: Seat | None = None
) -> Picture:
    marks: dict[Character | None, Mark] = {}
    for move in aimed:
        if isinstance(move, Attack):
            marks |= {move.target: Mark.TARGET, move.spender or battle.champion: Mark.LAST}
    return armies_picture(battle, told, marks, reader)


def armies_picture(
    battle: Battle, told: Sequence[MadeMove], marks: dict[Character | None, Mark], reader: Seat | None
) -> Picture:
    """The living, after them those whose fall is told in the events, and what the skills in sight do."""
    rows = []
    for seat, army in enumerate(battle.armies):
        tokens = [_token(fighter, marks.get(fighter, Mark.NONE)) for fighter in army]
        tokens += [
            _token(event.move.target._replace(skill=None), Mark.FALLEN)
            for event in told
            if isinstance(event.move, Attack) and event.before.mover != seat
        ]
        rows.append(
            Row(
                ngettext("From {n} domain", "From {n} domains", battle.domains[seat]),
                tuple(tokens) or (Label(_("Nobody stands")),),
                seat=seat,
                aside=ngettext("{n} survivor", "{n} survivors", len(army)),
                active=seat == battle.mover and not battle.over,
                you=seat == reader,
            )
        )
    in_sight = {fighter.skill for army in battle.armies for fighter in army}
    captions = tuple(
        Label(_(name), bright=True, note=_(SKILL_CAPTIONS[skill]))
        for skill, name in SKILL_NAMES.items()
        if skill in in_sight
    )
    if captions:
        rows.append(Row("", captions, Size.TINY, spread=True))
    return tuple(rows)


def _token(fighter: Character, mark: Mark) -> Token:
    stats = (*SWORD, str(fighter.attack)), (*SHIELD, str(fighter.defence))
    return Token(beast(fighter), stats, skill_name(fighter), mark)
