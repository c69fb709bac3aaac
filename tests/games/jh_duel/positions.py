from games.jh_duel.options import DuelOptions
from games.jh_duel.present import present
from games.jh_duel.rules import Duel
from games.jh_duel.rules.battle import Battle, BattlePhase
from games.jh_duel.rules.prizes import PRIZE_DECKS
from games.jh_duel.rules.raiders import raider
from tests.games.dice import Dice

RULES = Duel()
RANKS = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace", "*": "Joker"}


def dealt(*dice, **options):
    return RULES.deal(DuelOptions(**options), 2, Dice(*dice))


def drawn(pile, letters):
    """Takes prizes out of the pile, red ones first. A Joker is `*`."""
    return tuple(pile.pop([prize.rank for prize in pile].index(RANKS[letter])) for letter in letters)


def position(prizes="KJ", hauls=("", ""), hands=None, counters=None, leader=0, target_die=(), **options):
    """The start of a round. Its number follows from the hauls, and `hands` are classic."""
    state = dealt(*target_die, **options)
    pile = list(PRIZE_DECKS[state.options.deck])
    won = tuple(drawn(pile, letters) for letters in hauls)
    series = state.series._replace(
        hauls=won,
        battle=Battle(len("".join(hauls)) // 2 + 1, leader, drawn(pile, prizes), BattlePhase.LEAD, leader),
        counters=counters or state.series.counters,
    )
    if hands:
        series = series._replace(hands=tuple(tuple(raider(int(r), "") for r in h.split()) for h in hands))
    return state._replace(series=series, deck=tuple(pile))


def legal(state):
    (seat,) = RULES.to_move(state)
    return {RULES.code(move): move for move in RULES.moves(state, seat)}


def play(state, codes, *dice):
    """Plays the moves in turn, which must use up exactly these dice."""
    rolls = Dice(*dice)
    for code in codes.split():
        state = RULES.play(state, RULES.to_move(state)[0], legal(state)[code], rolls)
    assert not rolls.left
    return state


def hauls(state):
    letters = {rank: letter for letter, rank in RANKS.items()}
    return tuple("".join(letters[prize.rank] for prize in haul) for haul in state.series.hauls)


def scene(state, seat=None, picked=()):
    return present(RULES.view(state, seat), () if seat is None else RULES.moves(state, seat), picked)


def second_joker_up(banked, series=2):
    """Round two of the second series. Seat 0 holds a Joker and leads, for the other one and an Ace."""
    state = position("*A", ("*", "K"), series=series)
    return state._replace(banked=(banked,), series=state.series._replace(number=2))
