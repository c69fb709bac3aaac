from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.language import _
from games.havoc.options import FEWEST_CARDS, HavocOptions, Protection
from games.havoc.rules.scoring import honours, with_lost
from games.havoc.rules.troops import ARMY, Troop, Troops, casualties

HAND_SIZE = 5
LOG_LENGTH = 6

# One troop to send, or at the end two to give up.
Move = Troops


class Sent(NamedTuple):
    seat: Seat
    troop: Troop
    fallen: Troops


class GaveUp(NamedTuple):
    seat: Seat
    troops: Troops


Event = Sent | GaveUp


class State(NamedTuple):
    """`sealed` has each seat's secret last choice, which stays in its hand until all have chosen."""

    protection: Protection
    turn: int
    turns: int
    deck: Troops
    out_of_play: Troops
    hands: tuple[Troops, ...]
    line: Troops
    losses: tuple[Troops, ...]
    sealed: tuple[Troops, ...]
    log: tuple[Event, ...]


class View(NamedTuple):
    seat: Seat | None
    protection: Protection
    turn: int
    turns: int
    deck_size: int
    hand_sizes: tuple[int, ...]
    hand: Troops
    line: Troops
    losses: tuple[Troops, ...]
    sealed: Troops
    have_sealed: tuple[bool, ...]
    log: tuple[Event, ...]

    @property
    def marching(self) -> bool:
        return self.turn < self.turns

    @property
    def over(self) -> bool:
        return not any(self.hand_sizes)

    def lost_by(self, move: Move) -> Troops:
        return casualties(self.line, move[0], self.protection) if self.marching else move


def cards_in_play(cards: int, players: int) -> int:
    """Rounded to give every seat the same number of turns."""
    rounded = cards - cards % players
    return rounded if rounded >= FEWEST_CARDS else rounded + players


def turns_left(view: View, seat: Seat) -> int:
    """The last choice is a turn too."""
    if view.over or view.have_sealed[seat]:
        return 0
    return 1 + sum(turn % len(view.losses) == seat for turn in range(view.turn, view.turns))


class Havoc:
    def deal(self, options: HavocOptions, players: int, chance: Chance) -> State:
        pile = iter(chance.shuffled(ARMY))
        hands = tuple(tuple(sorted(islice(pile, HAND_SIZE))) for _seat in range(players))
        deck = tuple(islice(pile, cards_in_play(options.cards, players) - HAND_SIZE * players))
        nothing = ((),) * players
        turns = len(deck) + players
        return State(options.protection, 0, turns, deck, tuple(pile), hands, (), nothing, nothing, ())

    def to_move(self, state: State) -> tuple[Seat, ...]:
        if state.turn < state.turns:
            return (state.turn % len(state.hands),)
        return tuple(seat for seat, hand in enumerate(state.hands) if hand and not state.sealed[seat])

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if seat not in self.to_move(state):
            return ()
        return tuple(combinations(state.hands[seat], 1 if state.turn < state.turns else 2))

    def play(self, state: State, seat: Seat, move: Move, chance: Chance) -> State:
        if state.turn < state.turns:
            return _send(state, seat, move[0])
        sealed = (*state.sealed[:seat], move, *state.sealed[seat + 1 :])
        return _reveal(state, sealed) if all(sealed) else state._replace(sealed=sealed)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            seat,
            state.protection,
            state.turn,
            state.turns,
            len(state.deck),
            tuple(map(len, state.hands)),
            () if seat is None else state.hands[seat],
            state.line,
            state.losses,
            () if seat is None else state.sealed[seat],
            tuple(map(bool, state.sealed)),
            state.log,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.hands[0]:
            return None
        scores = honours(state.losses)
        places = places_by([(honour, -len(lost)) for honour, lost in zip(scores, state.losses, strict=True)])
        if places.count(1) > 1:
            reason = _("Level on honour and on cards lost.")
        elif scores.count(max(scores)) > 1:
            reason = _("Level on honour, so fewer lost cards decided it.")
        else:
            reason = _("The honour nearest to zero wins.")
        return Outcome(places, scores, reason)

    def imagine(self, view: View, chance: Chance) -> State:
        seen = {*view.hand, *view.line}.union(*view.losses)
        pile = iter(chance.shuffled([troop for troop in ARMY if troop not in seen]))
        hands, sealed = [], []
        for seat, size in enumerate(view.hand_sizes):
            hand = view.hand if seat == view.seat else tuple(islice(pile, size))
            choice = view.sealed if seat == view.seat else hand[:2] if view.have_sealed[seat] else ()
            hands.append(tuple(sorted(hand)))
            sealed.append(tuple(sorted(choice)))
        deck = tuple(islice(pile, view.deck_size))
        return State(
            view.protection,
            view.turn,
            view.turns,
            deck,
            tuple(pile),
            tuple(hands),
            view.line,
            view.losses,
            tuple(sealed),
            view.log,
        )

    def code(self, move: Move) -> str:
        return "-".join([troop.code for troop in move])

    def turn(self, state: State) -> int:
        return state.turn

    def forced(self, state: State, seat: Seat) -> bool:
        return False


def _send(state: State, seat: Seat, fresh: Troop) -> State:
    protection, turn, turns, deck, out_of_play, hands, line, losses, sealed, log = state
    fallen = casualties(line, fresh, protection)
    if fallen:
        line = tuple([troop for troop in line if troop not in fallen])
        losses = with_lost(losses, seat, fallen)
    hand = [*hands[seat], *deck[:1]]
    hand.remove(fresh)
    hand.sort()
    hands = (*hands[:seat], tuple(hand), *hands[seat + 1 :])
    log = (*log[1 - LOG_LENGTH :], Sent(seat, fresh, fallen))
    return State(
        protection, turn + 1, turns, deck[1:], out_of_play, hands, (*line, fresh), losses, sealed, log
    )


def _reveal(state: State, sealed: tuple[Troops, ...]) -> State:
    spared = [troop for seat, hand in enumerate(state.hands) for troop in hand if troop not in sealed[seat]]
    nothing = ((),) * len(sealed)
    return state._replace(
        out_of_play=(*state.out_of_play, *spared),
        hands=nothing,
        losses=tuple(lost + pair for lost, pair in zip(state.losses, sealed, strict=True)),
        sealed=nothing,
        log=tuple(GaveUp(seat, pair) for seat, pair in enumerate(sealed)),
    )
