"""The rules. They never change a state, and all their luck comes from `chance`, so that a game replays."""

from typing import Annotated, NamedTuple

from pydantic import Field

from games.core.chance import Chance
from games.core.game import Outcome, Seat, places_by
from games.core.options import GameOptions, Offer, Option

DECK = range(1, 31)
Cards = tuple[int, ...]


class Options(GameOptions):
    """The lobby offers each of these, and `cardhall playtest --compare` tries their values."""

    cards: Annotated[
        int,
        Field(ge=1, le=7),
        Option(
            "Cards",
            "How many cards each player gets, and so how many prizes there are.",
            (Offer(3, "Three", "A quick game"), Offer(5, "Five", "The usual game")),
            allowed="a number from 1 to 7",
        ),
    ] = 5


class Laid(NamedTuple):
    seat: Seat
    card: int


class Board(NamedTuple):
    """What everyone can see. `laid` has every card that has been played, in order."""

    prizes: tuple[int, ...]
    scores: tuple[int, ...]
    laid: tuple[Laid, ...] = ()

    def movers(self) -> list[Seat]:
        """Who makes each move that is still to come. The lead passes on by one seat for each prize."""
        players = len(self.scores)
        order = [(prize + step) % players for prize in range(len(self.prizes)) for step in range(players)]
        return order[len(self.laid) :]

    @property
    def prizes_left(self) -> tuple[int, ...]:
        return self.prizes[len(self.laid) // len(self.scores) :]

    @property
    def trick(self) -> tuple[Laid, ...]:
        """The cards played so far for the present prize."""
        return self.laid[len(self.laid) - len(self.laid) % len(self.scores) :]


class State(NamedTuple):
    """The whole truth, which only the rules see."""

    board: Board
    hands: tuple[Cards, ...]


class View(NamedTuple):
    """What one seat may know. Screens and computers get only this, so they cannot give a secret away."""

    board: Board
    seat: Seat | None
    hand: Cards
    hand_sizes: tuple[int, ...]


class Rules:
    """Seats count from 0. A move can be any simple value, and here it is a card."""

    def deal(self, options: Options, players: int, chance: Chance) -> State:
        deck = chance.shuffled(DECK)
        hands = tuple(_take(deck, options.cards) for _seat in range(players))
        prizes = tuple(chance.shuffled(range(1, options.cards + 1)))
        return State(Board(prizes, (0,) * players), hands)

    def to_move(self, state: State) -> tuple[Seat, ...]:
        """Nobody once the game is over. Name several seats if they choose at once."""
        return tuple(state.board.movers()[:1])

    def moves(self, state: State, seat: Seat) -> Cards:
        return state.hands[seat] if seat in self.to_move(state) else ()

    def play(self, state: State, seat: Seat, move: int, chance: Chance) -> State:
        board, players = state.board, len(state.hands)
        hands = tuple(tuple(card for card in hand if card != move) for hand in state.hands)
        trick, scores = (*board.trick, Laid(seat, move)), list(board.scores)
        if len(trick) == players:
            scores[highest(trick).seat] += board.prizes_left[0]
        return State(Board(board.prizes, tuple(scores), (*board.laid, trick[-1])), hands)

    def outcome(self, state: State) -> Outcome | None:
        if self.to_move(state):
            return None
        return Outcome(places_by(state.board.scores), state.board.scores, "The most points win.")

    def view(self, state: State, seat: Seat | None) -> View:
        """A spectator's seat is None."""
        hand = () if seat is None else state.hands[seat]
        return View(state.board, seat, hand, tuple(map(len, state.hands)))

    def imagine(self, view: View, chance: Chance) -> State:
        """A state that fits the view, with the secrets dealt afresh. `hard` thinks with these."""
        seen = {*view.hand, *(laid.card for laid in view.board.laid)}
        unseen = chance.shuffled(card for card in DECK if card not in seen)
        hands = (
            view.hand if seat == view.seat else _take(unseen, size)
            for seat, size in enumerate(view.hand_sizes)
        )
        return State(view.board, tuple(hands))

    def code(self, move: int) -> str:
        """The name under which a move is stored, and the key of its button."""
        return str(move)

    def turn(self, state: State) -> int:
        """Rises whenever a turn begins, which starts a clock. Seats that choose at once share one turn."""
        return len(state.board.laid)

    def forced(self, state: State, seat: Seat) -> bool:
        """Cardhall makes a forced move itself. Say so only if a spectator could tell that it is forced."""
        return False


def highest(trick: tuple[Laid, ...]) -> Laid:
    return max(trick, key=lambda laid: laid.card)


def _take(deck: list[int], count: int) -> Cards:
    return tuple(sorted(deck.pop() for _card in range(count)))
