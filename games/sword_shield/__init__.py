"""Sword & Shield."""

from games.core.box import Box
from games.core.language import N_
from games.sword_shield.coach import COACH
from games.sword_shield.lesson import LESSON
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.present import example, present
from games.sword_shield.present.narration import tell_forced
from games.sword_shield.present.worked_example import variant
from games.sword_shield.rules import SwordShield
from games.sword_shield.strategy import STRATEGY

BOX = Box(
    id="sword-shield",
    name="Sword & Shield",
    emoji="⚔️",
    blurb=N_(
        "Trade cards into an open grid to claim the domains between them. "
        "Then every domain fights as a character, and the side with more survivors wins."
    ),
    pitch=N_("Claim a grid, then watch it go to battle"),
    minutes=15,
    score_name=N_("score"),
    players=range(2, 3),
    version=1,
    package=__name__,
    options=SwordShieldOptions,
    rules=SwordShield(),
    present=present,
    example=example,
    strategy=STRATEGY,
    event_options={"turns": "20"},
    tell_forced=tell_forced,
    variant=variant,
    lesson=LESSON,
    coach=COACH,
)
