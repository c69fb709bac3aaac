from collections.abc import Sequence
from itertools import islice
from typing import assert_never

from games.cards_and_dices.options import CardsAndDicesOptions
from games.cards_and_dices.rules import turns
from games.cards_and_dices.rules.moves import (
    END_TURN,
    AllAttack,
    Attack,
    EndTurn,
    Merge,
    Move,
    PlaceCard,
    arranged,
    attacks,
    keys,
    merges,
    placings,
)
from games.cards_and_dices.rules.state import FIRST_TURN, HAND_SIZE, Ending, State, View
from games.cards_and_dices.rules.units import BOARD_SIZE
from games.core.cards import DECK
from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.language import N_, _

_WHY_POINTS_DECIDE = {
    Ending.EMPTY_BOARD: N_("Both boards were emptied at once, so points decide it."),
    Ending.DECK_DRAWN: N_("The last card was drawn, so points decide it."),
    Ending.CARDS_PLAYED: N_("Every card has been played, so points decide it."),
    Ending.STANDSTILL: N_("No card was drawn, placed or hit for six turns, so points decide it."),
}
_WHY_DRAWN = {
    Ending.EMPTY_BOARD: N_("Both boards were emptied at once, and the points are level."),
    Ending.DECK_DRAWN: N_("The last card was drawn, and the points are level."),
    Ending.CARDS_PLAYED: N_("Every card has been played, and the points are level."),
    Ending.STANDSTILL: N_("No card was drawn, placed or hit for six turns, and the points are level."),
}


class CardsAndDices:
    def deal(self, options: CardsAndDicesOptions, players: int, chance: Chance) -> State:
        pile = iter(chance.shuffled(DECK))
        first, second = (arranged(islice(pile, HAND_SIZE)) for _seat in range(players))
        return State(
            options.counterattack,
            options.length,
            turn=0,
            deck=tuple(pile),
            drawn=None,
            hands=(first, second),
            boards=((), ()),
            destroyed=(),
            points=(0, 0),
            spent=(),
            attacks_left=0,
            stirred=0,
            deeds=(),
            log=(),
            ending=None,
        )

    def to_move(self, state: State) -> tuple[Seat, ...]:
        return () if state.ending else (state.turn % 2,)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.ending or seat != state.turn % 2:
            return ()
        hand, board = state.hands[seat], state.boards[seat]
        moves = placings(hand, board)
        if state.turn >= FIRST_TURN:
            moves += merges(hand, board)
            moves += attacks(board, state.spent, len(state.boards[1 - seat]), state.attacks_left)
            moves.append(END_TURN)
        return moves

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        match move:
            case Attack():
                return turns.attack(state, seat, move.slot, move.target, chance)
            case EndTurn():
                return turns.end_turn(state)
            case PlaceCard():
                return turns.place(state, seat, move.card, move.as_ace)
            case AllAttack():
                return turns.all_attack(state, seat, move.target, chance)
            case Merge():
                return turns.merge(state, seat, move.card)
        assert_never(move)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            seat,
            state.counterattack,
            state.length,
            state.turn,
            len(state.deck),
            state.drawn if seat == state.turn % 2 else None,
            () if seat is None else state.hands[seat],
            (len(state.hands[0]), len(state.hands[1])),
            state.boards,
            state.destroyed,
            state.points,
            state.spent,
            state.attacks_left,
            state.stirred,
            state.deeds,
            state.log,
            state.ending,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.ending is None:
            return None
        standing = [bool(board) for board in state.boards]
        if standing[0] != standing[1]:
            reason = _("An empty board loses at once. Points and cards in hand do not count.")
            return Outcome(places_by(standing), state.points, reason)
        reasons = _WHY_DRAWN if state.points[0] == state.points[1] else _WHY_POINTS_DECIDE
        return Outcome(places_by(state.points), state.points, _(reasons[state.ending]))

    def imagine(self, view: View, chance: Chance) -> State:
        pile = iter(chance.shuffled(view.unseen))
        first, second = (
            view.hand if seat == view.seat else arranged(islice(pile, size))
            for seat, size in enumerate(view.hand_sizes)
        )
        return State(
            view.counterattack,
            view.length,
            view.turn,
            tuple(pile),
            view.drawn,
            (first, second),
            view.boards,
            view.destroyed,
            view.points,
            view.spent,
            view.attacks_left,
            view.stirred,
            view.deeds,
            view.log,
            view.ending,
        )

    def code(self, move: Move) -> str:
        return ".".join(keys(move))

    def turn(self, state: State) -> int:
        return state.turn

    def forced(self, state: State, seat: Seat) -> bool:
        """Ending the turn is forced only if no hand of unseen cards could do anything else."""
        if len(self.moves(state, seat)) > 1:
            return False
        if not state.hands[seat]:
            return True
        board = state.boards[seat]
        return len(board) == BOARD_SIZE and not merges(tuple(self.view(state, None).unseen), board)
