"""What each move does."""

from typing import TypeVar

from games.cards_and_dices.rules.combat import strike
from games.cards_and_dices.rules.moves import arranged
from games.cards_and_dices.rules.state import (
    ATTACKS_A_TURN,
    FIRST_TURN,
    Ending,
    Merged,
    Placed,
    State,
    ending_with_turn,
)
from games.cards_and_dices.rules.units import TWINS, fielded, merged, slot_of, without, wounded
from games.core.cards import PlayingCard
from games.core.chance import Chance
from games.core.game import Seat

T = TypeVar("T")


def place(state: State, seat: Seat, card: PlayingCard, as_ace: bool) -> State:
    unit = fielded(card, as_ace)
    state = state._replace(
        hands=_by_seat(seat, without(state.hands[seat], card), state.hands[1 - seat]),
        boards=_by_seat(seat, (*state.boards[seat], unit), state.boards[1 - seat]),
        stirred=state.turn,
        deeds=(*state.deeds, Placed(unit)),
    )
    return _next_turn(state) if state.turn < FIRST_TURN else state


def merge(state: State, seat: Seat, joining: PlayingCard) -> State:
    board, kept = merged(state.boards[seat], joining), TWINS[joining]
    if joining in state.hands[seat]:
        hands = _by_seat(seat, without(state.hands[seat], joining), state.hands[1 - seat])
        state = state._replace(hands=hands, stirred=state.turn)
    return state._replace(
        boards=_by_seat(seat, board, state.boards[1 - seat]),
        spent=(*state.spent, kept) if joining in state.spent else state.spent,
        deeds=(*state.deeds, Merged(joining, board[slot_of(board, kept)])),
    )


def attack(state: State, seat: Seat, slot: int, target: int, chance: Chance) -> State:
    ours, theirs = state.boards[seat], state.boards[1 - seat]
    blow = strike(ours[slot], theirs[target], state.counterattack, chance)
    destroyed, points, stirred = state.destroyed, state.points, state.stirred
    if blow.dealt:
        theirs = wounded(theirs, target, blow.dealt)
        if blow.target_fell:
            destroyed += blow.target.cards
        if blow.taken:
            ours = wounded(ours, slot, blow.taken)
            if blow.attacker_fell:
                destroyed += blow.attacker.cards
        points = _by_seat(seat, points[seat] + blow.dealt, points[1 - seat] + blow.taken)
        stirred = state.turn
    # Most moves are attacks, and `_replace` is slow.
    return State(
        state.counterattack,
        state.length,
        state.turn,
        state.deck,
        state.drawn,
        state.hands,
        _by_seat(seat, ours, theirs),
        destroyed,
        points,
        (*state.spent, blow.attacker.card),
        state.attacks_left - 1,
        stirred,
        (*state.deeds, blow),
        state.log,
        None if ours and theirs else Ending.EMPTY_BOARD,
    )


def all_attack(state: State, seat: Seat, target: int, chance: Chance) -> State:
    targets = len(state.boards[1 - seat])
    ready = [unit for unit in state.boards[seat] if unit.card not in state.spent]
    for unit in ready[: state.attacks_left]:
        state = attack(state, seat, state.boards[seat].index(unit), target, chance)
        if len(state.boards[1 - seat]) < targets:
            break
    return state


def end_turn(state: State) -> State:
    cards_held = len(state.hands[0]) + len(state.hands[1])
    ending = ending_with_turn(state.length, len(state.deck), cards_held, state.turn - state.stirred)
    return state._replace(ending=ending) if ending else _next_turn(state)


def _next_turn(state: State) -> State:
    turn, deck, hands, stirred, drawn = state.turn + 1, state.deck, state.hands, state.stirred, None
    if deck and turn >= FIRST_TURN:
        seat, drawn, deck, stirred = turn % 2, deck[0], deck[1:], turn
        hands = _by_seat(seat, arranged((*hands[seat], drawn)), hands[1 - seat])
    return State(
        state.counterattack,
        state.length,
        turn,
        deck,
        drawn,
        hands,
        state.boards,
        state.destroyed,
        state.points,
        (),
        ATTACKS_A_TURN if turn > FIRST_TURN else 0,
        stirred,
        (),
        (*state.log[-1:], state.deeds),
        None,
    )


def _by_seat(seat: Seat, ours: T, theirs: T) -> tuple[T, T]:
    return (theirs, ours) if seat else (ours, theirs)
