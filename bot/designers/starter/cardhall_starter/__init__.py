"""The box holds all that Cardhall needs. Read rules.py first, then present.py and computer.py."""

from games.core.box import Box
from games.core.strategy import Strategy

from . import computer, present, rules

BOX = Box(
    # Stored tables hold the id and the version. Raise the version when old moves would play differently.
    id="starter",
    version=1,
    name="Starter",
    emoji="🃏",
    blurb="Everyone plays a card, and the highest takes the prize.",
    pitch="Spend your high cards on the best prizes",
    minutes=2,
    score_name="points",
    players=range(2, 5),
    package=__name__,
    options=rules.Options,
    rules=rules.Rules(),
    present=present.scene,
    example=present.example,
    # `hard` needs no code: it plays the game out `effort` times before each move.
    strategy=Strategy(computer.easy, computer.normal, effort=400),
)
