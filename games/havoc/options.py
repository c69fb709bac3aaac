from typing import Annotated, Literal

from pydantic import Field

from games.core.language import N_
from games.core.options import GameOptions, Offer, Option

FEWEST_CARDS, MOST_CARDS = 39, 77

Protection = Literal["full", "partial", "none"]


class HavocOptions(GameOptions):
    cards: Annotated[
        int,
        Field(ge=FEWEST_CARDS, le=MOST_CARDS),
        Option(
            N_("Length"),
            N_("How many of the 78 cards enter play, rounded so that everyone gets as many turns."),
            (
                Offer(42, N_("Short"), N_("About 42 cards")),
                Offer(60, N_("Standard"), N_("About 60 cards")),
                Offer(77, N_("Long"), N_("About 77 cards")),
            ),
            allowed=N_("a number from 39 to 77"),
        ),
    ] = 60
    protection: Annotated[
        Protection,
        Option(
            N_("Protection"),
            N_("How well a card shields the troops next to it."),
            (
                Offer("full", N_("Full"), N_("A card of rank N shields the N troops nearest to it")),
                Offer(
                    "partial",
                    N_("Partial"),
                    N_("As Full, but its own colour always falls"),
                ),
                Offer("none", N_("None"), N_("Nobody is shielded")),
            ),
        ),
    ] = "full"
