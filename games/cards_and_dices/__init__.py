"""Cards and Dices."""

from games.cards_and_dices.coach import COACH
from games.cards_and_dices.lesson import LESSON
from games.cards_and_dices.options import CardsAndDicesOptions
from games.cards_and_dices.present import example, narration, present, rush, variant
from games.cards_and_dices.rules import CardsAndDices
from games.cards_and_dices.strategy import STRATEGY
from games.core.box import Box
from games.core.language import N_
from games.core.options import Preset

BOX = Box(
    id="cards-and-dices",
    name="Cards and Dices",
    emoji="🎲",
    blurb=N_(
        "Your cards fight and the dice decide. Trust the steady low numbers, or gamble on a King or an Ace."
    ),
    pitch=N_("Attack with your cards, and let the dice decide"),
    minutes=25,
    score_name=N_("points"),
    players=range(2, 3),
    version=1,
    package=__name__,
    options=CardsAndDicesOptions,
    rules=CardsAndDices(),
    present=present,
    example=example,
    strategy=STRATEGY,
    event_options={"length": "short"},
    presets=(Preset(N_("Short game (suggested)"), {"length": "short"}),),
    tell_forced=narration.tell_forced,
    shortcut=rush.next_move,
    variant=variant,
    lesson=LESSON,
    coach=COACH,
)
