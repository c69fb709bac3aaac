from itertools import chain

from games.sword_shield.rules.moves import Attack

HIDES_CARDS = False


def cards(state):
    return sorted(chain(state.claiming.board.cells, *state.claiming.hands))


def swap_hidden(state, seat, chance):
    return state


def kind_of(move):
    return move.spender.skill if isinstance(move, Attack) and move.spender else ""
