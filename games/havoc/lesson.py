"""The lesson: the goal, shielding, falling, Heroes, the last choice, and what to keep."""

from games.core.language import N_
from games.core.lesson import Exercise
from games.havoc.rules.game import State
from games.havoc.rules.troops import Troop, Troops

# The rival has the Heroes, so the learner pays plain ranks until those are taught.
RIVALS_LOSSES = "A5 A6 B9 B10 C0 C1 C4"


def _troops(codes: str) -> Troops:
    return tuple(Troop("ABCDEF".index(code[0]), int(code[1:])) for code in codes.split())


def _position(line: str, hand: str, lost: str = "") -> State:
    hands, losses = (_troops(hand), _troops("F0 F1 F2 F3")), (_troops(lost), _troops(RIVALS_LOSSES))
    return State("full", 20, 52, _troops("F9 F10"), (), hands, _troops(line), losses, ((), ()), ())


LESSON = (
    Exercise(
        _position("A7 D5", "A0 E4"),
        N_("Take turns to add a card to the line. Cards that fall cost you honour: lose least to win."),
        N_("Play the card that loses nothing."),
        ("E4",),
        N_("Nothing fell, so you lost nothing. A fallen card would have cost you its number."),
    ),
    Exercise(
        _position("C2 B1 D3 E0", "A2 A3 A4"),
        N_("Your card shields as many cards as its number, counting back from the right end of the line."),
        N_("Shield all four cards."),
        ("A4",),
        N_("A 4 shields the last four cards, and a shielded card never falls."),
    ),
    Exercise(
        _position("A9 C8 B6 D5", "A2 C2 E2"),
        N_("An unshielded card falls if it has the same colour as yours."),
        N_("A 2 shields only 🔶6 and 🟪5. Play the one that spares 🔵9 and 🔺8."),
        ("E2",),
        N_("Neither is green, so both stand. They are also higher than your 2, which matters next."),
    ),
    Exercise(
        _position("B3 D6 C9 A10 F8", "E2 E3 E4"),
        N_("An unshielded card of any colour also falls if its number is the same as yours, or lower."),
        N_("None of your cards can shield 🔶3. Play the one that spares it."),
        ("E2",),
        N_("To stand, an unshielded card must be higher than yours and of another colour."),
    ),
    Exercise(
        _position("C5 B7 D8 A9", "C3 E6", lost="C9 C11"),
        N_("If nobody has lost more cards of a colour than you, yours are 👑 Heroes, and cost just 3 each."),
        N_("Your 🔺9 and 🔺11 cost you 20. Lose a third 🔺, to match your rival's three."),
        ("C3",),
        N_("Three Heroes cost 9, so losing a card gained you 11. With more players they cost even less."),
    ),
    Exercise(
        _position("", "A1 B8 C10 E12", lost="E5 E7")._replace(
            turn=52, deck=(), sealed=((), _troops("F0 F1"))
        ),
        N_("When the cards run out, everyone must lose two of the four that they still hold."),
        N_("Give up the cheapest pair."),
        ("A1-E12",),
        N_("🔵1 costs 1, and 🍀12 joins your Heroes, so it costs only 3."),
    ),
    Exercise(
        _position("E9 B7 F11 D6 B5 D8", "A2 C12"),
        N_("The line keeps growing, and only a high card can shield a long one."),
        N_("Both cards are safe now. Play the one that you will miss least."),
        ("A2",),
        N_("Spend low cards while they are safe, and keep high ones for when the line is long."),
    ),
)
