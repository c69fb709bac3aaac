"""The worked example, and what a table's options change on the short page of the rules."""

from games.cards_and_dices.options import CardsAndDicesOptions
from games.cards_and_dices.present import pictures
from games.cards_and_dices.rules.units import fielded
from games.core.cards import QUEEN, PlayingCard, Suit
from games.core.language import _
from games.core.picture import Die, Label, Mark, Row
from games.core.scene import Example, Variant


def example() -> Example:
    four, queen = fielded(PlayingCard(4, Suit.CLUBS)), fielded(PlayingCard(QUEEN, Suit.HEARTS))
    pieces = (
        pictures.with_health(four._replace(health=0), Mark.FALLEN),
        Die(2),
        Die(5),
        Label(_("hits"), bright=True),
        pictures.with_health(queen._replace(health=26)),
    )
    return Example(
        (Row("", pieces, spread=True),),
        _(
            "4♣ rolls 2 and 5. A 4 lies between them, so it hits Q♥ and scores 4. "
            "The Queen strikes back and destroys 4♣, so your opponent scores 4 too."
        ),
    )


def variant(options: CardsAndDicesOptions) -> Variant:
    instead = {}
    if options.length == "short":
        instead["**Lead on points"] = _(
            "**Lead on points after the turn that empties the deck, or empty your opponent's board.**"
        )
    if options.counterattack == "sure":
        return Variant(instead)
    instead["A J, Q or K"] = _("A J, Q or K that is hit rolls too, and strikes back 1 time in 12.")
    caption = _(
        "4♣ rolls 2 and 5. A 4 lies between them, so it hits Q♥ and scores 4. "
        "The Queen rolls a lucky 6 and 4, so she destroys 4♣ and your opponent scores 4 too."
    )
    return Variant(instead, example=Example(example().picture, caption))
