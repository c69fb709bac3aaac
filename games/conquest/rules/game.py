from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from games.conquest.options import ConquestOptions
from games.conquest.rules.armies import COLOURS, Army, Cards, KnownArmy
from games.conquest.rules.powers import LONGEST_CHAIN, Points, points_with, strike
from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.language import N_, _
from games.core.scene import who

SEATS = (0, 1)
SIDE_NAMES = (N_("Red"), N_("Black"))
MOST_TIES = 6
LOG_LENGTH = 3


class Move(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"


class Ending(Enum):
    CONQUEST = auto()
    LAST_CARDS_TIED = auto()
    DEADLOCK = auto()


class Force(NamedTuple):
    """What everyone saw of one side of a battle."""

    stakes: int
    chain: Cards
    value: int


class Battle(NamedTuple):
    """`captured_stakes` are the loser's. `forced` says that the attacker had no deck to hold with."""

    attacker: Seat
    forced: bool
    forces: tuple[Force, Force]
    loser: Seat | None
    captured_stakes: Cards


class State(NamedTuple):
    """`round` counts from 0. Its `holds` alternate from its opener, so they give the mover and the stakes."""

    points: Points
    armies: tuple[Army, ...]
    turn: int = 0
    round: int = 0
    holds: int = 0
    ties: int = 0
    ending: Ending | None = None
    log: tuple[Battle, ...] = ()
    memory: bool = False


class View(NamedTuple):
    """All that a perfect memory would know. `as_shown` cuts it down to what the table shows."""

    seat: Seat | None
    points: Points
    armies: tuple[KnownArmy, ...]
    turn: int
    round: int
    holds: int
    ties: int
    ending: Ending | None
    log: tuple[Battle, ...]
    memory: bool = False


def mover(position: State | View) -> Seat:
    return (position.round + position.holds) % 2


def stakes(position: State | View, seat: Seat) -> int:
    return (position.holds + (seat == position.round % 2)) // 2


def deck_size(position: State | View, seat: Seat) -> int:
    """While a round is being played."""
    return len(position.armies[seat].cards) - stakes(position, seat) - 1


def as_shown(view: View) -> View:
    """Without `memory`, the viewer can place only the cards that they have drawn in this round."""
    if view.memory:
        return view
    armies = tuple(
        army.forgotten(stakes(view, owner) + 1 if owner == view.seat and not view.ending else 0)
        for owner, army in enumerate(view.armies)
    )
    return view._replace(armies=armies)


_EITHER, _ONLY_ATTACK = (Move.ATTACK, Move.HOLD), (Move.ATTACK,)


class Conquest:
    def deal(self, options: ConquestOptions, players: int, chance: Chance) -> State:
        armies = tuple(Army(tuple(chance.shuffled(colour)), fresh=len(colour)) for colour in COLOURS)
        return State(points_with(options.queen, options.king), armies, memory=options.memory)

    def to_move(self, state: State) -> tuple[Seat, ...]:
        return () if state.ending else (mover(state),)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.ending or seat != mover(state):
            return ()
        return _EITHER if deck_size(state, seat) else _ONLY_ATTACK

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        if move is Move.ATTACK:
            return _attack(state, seat)
        points, armies, turn, round_, holds, ties, ending, log, memory = state
        return State(points, armies, turn + 1, round_, holds + 1, ties, ending, log, memory)

    def view(self, state: State, seat: Seat | None) -> View:
        points, armies, turn, round_, holds, ties, ending, log, memory = state
        known = tuple(
            army.seen_by_owner(0 if ending else stakes(state, owner) + 1)
            if owner == seat
            else army.seen_by_others()
            for owner, army in enumerate(armies)
        )
        return View(seat, points, known, turn, round_, holds, ties, ending, log, memory)

    def outcome(self, state: State) -> Outcome | None:
        if not state.ending:
            return None
        scores = tuple(len(army.cards) for army in state.armies)
        if state.ending is Ending.LAST_CARDS_TIED:
            return Outcome((1, 1), scores, _("A battle was tied with both decks empty, which is a draw."))
        if state.ending is Ending.CONQUEST:
            reason = _("{player} has no cards left.", player=who(scores.index(0)))
        elif scores[0] == scores[1]:
            reason = _("Six battles in a row were tied, and the armies are the same size.")
        else:
            reason = _("Six battles in a row were tied, so the larger army wins.")
        return Outcome(places_by(scores), scores, reason)

    def imagine(self, view: View, chance: Chance) -> State:
        armies = tuple(view.armies[seat].imagined(COLOURS[seat], chance) for seat in SEATS)
        return State(
            view.points,
            armies,
            view.turn,
            view.round,
            view.holds,
            view.ties,
            view.ending,
            view.log,
            view.memory,
        )

    def code(self, move: Move) -> str:
        return move.value

    def turn(self, state: State) -> int:
        return state.turn

    def forced(self, state: State, seat: Seat) -> bool:
        return deck_size(state, seat) == 0


def _force(state: State, seat: Seat) -> Force:
    staked = stakes(state, seat)
    cards = state.armies[seat].cards[staked : staked + LONGEST_CHAIN]
    value, length = strike([card.rank for card in cards], state.points)
    return Force(staked, cards[:length], value)


def _attack(state: State, attacker: Seat) -> State:
    red, black = forces = _force(state, 0), _force(state, 1)
    loser = None if red.value == black.value else int(black.value < red.value)
    captured = () if loser is None else state.armies[loser].cards[: forces[loser].stakes]
    battle = Battle(attacker, deck_size(state, attacker) == 0, forces, loser, captured)
    armies = (
        state.armies[0].after_battle(red.stakes, red.chain, beaten=loser == 0),
        state.armies[1].after_battle(black.stakes, black.chain, beaten=loser == 1),
    )
    ties = state.ties + 1 if loser is None else 0
    log = (*state.log[1 - LOG_LENGTH :], battle)
    ending = _ending(battle, armies, ties)
    return State(state.points, armies, state.turn + 1, state.round + 1, 0, ties, ending, log, state.memory)


def _ending(battle: Battle, armies: tuple[Army, ...], ties: int) -> Ending | None:
    if battle.loser is not None:
        return None if armies[battle.loser].cards else Ending.CONQUEST
    sides = zip(battle.forces, armies, strict=True)
    if all(force.stakes + len(force.chain) == len(army.cards) for force, army in sides):
        return Ending.LAST_CARDS_TIED
    return Ending.DEADLOCK if ties == MOST_TIES else None
