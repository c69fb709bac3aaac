from itertools import chain, islice

from games.cards_and_dices.rules.moves import arranged

HIDES_CARDS = True


def cards(state):
    standing = (unit.cards for board in state.boards for unit in board)
    return sorted(chain(state.deck, state.destroyed, *state.hands, *standing))


def swap_hidden(state, seat, chance):
    others = [other for other in (0, 1) if other != seat]
    pile = iter(chance.shuffled(chain(state.deck, *(state.hands[other] for other in others))))
    hands, drawn = list(state.hands), state.drawn
    for other in others:
        hands[other] = arranged(islice(pile, len(hands[other])))
        if drawn and other == state.turn % 2 and hands[other]:
            drawn = chance.pick(hands[other])
    return state._replace(hands=tuple(hands), drawn=drawn, deck=tuple(pile))
