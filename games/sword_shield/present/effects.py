"""What a trade does to the domains at its cell."""

from enum import Enum

from games.core.language import ngettext
from games.sword_shield.rules.board import DOMAINS_AT, Domain
from games.sword_shield.rules.claiming import Claiming
from games.sword_shield.rules.moves import GridAction, Trade


class Effect(Enum):
    CAPTURE = "capture", 2
    CLAIM = "claim", 1
    BREAK = "break", 1
    LOSE = "lose", -1

    def __init__(self, verb: str, swing: int) -> None:
        self.verb, self.swing = verb, swing

    def counted(self, domains: int) -> str:
        match self:
            case Effect.CAPTURE:
                return ngettext("{n} captured", "{n} captured", domains)
            case Effect.CLAIM:
                return ngettext("{n} claimed", "{n} claimed", domains)
            case Effect.BREAK:
                return ngettext("{n} broken", "{n} broken", domains)
            case Effect.LOSE:
                return ngettext("{n} lost", "{n} lost", domains)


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
