"""Random play, for the tests that every game must pass."""

import importlib
from itertools import permutations

from hypothesis import strategies as st

from bot.designers.check import option_values
from bot.designers.fitting import check_messages
from games.core.chance import FastChance
from games.core.game import MOST_MOVES
from games.core.playthrough import Playthrough
from games.registry import GAMES


def inspector(box):
    """The game's `tests/games/<game>/inspector.py`, which knows the inside of its State.

    It is an `Inspector` for `bot.designers.check`, and also has:

    HIDES_CARDS: whether there is anything to mix up.
    kind_of(move), if wanted: tells apart moves whose codes begin with the same word, for the recordings.
    """
    return importlib.import_module(f"tests.{box.package}.inspector")


EVERY_OPTION = [
    (box, name, value)
    for box in GAMES.values()
    for name, values in option_values(box).items()
    for value in values
]


@st.composite
def deals(draw, box, **fixed):
    typed = {name: draw(st.sampled_from(values)) for name, values in option_values(box).items()} | fixed
    options = box.options().changed(typed)
    seed = draw(st.binary(min_size=32, max_size=32))
    return options, Playthrough.deal(box, options, draw(st.sampled_from(box.players)), seed)


def random_play(playthrough):
    """Every position from this one to the end."""
    chance = FastChance(playthrough.seed.hex())
    positions = [playthrough]
    while playthrough.to_move:
        assert len(positions) < MOST_MOVES, "the game does not end"
        seat = chance.pick(playthrough.to_move)
        playthrough = playthrough.play(seat, chance.pick(list(playthrough.legal(seat))))
        positions.append(playthrough)
    return positions


def check_largest(box, state):
    check_messages(Playthrough(box, 2, bytes(32), state), box.options())


def some(positions, how_many):
    """The start, the end, where seats choose at once, and a spread of the rest."""
    at_once = [position for position in positions if len(position.to_move) > 1]
    return [*positions[:: max(1, len(positions) // how_many)], *at_once, *positions[-2:]]


def pairs_of_moves(position, most=4):
    """The view that a coach gets, and two of its moves, each way round."""
    for seat in position.to_move:
        moves = FastChance(len(position.moves)).shuffled(position.legal(seat).values())[:most]
        yield from ((position.fair_view(seat), *pair) for pair in permutations(moves, 2))


def reasons_given(box, games=6, **typed):
    """From random play: each position, seat, better move and other move, with a reason that the coach has."""
    for number in range(games):
        players, options = box.players[number % len(box.players)], box.options().changed(typed)
        for position in some(random_play(Playthrough.deal(box, options, players, bytes([number]) * 32)), 25):
            for seat in position.to_move[:1]:
                moves = FastChance(number).shuffled(position.legal(seat).values())[:5]
                for better, other in permutations(moves, 2):
                    for reason in box.coach.reasons(position.fair_view(seat), better, other):
                        yield position, seat, better, other, reason
