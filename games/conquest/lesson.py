"""The lesson: the goal, holding, stakes, powers, ties, and when to cut a loss."""

from games.conquest.options import ConquestOptions
from games.conquest.rules.armies import COLOURS, Army
from games.conquest.rules.game import Move, State
from games.conquest.rules.powers import points_with
from games.core.game import Seat
from games.core.language import N_
from games.core.lesson import LEARNER, RIVAL, Exercise

ATTACK, HOLD = (Move.ATTACK.value,), (Move.HOLD.value,)


def _army(seat: Seat, names: str) -> Army:
    """Every other card is lost, so the picture's chances are those of the cards that are named."""
    by_name = {str(card): card for card in COLOURS[seat]}
    cards = tuple(by_name.pop(name) for name in names.split())
    return Army(cards, fresh=len(cards), lost=tuple(by_name.values()))


def _position(own: str, rivals: str, holds: int = 0) -> State:
    """Each army is its stakes, its card, then its deck. After an odd number of holds, the rival opened."""
    usual, armies = ConquestOptions(), (_army(LEARNER, own), _army(RIVAL, rivals))
    return State(points_with(usual.queen, usual.king), armies, round=holds % 2, holds=holds)


LESSON = (
    Exercise(
        _position("9♥ 2♦", "6♣"),
        N_("Destroy all your rival's cards to win. In a battle each shows one, and the lower is destroyed."),
        N_("You have drawn 9♥, and their last card is a 6. Win the battle, and the game."),
        ATTACK,
        N_("9 beats 6. A real game starts with 26 cards each, and you see only the card that you draw."),
    ),
    Exercise(
        _position("A♥ 10♦ 8♥ 3♦", "5♣ 7♠ 4♣ 9♠"),
        N_("On your turn you may hold instead: put your card aside, and draw the next from your deck."),
        N_("An Ace is worth just 1. Try for a better card."),
        HOLD,
        N_("A♥ is now a stake, and adds nothing: only 10♦ will fight. Your rival may now attack or hold."),
    ),
    Exercise(
        _position("4♦ 10♥ 2♥ 5♦ 7♥", "2♣ 3♠ 9♣ A♠", holds=3),
        N_("Whoever loses a battle loses their stakes too, no matter who attacked."),
        N_("Your rival has two stakes, and no card above 9. Destroy three cards."),
        ATTACK,
        N_("Their card and both stakes are gone. A winner's card and stakes go back under their deck."),
        replies=1,
    ),
    Exercise(
        _position("Q♥ 6♦ 7♥ 6♥", "10♠ 10♣", holds=1),
        N_("In battle, a Queen (Q) or King (K) turns up your next card. A Queen adds 5 to it, a King 10."),
        N_("Their card is a 10, and your deck has only 6s and 7s. Win this battle."),
        ATTACK,
        N_("5 + 6 = 11, which beats 10. A King would have made 16. Both work in defence too."),
    ),
    Exercise(
        _position("J♥ 6♦ Q♦ 7♥", "10♠ 10♣", holds=1),
        N_("A Jack (J) turns up your next two cards, and is worth their sum. Lose, and you lose all three."),
        N_("Their card is a 10, and your deck is a 6, a 7 and a Queen. Be sure to win this battle."),
        ATTACK,
        N_("6 + 5 = 11. A Queen or King that turns up after a number just adds to it."),
    ),
    Exercise(
        _position("5♥ 8♦ 9♥", "5♣ 5♠", holds=1),
        N_("Equal values are a tie, and both of you keep all your cards."),
        N_("Their card is a 5, and your deck is an 8 and a 9. Do better than a tie."),
        HOLD,
        N_("Your rival had to attack your 8, because nobody can hold with an empty deck."),
    ),
    Exercise(
        _position("3♥ 4♦ 2♦ 3♦ 9♥", "7♣ K♠ 6♣ 9♠ 8♣", holds=1),
        N_("The picture gives each move's chance to win this battle, but every hold risks one more card."),
        N_("Both chances are poor. Keep your loss small."),
        ATTACK,
        N_("You lost one card, not two. Stake a weak card only if your next one has a fair chance."),
        replies=1,
    ),
)
