"""Havoc on Parade."""

from games.core.box import Box, DailyTerms
from games.core.language import N_
from games.havoc.coach import COACH
from games.havoc.lesson import LESSON
from games.havoc.options import HavocOptions
from games.havoc.present import example, line_up, present, variant
from games.havoc.rules import Havoc, turns_left
from games.havoc.rules.scoring import honours
from games.havoc.strategy import STRATEGY

BOX = Box(
    id="havoc",
    name="Havoc on Parade",
    emoji="🎺",
    blurb=N_(
        "Send troops to the front, one card a turn. Those who fall on your turn cost you honour, "
        "and the general who loses least wins."
    ),
    pitch=N_("Add a card to the line, and lose as few as you can"),
    minutes=10,
    score_name=N_("honour"),
    players=range(2, 7),
    version=1,
    package=__name__,
    options=HavocOptions,
    rules=Havoc(),
    present=present,
    example=example,
    strategy=STRATEGY,
    event_options={"cards": "50"},
    turns_left=turns_left,
    variant=variant,
    line_up=line_up,
    lesson=LESSON,
    coach=COACH,
    suited=lambda seats: {"cards": "77" if seats >= 5 else "60"},
    daily=DailyTerms(computers=2, options={"cards": "39"}, scores=lambda view: honours(view.losses)),
)
