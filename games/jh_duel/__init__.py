"""JH Duel."""

from games.core.box import Box
from games.core.language import N_
from games.core.options import Preset
from games.jh_duel.coach import COACH
from games.jh_duel.lesson import LESSON
from games.jh_duel.options import DuelOptions
from games.jh_duel.present import example, present
from games.jh_duel.present.news import tell_forced
from games.jh_duel.present.worked_example import variant
from games.jh_duel.rules import Duel
from games.jh_duel.strategy import STRATEGY

BOX = Box(
    id="jh-duel",
    name="JH Duel",
    emoji="⛵",
    blurb=N_(
        "Two Viking ships fight for prizes, pair against pair. The higher sum picks one prize, "
        "and the dice settle the other."
    ),
    pitch=N_("Answer pair with pair, and take the better prize"),
    minutes=5,
    score_name=N_("points"),
    players=range(2, 3),
    version=1,
    package=__name__,
    options=DuelOptions,
    rules=Duel(),
    present=present,
    example=example,
    strategy=STRATEGY,
    event_options={"series": "2"},
    presets=(
        Preset(N_("Fair match: 2 series"), {"series": "2"}),
        Preset(N_("Full game: 8 series"), {"series": "8"}),
    ),
    tell_forced=tell_forced,
    variant=variant,
    lesson=LESSON,
    coach=COACH,
)
