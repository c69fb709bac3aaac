"""The short page's example, and what a table's options change on that page."""

from games.core.language import _, ngettext
from games.core.picture import Grid, Mark, Orb
from games.core.scene import Example, Variant
from games.sword_shield.options import SwordShieldOptions
from games.sword_shield.present.pictures import face
from games.sword_shield.rules.cards import SHIELDS, SWORDS


def example(*, battle: bool = True) -> Example:
    rows = (
        (SWORDS[4], SHIELDS[3], SHIELDS[1], SWORDS[2], SHIELDS[4], SWORDS[1]),
        (SHIELDS[0], SWORDS[2], SHIELDS[4], SWORDS[3], SWORDS[0], SHIELDS[2]),
    )
    cells = tuple(
        tuple(face(card, Mark.LAST if (x, y) == (3, 0) else Mark.NONE) for x, card in enumerate(row))
        for y, row in enumerate(rows)
    )
    caption = _(
        "⚔️2 has struck the ⚔️0 at D1. From C1 the four cards now run 1-2-3-4 clockwise, "
        "which claims the domain."
    )
    if battle:
        caption += " " + _("It will fight with attack 5 and defence 5.")
    return Example((Grid(cells, (Orb(2, 0, 0, clockwise=True),)),), caption)


def variant(options: SwordShieldOptions) -> Variant:
    length = ngettext("You each get up to {n} turn.", "You each get up to {n} turns.", options.turns // 2)
    if not options.battle:
        goal = _("**Claim domains.** The side with more at the end wins.")
        return Variant({"**Claim domains": goal, "At the end": ""}, (length,), example(battle=False))
    if options.skills == "original":
        return Variant(more=(_("The only skill is **Fury**: four equal values double one attack."), length))
    return Variant(more=(length,))
