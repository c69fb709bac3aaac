"""The last round of moves, and what each did to anyone's honour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import listed, signed
from games.havoc.present.regiments import BANNERS, short_names
from games.havoc.rules.game import GaveUp, Sent, View
from games.havoc.rules.scoring import honours, tolls
from games.havoc.rules.troops import Troops

MOST_CARDS_NAMED = 3
MOST_SEATS_A_LINE_EACH = 4


class Shift(NamedTuple):
    """What some losses did, by seat: the change in honour, and the regiments of Heroes before and after."""

    changes: list[int]
    crowned_before: list[set[int]]
    crowned: list[set[int]]

    def dethroned(self) -> Iterator[tuple[Seat, str]]:
        """Each seat that lost Heroes, and their colours."""
        for seat, (before, after) in enumerate(zip(self.crowned_before, self.crowned, strict=True)):
            if lost := sorted(before - after):
                yield seat, "".join(BANNERS[regiment].emoji for regiment in lost)


def news(view: View) -> tuple[str, ...]:
    """With more than two seats the picture marks the whole round, so the words keep to the latest move."""
    if view.over:
        return _ending(view, brief=len(view.losses) > MOST_SEATS_A_LINE_EACH)
    marches = last_round(view)
    if len(view.losses) == 2:
        return tuple(line for each in marches for line in (_played(*each), *_thefts(*each)))
    if not marches:
        return ()
    march, shift = marches[-1]
    # The six ways to make the last choice need the room.
    concerns_the_reader = view.marching and view.seat in dict(shift.dethroned())
    return (_played(march, shift), *(_thefts(march, shift) if concerns_the_reader else ()))


def events(view: View) -> tuple[str, ...]:
    if view.over:
        return _ending(view)
    return tuple(line for each in last_round(view) for line in (_with_causes(*each), *_thefts(*each)))


def last_round(view: View) -> list[tuple[Sent, Shift]]:
    losses, marches = view.losses, []
    for march in reversed(view.log[-len(losses) :]):
        assert isinstance(march, Sent)
        losses, shift = _undone(losses, march.fallen)
        marches.append((march, shift))
    return marches[::-1]


def _undone(losses: Sequence[Troops], troops: Troops) -> tuple[tuple[Troops, ...], Shift]:
    """The losses without these troops, and what losing them did."""
    before = tuple(tuple(troop for troop in lost if troop not in troops) for lost in losses)
    changes = [now - then for then, now in zip(honours(before), honours(losses), strict=True)]
    return before, Shift(changes, _crowned(before), _crowned(losses))


def _crowned(losses: Sequence[Troops]) -> list[set[int]]:
    return [{toll.regiment for toll in lost if toll.heroes} for lost in tolls(losses)]


def _lost(seat: Seat, troops: Troops, shift: Shift) -> str:
    """A crown says why the cost is not the sum of the ranks."""
    few = len(troops) <= MOST_CARDS_NAMED
    cards = short_names(troops) if few else ngettext("{n} card", "{n} cards", len(troops))
    crown = " 👑" if any(troop.regiment in shift.crowned[seat] for troop in troops) else ""
    return f"{cards} ({signed(shift.changes[seat])}{crown})"


def _played(march: Sent, shift: Shift) -> str:
    player, card = who(march.seat), short_names((march.troop,))
    if not march.fallen:
        return _("{player} played {card}. Nobody fell.", player=player, card=card)
    lost = _lost(march.seat, march.fallen, shift)
    return _("{player} played {card} and lost {cards}.", player=player, card=card, cards=lost)


def _with_causes(march: Sent, shift: Shift) -> str:
    if not march.fallen:
        return _played(march, shift)
    comrades = tuple(troop for troop in march.fallen if troop.regiment == march.troop.regiment)
    weaker = tuple(troop for troop in march.fallen if troop not in comrades)
    causes = []
    if comrades:
        causes.append(_("{cards} (same colour)", cards=short_names(comrades)))
    if weaker:
        causes.append(_("{cards} (rank {rank} or lower)", cards=short_names(weaker), rank=march.troop.rank))
    return _(
        "{player} played {card} and lost {cards}: {change} honour.",
        player=who(march.seat),
        card=short_names((march.troop,)),
        cards=listed(causes),
        change=signed(shift.changes[march.seat]),
    )


def _thefts(march: Sent, shift: Shift) -> tuple[str, ...]:
    """The one way for honour to change on a rival's turn."""
    losses = [f"{who(seat)} {colours} ({signed(shift.changes[seat])})" for seat, colours in shift.dethroned()]
    return (_("That took 👑 Heroes from {rivals}.", rivals=listed(losses)),) if losses else ()


def _ending(view: View, *, brief: bool = False) -> tuple[str, ...]:
    secrets = [event for event in view.log if isinstance(event, GaveUp)]
    _before, shift = _undone(view.losses, tuple(troop for each in secrets for troop in each.troops))
    told = [
        _("{player} gave up {cards}.", player=who(seat), cards=_lost(seat, troops, shift))
        for seat, troops in secrets
    ]
    if brief:
        pairs = [f"{who(seat)} {_lost(seat, troops, shift)}" for seat, troops in secrets]
        told = [
            _("The cards that they gave up:"),
            *(" · ".join(pairs[at : at + 2]) for at in range(0, len(pairs), 2)),
        ]
    dethroned = [
        f"{who(seat)} {colours}" for seat, colours in shift.dethroned() if not brief or seat == view.seat
    ]
    if dethroned:
        told.append(_("That took 👑 Heroes from {rivals}.", rivals=listed(dethroned)))
    return tuple(told)
