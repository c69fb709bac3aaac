"""Positions drawn inline. `w3` is a sword, `h3` a shield, and a domain is named by its top left cell."""

from games.core.chance import FastChance
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.present import present
from games.sword_shield.rules import SwordShield
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import TOP_LEFTS, cell_name, laid_out
from games.sword_shield.rules.characters import Character, Skill
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import State
from games.sword_shield.rules.rings import Claim

RULES = SwordShield()
DOMAINS = [cell_name(cell) for cell in TOP_LEFTS]
GOLD_CLOCKWISE, GOLD_ANTICLOCKWISE = Claim(0, True), Claim(0, False)
BLUE_CLOCKWISE, BLUE_ANTICLOCKWISE = Claim(1, True), Claim(1, False)


def cards(codes):
    return tuple("wh".index(code[0]) * 5 + int(code[1]) for code in codes.split())


def position(corner, gold="w1 h1", blue="w1 h1", orbs=None, options=None, **fields):
    """`corner` is the top left of the grid, with rows parted by slashes. The rest are shield 4s."""
    rows = [row.split() for row in corner.split("/")] + [[]] * 6
    cells = " ".join(" ".join((row + ["h4"] * 6)[:6]) for row in rows[:6])
    board = laid_out(cards(cells))._replace(orbs=tuple((orbs or {}).get(name) for name in DOMAINS))
    hands = tuple(sorted(cards(gold))), tuple(sorted(cards(blue)))
    claiming = Claiming(board, hands, turns_left=40)._replace(**fields)
    return State(SwordShieldOptions(**options or {}), 0, claiming)


def battle(gold, blue, mover=0):
    """Armies such as `7/2 4/4-Fury`, strongest first. Gold's live from A1 on, and blue's from A4 on."""

    def army(codes, first):
        for domain, code in enumerate(codes.split(), first):
            figures, _, skill = code.partition("-")
            yield Character(*map(int, figures.split("/")), Skill(skill) if skill else None, domain)

    armies = tuple(army(gold, 0)), tuple(army(blue, 15))
    held = {DOMAINS[fighter.domain]: Claim(seat, True) for seat in (0, 1) for fighter in armies[seat]}
    state = position("", orbs=held, turns_left=0)
    return state._replace(battle=Battle(armies, tuple(map(len, armies)), mover))


def legal(state):
    return {RULES.code(move): move for seat in RULES.to_move(state) for move in RULES.moves(state, seat)}


def play(state, *codes):
    for code in codes:
        state = RULES.play(state, *RULES.to_move(state), legal(state)[code], FastChance(0))
    return state


def orbs(state):
    return {name: orb for name, orb in zip(DOMAINS, state.claiming.board.orbs, strict=True) if orb}


def scene(state, seat=None, *picked):
    return present(RULES.view(state, seat), () if seat is None else RULES.moves(state, seat), picked)
