"""The lesson: a domain, its direction, the 0, capturing, swapping, exchanging and its use, and the battle."""

from games.core.language import N_
from games.core.lesson import LEARNER, RIVAL, Exercise
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.rules.battle import muster
from games.sword_shield.rules.board import CELLS, SIDE, TOP_LEFTS, cell_name, laid_out
from games.sword_shield.rules.cards import CARDS, SHIELDS, SWORDS, card_code
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.game import State
from games.sword_shield.rules.rings import judged

BY_CODE = {card_code(card): card for card in CARDS}


def _position(corner: str, hand: str, **owners: int) -> State:
    """A domain is named by its top left cell. Out of sight, 0s and 4s alternate, so nothing runs in order."""
    cells = [SHIELDS[4] if sum(divmod(cell, SIDE)) % 2 else SWORDS[0] for cell in CELLS]
    rows = corner.split("/")
    for row, codes in enumerate(rows):
        cells[row * SIDE : row * SIDE + len(rows)] = [BY_CODE[code] for code in codes.split()]
    board, options = laid_out(cells), SwordShieldOptions()
    rings = zip(map(cell_name, TOP_LEFTS), board.rings, strict=True)
    orbs = tuple(judged(None, ring, owners[name]) if name in owners else None for name, ring in rings)
    first, second = (BY_CODE[code] for code in hand.split())
    hands = (first, second), (SWORDS[2], SHIELDS[3])
    return State(options, 0, Claiming(board._replace(orbs=orbs), hands, options.turns), corner=len(rows))


def _in_battle(state: State) -> State:
    claiming = state.claiming._replace(turns_left=0)
    return state._replace(claiming=claiming, battle=muster(claiming.board, state.options.skills))


ARMIES = _position(
    "sh1 sh2 sh3/sw0 sh0 sw4/sw1 sw2 sh3", "sw3 sh1", A1=LEARNER, B1=LEARNER, A2=RIVAL, B2=RIVAL
)

LESSON = (
    Exercise(
        _position("sw1 sh2 sw0/sw0 sw1 sw4/sw3 sh0 sh3", "sw3 sh1"),
        N_("Compete for the dots, called domains. To claim one, put the four cards around it in order."),
        N_("Put your ⚔️3 where it makes 1-2-3-4 around a dot."),
        ("strike-sw3.C1",),
        N_("That was a strike: you replace a lower card of the same type, take it, and end your turn."),
        offered=("strike-sw3.A1", "strike-sw3.C1", "strike-sw3.A2"),
    ),
    Exercise(
        _position("sh3 sh1 sh0/sh4 sw3 sh1/sw0 sw4 sw2", "sw1 sh4"),
        N_("The numbers may rise either way around a dot, starting at any corner. Equal numbers are fine."),
        N_("Make them rise anticlockwise ↺."),
        ("strike-sh4.C2",),
        N_("From C1, 0-1-3-4 rises anticlockwise. A domain's arrow shows its direction."),
        offered=("strike-sh4.A1", "strike-sh4.B1", "strike-sh4.C2"),
    ),
    Exercise(
        _position("sw4 sh3 sh0/sh0 sw4 sh2/sw3 sh2 sw3", "sw0 sh1"),
        N_("A 0 in your hand is special: it beats every other number."),
        N_("Claim two domains with one strike."),
        ("strike-sw0.B2",),
        N_("A strike claims every free dot that it touches and leaves in order."),
        offered=("strike-sw0.A1", "strike-sw0.B2", "strike-sw0.A3"),
    ),
    Exercise(
        _position("sw3 sw3 sh2/sw2 sw0 sh3/sh0 sh4 sh1", "sw4 sh1", A1=RIVAL),
        N_("Strike a domain out of order, and it breaks and is free. Reverse its direction to capture it."),
        N_("Your rival's 0-2-3-3 rises clockwise ↻. Capture it."),
        ("strike-sw4.A2",),
        N_("It now rises anticlockwise, so it is yours. Still clockwise, it would have stayed theirs."),
        offered=("strike-sw4.A1", "strike-sw4.A2", "strike-sw4.B2"),
    ),
    Exercise(
        _position("sh1 sh2 sh4/sw0 sw3 sh2/sh4 sh1 sh0", "sw3 sh1", A1=RIVAL),
        N_("Instead of striking, you may swap: beat a card of the other type that is in nobody's domain."),
        N_("Swap for the card that beats the most."),
        ("swap-sw3.C3",),
        N_("A strike must win or break a domain. A swap never does, yet it also ends your turn."),
        offered=("swap-sw3.C2", "swap-sw3.B3", "swap-sw3.C3"),
    ),
    Exercise(
        _position("sw4 sh0 sh2/sh3 sw1 sh4/sw0 sw4 sh0", "sw2 sh1", A1=LEARNER),
        N_("Before striking, you may exchange a card for one in your domain, unless a rival's shares it."),
        N_("Exchange your ⚔️2, and keep your domain in order."),
        ("exchange-sw2.A2",),
        N_("You took 🛡️3, and it is still your turn. Spoiling the order would cost the domain and the turn."),
        offered=("exchange-sw2.A1", "exchange-sw2.B1", "exchange-sw2.A2"),
    ),
    Exercise(
        _position("sw2 sh2 sw0/sh3 sh4 sw2/sh0 sh1 sh2", "sw1 sh1", A1=LEARNER, B2=RIVAL),
        N_("An exchange claims nothing. Use it to fetch the card that a strike needs."),
        N_("Fetch a card that can then strike B3 and capture your rival's domain."),
        ("exchange-sh1.A2",),
        N_("Now 🛡️3 on B3 captures with 2-2-3-4, in this same turn. Your domain turned, but is still yours."),
        offered=("exchange-sh1.A1", "exchange-sh1.B1", "exchange-sh1.A2"),
    ),
    Exercise(
        _in_battle(ARMIES),
        N_("In the end each domain fights, with its ⚔️ added up and its 🛡️ added up. More survivors wins."),
        N_("Your ⚔️4 destroys any lower 🛡️. Destroy the enemy that threatens you."),
        ("destroy-B2",),
        N_("Destroy the highest attack first. The ⚔️3 could not hurt you, and fell on your next turn."),
        replies=1,
    ),
)
