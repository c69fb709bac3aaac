"""What a view looks like. Cardhall draws the picture, and makes the buttons and the messages."""

from collections.abc import Iterator, Sequence

from games.core.picture import Card, Colour, Row, Size, Slot, Symbol
from games.core.scene import Example, Hand, Path, Scene, Step, who

from .rules import Board, View, highest


def scene(view: View, moves: Sequence[int], picked: Path) -> Scene:
    """`moves` is empty for someone who is not on turn. `picked` is for moves that take several presses."""
    board, events, movers = view.board, tuple(_events(view.board)), view.board.movers()
    prizes = ", ".join(map(str, board.prizes_left)) or "none"
    played = ", ".join(str(laid.card) for laid in board.trick) or "nothing"
    in_words = f"Prizes to come: {prizes}. Played for this one: {played}."
    held = Hand(" ".join(map(str, view.hand)), Row("Your cards", tuple(map(_card, view.hand))))
    return Scene(
        headline=f"The prize is {board.prizes_left[0]}" if board.prizes_left else "No prizes are left",
        events=events[-8:],
        news=events[-3:],
        standings=tuple(f"{score} points" for score in board.scores),
        # These two say what the picture shows, for those who cannot see it.
        position=(in_words,),
        alt=in_words,
        picture=(
            Row("Prizes, the next one first", tuple(map(_prize, board.prizes_left)) or (Slot(),), Size.SMALL),
            *(_seat(view, seat) for seat in range(len(board.scores))),
        ),
        hand=held if view.hand else None,
        turns_to_wait=movers.index(view.seat) if view.seat in movers else 0,
        prompt="Play a card.",
        tip="The highest card takes the prize. Save yours for the big ones.",
        # A choice is the presses that make a move. Their keys, joined by dots, are the move's code.
        choices=tuple((Step(key=str(card), label=str(card)),) for card in moves),
    )


def example() -> Example:
    """For the rules page."""
    picture = (Row("The prize, and two cards", (_prize(4), _card(12), _card(27))),)
    return Example(picture, "27 is higher than 12, so it takes the prize of 4 points.")


def _events(board: Board) -> Iterator[str]:
    """Cardhall puts a player's name in the place of `who(seat)`."""
    players = len(board.scores)
    for count, laid in enumerate(board.laid, 1):
        yield f"{who(laid.seat)} played {laid.card}."
        if count % players == 0:
            winner = highest(board.laid[count - players : count]).seat
            yield f"{who(winner)} took the prize of {board.prizes[count // players - 1]}."


def _seat(view: View, seat: int) -> Row:
    board = view.board
    cards = tuple(_card(laid.card) for laid in board.trick if laid.seat == seat)
    aside = f"Points: {board.scores[seat]}"
    return Row("", cards or (Slot(),), Size.TINY, seat, aside, you=seat == view.seat)


def _card(number: int) -> Card:
    return Card(str(number), Symbol.CIRCLE, Colour.BLUE)


def _prize(points: int) -> Card:
    return Card(str(points), Symbol.STAR, Colour.GOLD)
