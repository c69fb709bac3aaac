from typing import Annotated, Literal

from pydantic import Field

from games.core.language import N_
from games.core.options import GameOptions, Offer, Option

FEWEST_TURNS, MOST_TURNS = 20, 200

Skills = Literal["all", "original"]


class SwordShieldOptions(GameOptions):
    turns: Annotated[
        int,
        Field(ge=FEWEST_TURNS, le=MOST_TURNS, multiple_of=2),
        Option(
            N_("Length"),
            N_("The most turns that are played on the grid, counting both players."),
            (
                Offer(20, N_("Short"), N_("10 turns each")),
                Offer(40, N_("Standard"), N_("20 turns each")),
                Offer(80, N_("Long"), N_("40 turns each")),
            ),
            allowed=N_("an even number from 20 to 200"),
        ),
    ] = 40
    battle: Annotated[
        bool,
        Option(
            N_("Battle"),
            N_("Whether the domains fight when the grid closes."),
            (
                Offer(True, N_("On"), N_("Each domain fights as a character, and the survivors decide")),
                Offer(False, N_("Off"), N_("The side with more domains wins")),
            ),
        ),
    ] = True
    skills: Annotated[
        Skills,
        Option(
            N_("Skills"),
            N_("Which skills characters can have in the battle."),
            (
                Offer("all", N_("All"), N_("Fury, Pierce, Bash and Charge")),
                Offer("original", N_("Original"), N_("Only Fury, for a simpler battle")),
            ),
        ),
    ] = "all"
