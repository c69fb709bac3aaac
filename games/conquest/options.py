from typing import Annotated

from pydantic import Field

from games.core.language import N_
from games.core.options import GameOptions, Offer, Option

LEAST_BONUS, MOST_BONUS = 1, 20

_RANGE = N_("a number from 1 to 20")


class ConquestOptions(GameOptions):
    queen: Annotated[
        int,
        Field(ge=LEAST_BONUS, le=MOST_BONUS),
        Option(
            N_("Queen's bonus"),
            N_("What a Queen adds to the number card that she turns up."),
            (
                Offer(2, "+2", N_("A Queen is little more than a fresh draw")),
                Offer(5, "+5", N_("A Queen beats most number cards")),
                Offer(10, "+10", N_("A Queen with a base beats every number card")),
            ),
            allowed=_RANGE,
        ),
    ] = 5
    king: Annotated[
        int,
        Field(ge=LEAST_BONUS, le=MOST_BONUS),
        Option(
            N_("King's bonus"),
            N_("What a King adds to the number card that he turns up."),
            (
                Offer(5, "+5", N_("A King beats most number cards")),
                Offer(10, "+10", N_("A King with a base beats every number card")),
                Offer(20, "+20", N_("Little but another King beats a King")),
            ),
            allowed=_RANGE,
        ),
    ] = 10
    memory: Annotated[
        bool,
        Option(
            N_("Memory"),
            N_("Decks are never reshuffled, so the table can follow the cards for both players."),
            (
                Offer(False, N_("Off"), N_("Their card is always face down, so you judge and bluff")),
                Offer(True, N_("On"), N_("A card that you have seen is face up when it comes back")),
            ),
        ),
    ] = False
