"""Conquest."""

from games.conquest.coach import COACH
from games.conquest.lesson import LESSON
from games.conquest.options import ConquestOptions
from games.conquest.present import example, present, variant
from games.conquest.present.narration import tell_forced
from games.conquest.rules import Conquest
from games.conquest.strategy import STRATEGY
from games.core.box import Box
from games.core.language import N_

BOX = Box(
    id="conquest",
    name="Conquest",
    emoji="🏰",
    blurb=N_(
        "Only you know your card. Fight with it now, or stake it and hope for better, until one army is gone."
    ),
    pitch=N_("Fight with your hidden card, or stake it for a better one"),
    minutes=10,
    score_name=N_("cards"),
    players=range(2, 3),
    version=1,
    package=__name__,
    options=ConquestOptions,
    rules=Conquest(),
    present=present,
    example=example,
    strategy=STRATEGY,
    tell_forced=tell_forced,
    variant=variant,
    lesson=LESSON,
    coach=COACH,
)
