from typing import Annotated, Literal

from pydantic import Field

from games.core.language import N_
from games.core.options import GameOptions, Offer, Option

MOST_SERIES = 15

Deck = Literal["classic", "lethal", "ward"]
Haus = Literal["standard", "alternate"]


class DuelOptions(GameOptions):
    series: Annotated[
        int,
        Field(ge=1, le=MOST_SERIES),
        Option(
            N_("Length"),
            N_("How many series of nine battles are played. Two is the fair match: each player leads one."),
            (
                Offer(1, N_("One series"), N_("Up to nine battles, and harder for whoever leads first")),
                Offer(2, N_("Two series"), N_("The fair match, since leading first is a handicap")),
                Offer(3, N_("Three series"), N_("Points add up over the three")),
                Offer(8, N_("Eight series"), N_("A long campaign, for a whole evening")),
            ),
            allowed=N_("a number from 1 to 15"),
        ),
    ] = 1
    deck: Annotated[
        Deck,
        Option(
            N_("Deck"),
            N_("Which cards the players hold."),
            (
                Offer("classic", N_("Classic"), N_("Two each of 2 to 10")),
                Offer(
                    "lethal",
                    N_("Lethal"),
                    N_("Black cards count +0.8 and red +0.4; black prizes +2 and red +1"),
                ),
                Offer("ward", N_("WARD"), N_("A pair is one Weapon and one Attack-Move, each from 2 to 10")),
            ),
        ),
    ] = "classic"
    counter: Annotated[
        bool,
        Option(
            N_("Counters"),
            N_("Whether the player with the lower HIT may roll again for the prize."),
            (
                Offer(True, N_("On"), N_("Three counters each in a series")),
                Offer(False, N_("Off"), N_("The higher HIT always takes the prize")),
            ),
        ),
    ] = True
    haus: Annotated[
        Haus,
        Option(
            N_("Haus"),
            N_("The bonus for prizes of one rank."),
            (
                Offer("standard", N_("Standard"), N_("+50 for three, +100 for four; both Jokers score 150")),
                Offer("alternate", N_("Alternate"), N_("+20 for three, +40 for four; both Jokers score 60")),
            ),
        ),
    ] = "standard"
    doubles: Annotated[
        bool,
        Option(
            N_("Doubles II"),
            N_("Whether a pair of equal ranks doubles its HIT."),
            (
                Offer(False, N_("Off"), N_("Equal ranks are a pair like any other")),
                Offer(True, N_("On"), N_("A pair of equal ranks doubles its HIT")),
            ),
        ),
    ] = False
    eid: Annotated[
        Literal["off", "game", "series"],
        Option(
            N_("Doubles EI-D"),
            N_("A die sets a target from 8 to 18. A pair that adds up to it doubles its HIT."),
            (
                Offer("off", N_("Off"), N_("No target")),
                Offer("game", N_("Once a game"), N_("One target for the whole game")),
                Offer("series", N_("Each series"), N_("A new target for each series")),
            ),
        ),
    ] = "off"
