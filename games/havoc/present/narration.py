"""What happened and why, in words."""

from typing import NamedTuple

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import listed, numeral
from games.havoc.present.regiments import BANNERS, short_names
from games.havoc.rules.game import Event, GaveUp, Sent, View
from games.havoc.rules.scoring import Toll, hero_cost, tolls
from games.havoc.rules.troops import REGIMENTS, Troop, Troops

MOST_CARDS_IN_THE_NEWS = 3
LINES_OF_NEWS = 2


class Handover(NamedTuple):
    """A regiment's Heroes, which the last choice took from some seats and left with others."""

    emoji: str
    losers: list[Seat]
    holders: list[Seat]


def events(view: View) -> tuple[str, ...]:
    moved = (
        _(
            "The {regiment} Heroes passed from {losers} to {holders}.",
            regiment=each.emoji,
            losers=listed(map(who, each.losers)),
            holders=listed(map(who, each.holders)),
        )
        for each in _handovers(view)
    )
    return (*map(_tell, view.log[-len(view.losses) :]), *moved)


def news(view: View) -> tuple[str, ...]:
    if not view.over:
        marches = [event for event in view.log[-2:] if isinstance(event, Sent)]
        if view.seat is not None and not view.marching:
            marches = marches[-1:]
        elif marches and marches[-1].seat == view.seat:
            del marches[:-1]
        return tuple(_crown_taken(view, march) or _brief(march) for march in marches)
    moved = [
        _("{regiment} to {holders}", regiment=each.emoji, holders=listed(map(who, each.holders)))
        for each in _handovers(view)
    ]
    if moved:
        return (_("The last cards moved the 👑 Heroes: {changes}.", changes="; ".join(moved)),)
    secrets = [event for event in view.log if isinstance(event, GaveUp)]
    return tuple(map(_tell, secrets)) if len(secrets) <= LINES_OF_NEWS else ()


def _crown_taken(view: View, march: Sent) -> str:
    """The one way for the reader's honour to change on a rival's turn."""
    if view.seat is None or view.seat == march.seat or not march.fallen:
        return ""
    since = view.log[view.log.index(march) + 1 :]
    later = {troop for event in since if isinstance(event, Sent) for troop in event.fallen}
    before, after = _holders_without(view, {*later, *march.fallen}), _holders_without(view, later)
    taken = "".join(
        banner.emoji
        for banner, then, now in zip(BANNERS, before, after, strict=True)
        if view.seat in then and view.seat not in now
    )
    if not taken:
        return ""
    return _("{player} took your 👑 Heroes in {colours}.", player=who(march.seat), colours=taken)


def _handovers(view: View) -> list[Handover]:
    if not view.over:
        return []
    given_up = {troop for event in view.log if isinstance(event, GaveUp) for troop in event.troops}
    before = _holders_without(view, given_up)
    return [
        Handover(banner.emoji, losers, now)
        for banner, then, now in zip(BANNERS, before, _holders_without(view, set()), strict=True)
        if (losers := [seat for seat in then if seat not in now])
    ]


def _holders_without(view: View, troops: set[Troop]) -> list[list[Seat]]:
    """Who would have each regiment's Heroes, had these troops not been lost."""
    losses = [tuple(troop for troop in lost if troop not in troops) for lost in view.losses]
    crowned = [{toll.regiment for toll in lost if toll.heroes} for lost in tolls(losses)]
    return [[seat for seat, held in enumerate(crowned) if regiment in held] for regiment in REGIMENTS]


def _brief(event: Sent) -> str:
    player, card = who(event.seat), short_names((event.troop,))
    if not event.fallen:
        return _("{player} played {card}. Nobody fell.", player=player, card=card)
    if len(event.fallen) <= MOST_CARDS_IN_THE_NEWS:
        return _(
            "{player} played {card} and lost {cards}.",
            player=player,
            card=card,
            cards=short_names(event.fallen),
        )
    return ngettext(
        "{player} played {card} and lost {n} card.",
        "{player} played {card} and lost {n} cards.",
        len(event.fallen),
        player=player,
        card=card,
    )


def _tell(event: Event) -> str:
    player = who(event.seat)
    if isinstance(event, GaveUp):
        return _("{player} gave up {cards}.", player=player, cards=short_names(event.troops))
    if not event.fallen:
        return _brief(event)
    comrades = tuple(troop for troop in event.fallen if troop.regiment == event.troop.regiment)
    weaker = tuple(troop for troop in event.fallen if troop not in comrades)
    causes = []
    if comrades:
        causes.append(_("{cards} (same colour)", cards=short_names(comrades)))
    if weaker:
        causes.append(_("{cards} (rank {rank} or lower)", cards=short_names(weaker), rank=event.troop.rank))
    card = short_names((event.troop,))
    return _("{player} played {card} and lost {cards}.", player=player, card=card, cards=listed(causes))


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
    if view.protection != "none":
        tips.append(
            _("A card shields as many of the newest cards as its rank, so keep high ones for a long line.")
        )
    if view.protection == "full":
        tips.append(_("Unshielded cards fall if they match your card's colour, or do not outrank it."))
    else:
        tips.append(_("A card fells all of its own colour, and any unshielded rank up to its own."))
    tips.append(cost)
    return tips[(view.turn // players - 1) % len(tips)]
