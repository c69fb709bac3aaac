"""What a trade does to the domains at its cell."""

from enum import Enum

from games.core.game import Seat
from games.core.language import ngettext
from games.core.scene import who
from games.sword_shield.rules.board import DOMAINS_AT, Domain
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.moves import GridAction, Trade


class Effect(Enum):
    CLAIM = "claim", 1
    CAPTURE = "capture", 2
    BREAK = "break", 1
    LOSE = "lose", -1

    def __init__(self, verb: str, swing: int) -> None:
        self.verb, self.swing = verb, swing

    def counted(self, domains: int, mover: Seat) -> str:
        own, rival = who(mover), who(1 - mover)
        match self:
            case Effect.CLAIM:
                return ngettext("{n} domain claimed", "{n} domains claimed", domains)
            case Effect.CAPTURE:
                return ngettext(
                    "{n} captured from {player}", "{n} captured from {player}", domains, player=rival
                )
            case Effect.BREAK | Effect.LOSE:
                owner = own if self is Effect.LOSE else rival
                return ngettext("{n} of {player}'s broken", "{n} of {player}'s broken", domains, player=owner)


ORDER_TOLD = tuple(Effect)
WINNING = Effect.CAPTURE, Effect.CLAIM

Effects = dict[Effect, list[Domain]]


def effects(claiming: Claiming, trade: Trade) -> Effects:
    """The domains that change hands. One whose orb only turns is left out."""
    if trade.action is GridAction.SWAP:
        return {}
    found: list[tuple[Effect, Domain]] = []
    board, striking = claiming.board, trade.action is GridAction.STRIKE
    after = board.with_card(trade.card, trade.cell, claiming.mover, claiming=striking)
    for domain, _ in DOMAINS_AT[trade.cell]:
        old, new = board.orbs[domain], after.orbs[domain]
        if new and not old:
            found.append((Effect.CLAIM, domain))
        elif old and not new:
            found.append((Effect.LOSE if old.seat == claiming.mover else Effect.BREAK, domain))
        elif old and new and old.seat != new.seat:
            found.append((Effect.CAPTURE, domain))
    changes: Effects = {}
    for effect, domain in sorted(found, key=lambda each: ORDER_TOLD.index(each[0])):
        changes.setdefault(effect, []).append(domain)
    return changes


def swing(changes: Effects) -> int:
    """How much the mover's lead in domains grows."""
    return sum(effect.swing * len(domains) for effect, domains in changes.items())


def won(changes: Effects) -> list[Domain]:
    return [domain for effect in WINNING for domain in changes.get(effect, ())]
