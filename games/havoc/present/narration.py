"""Scores and tips, in words."""

from games.core.language import _
from games.core.words import numeral
from games.havoc.present.regiments import BANNERS
from games.havoc.rules.game import View
from games.havoc.rules.scoring import Toll, hero_cost
from games.havoc.rules.troops import Troops


def losses_so_far(tolls: list[Toll]) -> str:
    return " ".join(
        f"{BANNERS[toll.regiment].emoji}×{toll.cards}{'👑' if toll.heroes else ''}" for toll in tolls
    )


def reckoning(tolls: list[Toll], lost: Troops = ()) -> str:
    """One general's final score, regiment by regiment. Given the cards, it shows each sum."""
    costs = []
    for toll in tolls:
        ranks = [str(troop.rank) for troop in sorted(lost) if troop.regiment == toll.regiment]
        working = f" ({'+'.join(ranks)})" if len(ranks) > 1 else ""
        if toll.heroes:
            working = f" (👑 {toll.cards}×{toll.cost // toll.cards})"
        costs.append(f"{BANNERS[toll.regiment].emoji} {numeral(-toll.cost)}{working}")
    return " · ".join(costs)


def heroes_rule(players: int) -> str:
    return _(
        "👑 Heroes: whoever has lost the most of a colour pays {cost} for each, not its rank.",
        cost=hero_cost(players),
    )


def tip(view: View, safe_moves: int) -> str:
    players = len(view.losses)
    if not view.marching:
        return _("Low ranks are cheap, and so is a colour in which you have 👑 Heroes.")
    if view.turn < players:
        return _("Cards that fall on your turn cost you honour. Whoever loses least wins.")
    if not view.deck_size:
        return _("You will lose two of the four cards that you keep, so keep two cheap ones.")
    cost = _(
        "A lost card costs its rank. Lose the most of a colour, and they are 👑 Heroes, at {cost} each.",
        cost=hero_cost(players),
    )
    if not safe_moves:
        return cost
    # These take turns from the second round, so that a first game meets them all.
    tips = []
    if view.protection == "none":
        tips.append(_("A card fells all of its own colour, and any rank up to its own."))
    else:
        tips.append(
            _("A card shields as many of the newest cards as its rank, so keep high ones for a long line.")
        )
    if view.protection == "full":
        tips.append(_("Unshielded cards fall if they match your card's colour, or do not outrank it."))
    elif view.protection == "partial":
        tips.append(_("A card fells all of its own colour, and any unshielded rank up to its own."))
    tips.append(cost)
    return tips[(view.turn // players - 1) % len(tips)]
