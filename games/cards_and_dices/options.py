from typing import Annotated, Literal

from games.core.language import N_
from games.core.options import GameOptions, Offer, Option

Counterattack = Literal["sure", "roll"]
Length = Literal["full", "short"]


class CardsAndDicesOptions(GameOptions):
    counterattack: Annotated[
        Counterattack,
        Option(
            N_("Counterattack"),
            N_("What a Jack, Queen or King does when it is hit."),
            (
                Offer("sure", N_("Sure"), N_("It always strikes back")),
                Offer("roll", N_("Roll"), N_("It strikes back only if it rolls its own hit")),
            ),
        ),
    ] = "sure"
    length: Annotated[
        Length,
        Option(
            N_("Length"),
            N_("When points decide the game, if no board has been emptied."),
            (
                Offer("full", N_("Full"), N_("Play on until the deck and both hands are empty")),
                Offer("short", N_("Short"), N_("Stop after the turn on which the deck runs out")),
            ),
        ),
    ] = "full"
