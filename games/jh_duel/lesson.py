"""The lesson: the sum, ties, the HIT, the counter, a Haus, the Jokers, and what to keep."""

from games.core.chance import FastChance
from games.core.language import N_
from games.core.lesson import LEARNER, RIVAL, Exercise
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.battle import Battle, BattlePhase, Doubling
from games.jh_duel.rules.game import COUNTERS, Duel
from games.jh_duel.rules.prizes import PRIZE_DECKS, Prize, Prizes
from games.jh_duel.rules.raiders import PLAIN, Raiders, raider
from games.jh_duel.rules.state import Series, State

RIVALS_HAND = "10 9 8 7 5 4"
# The rival leads, and so should have the bonus for leading first, which is theirs in an even series.
SERIES = 2


def _hand(ranks: str) -> Raiders:
    return tuple(raider(int(rank), PLAIN) for rank in ranks.split())


def _drawn(pile: list[Prize], ranks: str) -> Prizes:
    return tuple(pile.pop([prize.rank for prize in pile].index(rank)) for rank in ranks.split())


def _position(prizes: str, hand: str, codes: str, won: str = "", rival_won: str = "") -> State:
    """The rival leads a battle, and the moves of `codes` are made in turn."""
    rules, pile = Duel(), FastChance(0).shuffled(PRIZE_DECKS["classic"])
    hands, hauls = (_hand(hand), _hand(RIVALS_HAND)), (_drawn(pile, won), _drawn(pile, rival_won))
    battle = Battle(len(hauls[LEARNER]) + 1, RIVAL, _drawn(pile, prizes), BattlePhase.LEAD, RIVAL)
    series = Series(SERIES, Doubling(), hands, hauls, (COUNTERS, COUNTERS), (), battle)
    state = State(DuelOptions(), (), None, series, tuple(pile))
    for code in codes.split():
        mover = state.series.battle.mover
        move = next(move for move in rules.moves(state, mover) if move.code == code)
        state = rules.play(state, mover, move, FastChance(0))
    return state


LESSON = (
    Exercise(
        _position("King Jack", "9 5 2 2", "8.4"),
        N_("Win the most points in nine battles. In each, you both play two cards and fight for two prizes."),
        N_("Your rival played 8+4. Make a higher sum: press your higher card, then the other."),
        ("9.5",),
        N_("The higher sum picks one of the two prizes. Dice will settle the other."),
    ),
    Exercise(
        _position("Ace Queen", "8 4 3 3", "7.5"),
        N_("If the sums are equal, the highest single card wins. You may not just copy your rival's pair."),
        N_("Beat 7+5."),
        ("8.4",),
        N_("Both pairs make 12, and your 8 is the highest card."),
    ),
    Exercise(
        _position("King Jack", "9 7 6 5 2 2", "8.4 9.5"),
        N_("The prize that you leave goes to the higher HIT. Your HIT is your sum × the total of two dice."),
        N_("You won the sum. Make sure of the bigger prize."),
        ("King30",),
        N_("The King is yours. Your HIT is higher too, 14 × 9 to 12 × 5, but a low sum can get lucky."),
        luck=8,
    ),
    Exercise(
        _position("Ace King", "9 7 6 5 3 2", "10.8 3.2 Ace40"),
        N_("With the lower HIT you may counter, three times a game. Both then roll one die × their defence."),
        N_("Fight for the King. Whoever gets it plays first next."),
        ("counter",),
        N_("Your top card sets your defence: up to 4 gives 6, up to 7 gives 5, higher gives 4. Ties fail."),
        luck=6,
    ),
    Exercise(
        _position("Queen Jack", "9 7 6 5 2 2", "8.4 9.5", won="Queen Queen", rival_won="Ace King"),
        N_("Three prizes of one kind are a 🏠 Haus, which scores 50 more."),
        N_("You have won two prizes already. Make a Haus."),
        ("Queen20",),
        N_("Your third Queen scored 20 + 50. A fourth would raise the bonus to 100."),
        luck=8,
    ),
    Exercise(
        _position("Ace Joker", "9 7 6 5 2 2", "8.4 9.5", won="Joker Jack", rival_won="Ace King"),
        N_("There are two 🃏 Jokers. One scores 50, but whoever gets both wins at once."),
        N_("Win the game."),
        ("Joker50",),
        N_("Both Jokers cut the series of nine battles short and win it 150–0, whatever else was won."),
    ),
    Exercise(
        _position("Queen Jack", "10 8 3 2", "10.9"),
        N_("You start with two each of 2 to 10, and each card plays only once."),
        N_("You cannot beat 10+9. Play the pair that you will miss least."),
        ("3.2",),
        N_("You kept 10+8. Lose sums cheaply, win them narrowly, and save your best cards for a Joker."),
    ),
)
