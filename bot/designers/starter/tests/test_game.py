"""Run these with `pytest`, once the package is installed."""

from cardhall_starter import BOX
from cardhall_starter.rules import DECK, Board, State

from bot.designers.check import check
from games.core.playthrough import Playthrough


class Inspector:
    """Tells `check` what only this game knows: where its cards lie, and what must stay secret."""

    def cards(self, state):
        """How many different ones are in play. The rest of the deck is in no state."""
        return len({each.card for each in state.board.laid}.union(*state.hands))

    def swap_hidden(self, state, seat, chance):
        """Deals afresh all that the seat must not know. Add each new secret here, or it goes unchecked."""
        own = () if seat is None else state.hands[seat]
        unseen = chance.shuffled(sorted(set(DECK) - {*own, *(each.card for each in state.board.laid)}))
        hands = (
            hand if other == seat else tuple(sorted(unseen.pop() for _card in hand))
            for other, hand in enumerate(state.hands)
        )
        return state._replace(hands=tuple(hands))


def test_it_keeps_the_contract():
    assert check(BOX, Inspector())


def test_the_highest_card_takes_the_prize_and_the_next_seat_leads():
    state = State(Board(prizes=(2, 1), scores=(0, 0)), hands=((5, 12), (3, 27)))
    after = Playthrough(BOX, 2, bytes(32), state).play(0, "12").play(1, "27")
    assert after.state.board.scores == (0, 2)
    assert after.to_move == (1,)
