"""The lesson: the goal, the dice, counterattacks, the empty board, merging, Aces, and what to place."""

from games.cards_and_dices.rules.state import ATTACKS_A_TURN, State
from games.cards_and_dices.rules.units import Cards, fielded
from games.core.cards import DECK
from games.core.language import N_
from games.core.lesson import Exercise

# The `luck` that rolls a 2 and a 5.
TWO_AND_FIVE = 7


def _cards(names: str) -> Cards:
    """An A stands for a plain 1."""
    by_name = {str(card): card for card in DECK}
    return tuple(by_name[name] for name in names.split())


def _position(ours: str, theirs: str, hand: str = "") -> State:
    boards = tuple(map(fielded, _cards(ours))), tuple(map(fielded, _cards(theirs)))
    hands, deck = (_cards(hand), ()), _cards("7♦ 8♦")
    return State(
        "sure", "full", 4, deck, None, hands, boards, (), (0, 0), (), ATTACKS_A_TURN, 4, (), (), None
    )


LESSON = (
    Exercise(
        _position("4♣", "2♦ 9♠"),
        N_("Each health you take off a rival's card is a point. Lead when the cards run out, and you win."),
        N_("A hit by your 4♣ removes up to 4 health. Score as much as you can."),
        ("with-1.at-2",),
        N_("A card's number is its attack and its starting health. Damage lasts, and at 0 the card falls."),
        offered=("with-1.at-1", "with-1.at-2"),
        luck=TWO_AND_FIVE,
    ),
    Exercise(
        _position("A♥ 6♣ 3♦ 8♠", "10♠"),
        N_("An attack rolls two dice. Your number hits if it is on a die, between the two, or their sum."),
        N_("The dice will show 2 and 5. Attack with the card that hits."),
        ("with-3.at-1",),
        N_("3 lies between 2 and 5. A 2, 4 or 5 would hit too, and so would 7, their sum."),
        offered=("with-1.at-1", "with-2.at-1", "with-3.at-1", "with-4.at-1"),
        luck=TWO_AND_FIVE,
    ),
    Exercise(
        _position("5♥ 9♣", "Q♦ 6♠"),
        N_("J, Q and K count as 20, 30 and 40. Hit one, even fatally, and it strikes back with that attack."),
        N_("Score with 5♥ without losing it."),
        ("with-1.at-2",),
        N_("Striking back never misses. To attack, J needs 6·3, Q 6·4 and K 6·5. Two 6s serve all three."),
        offered=("with-1.at-1", "with-1.at-2"),
        luck=TWO_AND_FIVE,
    ),
    Exercise(
        _position("3♣", "4♦ 5♠ 4♠ 5♦", hand="6♥")._replace(
            spent=_cards("3♣"), attacks_left=3, points=(30, 8)
        ),
        N_("Your cards in play are your board. If it is ever empty, you lose at once, even if you lead."),
        N_("3♣ has attacked. If it falls now, the game is lost. Prevent that."),
        ("place-6h",),
        N_("Each turn you draw a card, and may fill your board up to four. Empty your rival's, and you win."),
        replies=1,
    ),
    Exercise(
        _position("5♥ 4♣", "Q♦ 6♠", hand="4♠ 5♦"),
        N_("Two cards of the same number and colour can merge into one, which has the health of both."),
        N_("Make a card with 10 health."),
        ("merge-5d",),
        N_("5♥ now has 10 health, but its attack is still 5."),
        offered=("merge-5d", "merge-4s"),
    ),
    Exercise(
        _position("5♥ 4♣", "K♠ 6♠", hand="A♦ 10♣"),
        N_("You may place a 1 as an Ace, with 100 health and attack. It hits on any 1, or on two 6s."),
        N_("Place a card that could destroy K♠ with one hit."),
        ("ace-1d",),
        N_("A new card can attack at once. But an Ace's health is also 100 points for your rival to score."),
        offered=("place-1d", "ace-1d", "place-10c"),
    ),
    Exercise(
        _position("5♥ 3♣ J♦", "9♦ 6♠", hand="4♠ 8♥ 10♣"),
        N_("A high number seldom hits, and gives your rival more health to score."),
        N_("Fill your board with the card that will hit most often."),
        ("place-4s",),
        N_("3, 4 and 5 hit most. Each card attacks once a turn: ⚔️ will send them all and end your turn."),
        offered=("place-4s", "place-8h", "place-10c"),
    ),
)
