"""A game whose odds can be worked out by hand.

Each of two seats in turn rolls a die or takes a 1, and the higher number wins. `ties` says who wins equal
numbers: nobody, or the first seat. Then it wins 21 of the 36 rolls, which is 7 in 12.
"""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from games.core.game import Outcome, places_by
from games.core.options import GameOptions, Offer, Option
from games.core.strategy import Strategy
from tests import tally


class Options(GameOptions):
    ties: Annotated[
        Literal["draw", "first"],
        Option("Ties", "Who wins.", (Offer("draw", "Drawn", "Nobody"), Offer("first", "First", "Seat 1"))),
    ] = "draw"


class State(NamedTuple):
    ties: str
    numbers: tuple[int, ...] = ()


class HighRoll(tally.Tally):
    def deal(self, options, players, chance):
        return State(options.ties)

    def to_move(self, state):
        return (len(state.numbers),) if len(state.numbers) < 2 else ()

    def moves(self, state, seat):
        return ("roll", "take") if seat in self.to_move(state) else ()

    def play(self, state, seat, move, chance):
        return state._replace(numbers=(*state.numbers, chance.die() if move == "roll" else 1))

    def outcome(self, state):
        if self.to_move(state):
            return None
        first, second = state.numbers
        return Outcome(places_by((first + 0.5 * (state.ties == "first"), second)), state.numbers, "Higher.")


def roll(view, moves, chance):
    return "roll"


BOX = replace(
    tally.BOX,
    id="high-roll",
    name="High <Roll>",
    players=range(2, 3),
    options=Options,
    rules=HighRoll(),
    strategy=Strategy(roll, roll, effort=200),
)
