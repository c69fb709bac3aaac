"""How cards and rolls are written."""

from games.core.language import N_, _, ngettext
from games.core.words import decimal, listed
from games.jh_duel.options import DuelOptions
from games.jh_duel.rules.battle import Roll
from games.jh_duel.rules.prizes import COURTS, HAUS_BONUS, JOKER, POINTS, Prize, Prizes
from games.jh_duel.rules.raiders import ATTACK, BLACK, PLAIN, RED, TENTHS, WEAPON, Pair, Raider, Raiders

# From rank 2 up.
_WARD_NAMES = {
    WEAPON: (
        N_("Sling"),
        N_("Staff"),
        N_("Knife"),
        N_("Bow"),
        N_("Spear"),
        N_("Mace"),
        N_("Axe"),
        N_("Sword"),
        N_("Maul"),
    ),
    ATTACK: (
        N_("Jab"),
        N_("Feint"),
        N_("Trip"),
        N_("Hook"),
        N_("Lunge"),
        N_("Chop"),
        N_("Rush"),
        N_("Smite"),
        N_("Fury"),
    ),
}
# A button has one colour of text, so the heart is the emoji, which is red anywhere.
_SIGNS = {BLACK: "♠", RED: "♥\N{VARIATION SELECTOR-16}"}
_HOLDINGS = {
    PLAIN: "{ranks}",
    BLACK: "♠ {ranks}",
    RED: "♥ {ranks}",
    WEAPON: N_("Weapons {ranks}"),
    ATTACK: N_("Attack-Moves {ranks}"),
}
# Translators: the initials of Ace, King, Queen and Jack, as cards in your language print them.
_INITIALS = {"Ace": N_("A"), "King": N_("K"), "Queen": N_("Q"), "Jack": N_("J")}
_PRIZE_NAMES = {
    "Ace": N_("Ace"),
    "King": N_("King"),
    "Queen": N_("Queen"),
    "Jack": N_("Jack"),
    JOKER: N_("Joker"),
}


def figure(tenths: int) -> str:
    whole, rest = divmod(tenths, TENTHS)
    return decimal(tenths / TENTHS) if rest else str(whole)


def ward_name(card: Raider) -> str:
    return _(_WARD_NAMES[card.kind][card.rank - 2]) if card.kind in _WARD_NAMES else ""


def raider_name(card: Raider) -> str:
    return f"{ward_name(card)} {_number(card)}".strip()


def _number(card: Raider) -> str:
    return f"{card.rank}{_SIGNS.get(card.kind, '')}"


def pair_name(pair: Pair) -> str:
    plus = " + " if pair.first.kind == WEAPON else "+"
    return f"{raider_name(pair.first)}{plus}{raider_name(pair.second)}"


def pair_sum(pair: Pair) -> str:
    return f"{_number(pair.first)}+{_number(pair.second)} = {figure(pair.total)}"


def hand_list(hand: Raiders) -> str:
    ranks: dict[str, list[str]] = {}
    for card in hand:
        ranks.setdefault(card.kind, []).append(str(card.rank))
    return " · ".join(
        [_(_HOLDINGS[kind], ranks=" ".join(ranks[kind])) for kind in _HOLDINGS if kind in ranks]
    )


def roll_sum(roll: Roll) -> str:
    return f"{figure(roll.factor)}×{sum(roll.dice)} = {figure(roll.result)}"


def rank_name(rank: str) -> str:
    return _(_PRIZE_NAMES[rank])


def initial(court: str) -> str:
    return _(_INITIALS[court])


def points_text(points: int) -> str:
    return ngettext("{n} point", "{n} points", points)


def prize_name(prize: Prize) -> str:
    """With its suit only where that changes its points."""
    name = rank_name(prize.rank)
    return name if prize.points == POINTS[prize.rank] else name + prize.suit.sign


def prize_list(prizes: Prizes) -> str:
    return listed(f"{prize_name(prize)} ({points_text(prize.points)})" for prize in prizes)


def sets_in(haul: Prizes, options: DuelOptions) -> list[tuple[str, int]]:
    """Each rank held, such as `KKK`, with its Haus bonus."""
    ranks = [prize.rank for prize in haul]
    counts = {rank: ranks.count(rank) for rank in COURTS}
    courts = [
        (initial(rank) * cards, HAUS_BONUS[options.haus][cards]) for rank, cards in counts.items() if cards
    ]
    return courts + [(rank_name(JOKER), 0)] * ranks.count(JOKER)
