"""The worked example, and what each kind of protection changes in the short rules."""

from games.core.language import N_, _
from games.core.picture import Mark, Row
from games.core.scene import Example, Variant
from games.havoc.options import HavocOptions, Protection
from games.havoc.present.regiments import face
from games.havoc.rules.troops import Troop, casualties

CAPTIONS = {
    "full": N_(
        "🔵3 shields the three cards nearest to it. 🔵7 falls for its colour, "
        "and 🔶2 for being rank 3 or lower. That costs 9 honour, unless they are Heroes."
    ),
    "partial": N_(
        "🔵3 shields 🟪4 and 🍀1, but not its own colour, so 🔵7 and 🔵11 fall. "
        "🔶2 falls for being rank 3 or lower. That costs 20 honour, unless they are Heroes."
    ),
    "none": N_(
        "🔵7 and 🔵11 fall for their colour, and 🔶2 and 🍀1 for being rank 3 or lower. "
        "That costs 21 honour, unless they are Heroes."
    ),
}


def example(protection: Protection = "full") -> Example:
    line = (Troop(0, 7), Troop(1, 2), Troop(2, 9), Troop(0, 11), Troop(3, 4), Troop(4, 1))
    fresh = Troop(0, 3)
    fallen, shielded = (
        casualties(line, fresh, protection),
        () if protection == "none" else line[-fresh.rank :],
    )
    cards = [
        face(troop, Mark.FALLEN, _("falls"))
        if troop in fallen
        else face(troop, note=_("shielded") if troop in shielded else _("stands"))
        for troop in line
    ]
    played = face(fresh, Mark.LAST, _("played"))
    return Example((Row("", (*cards, played), spread=True),), _(CAPTIONS[protection]))


def variant(options: HavocOptions) -> Variant:
    instead = {
        "full": {},
        "partial": {
            "Of the rest": _("A card fells all of its own colour, and any unshielded rank up to its own.")
        },
        "none": {
            "It shields": "",
            "Of the rest": _("A card fells all of its own colour, and any rank up to its own."),
        },
    }
    return Variant(instead[options.protection], example=example(options.protection))
