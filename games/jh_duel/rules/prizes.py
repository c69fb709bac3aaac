"""The prize cards, and what a haul of them scores."""

from typing import NamedTuple

from games.core.cards import Suit
from games.jh_duel.options import Deck, Haus

JOKER = "Joker"
POINTS = {"Ace": 40, "King": 30, "Queen": 20, "Jack": 10, JOKER: 50}
COURTS = tuple(rank for rank in POINTS if rank != JOKER)
FIRST_LEAD_BONUS = 5

# By the number held of one rank.
HAUS_BONUS: dict[Haus, tuple[int, ...]] = {"standard": (0, 0, 0, 50, 100), "alternate": (0, 0, 0, 20, 40)}
BOTH_JOKERS_SCORE: dict[Haus, int] = {"standard": 150, "alternate": 60}


class Prize(NamedTuple):
    rank: str
    points: int
    suit: Suit


Prizes = tuple[Prize, ...]
Hauls = tuple[Prizes, ...]


def _prize_deck(red_extra: int, black_extra: int) -> Prizes:
    courts = (
        Prize(rank, POINTS[rank] + (red_extra if suit.is_red else black_extra), suit)
        for rank in COURTS
        for suit in Suit
    )
    return (*courts, *(Prize(JOKER, POINTS[JOKER], suit) for suit in (Suit.HEARTS, Suit.SPADES)))


PRIZE_DECKS: dict[Deck, Prizes] = {
    "classic": _prize_deck(0, 0),
    "lethal": _prize_deck(1, 2),
    "ward": _prize_deck(0, 0),
}


def held(haul: Prizes, rank: str) -> int:
    return [prize.rank for prize in haul].count(rank)


def with_prize(hauls: Hauls, seat: int, prize: Prize) -> Hauls:
    return (hauls[0], (*hauls[1], prize)) if seat else ((*hauls[0], prize), hauls[1])


def ends_series(haul: Prizes, prize: Prize) -> bool:
    """Whether the prize would be this haul's second Joker."""
    return prize.rank == JOKER and held(haul, JOKER) == 1


def joker_winner(hauls: Hauls) -> int | None:
    return next((seat for seat, haul in enumerate(hauls) if held(haul, JOKER) == 2), None)


def haus_gain(haul: Prizes, prize: Prize, haus: Haus) -> int:
    """The bonus that the prize would add to this haul."""
    bonus, before = HAUS_BONUS[haus], held(haul, prize.rank)
    return bonus[before + 1] - bonus[before]


def margin_worth(prize: Prize, haus: Haus) -> int:
    """What a prize adds to its taker's lead by the end of a full series.

    A rank that splits 4–0, 3–1 or 2–2 is two, one or no Haus bonuses ahead, so each card carries half of one.
    """
    return prize.points + (0 if prize.rank == JOKER else HAUS_BONUS[haus][3] // 2)


def card_points(haul: Prizes) -> int:
    return sum([prize.points for prize in haul])


def haus_points(haul: Prizes, haus: Haus) -> int:
    ranks, bonus = [prize.rank for prize in haul], HAUS_BONUS[haus]
    return sum([bonus[ranks.count(rank)] for rank in COURTS])


def scores(hauls: Hauls, first_leader: int, haus: Haus) -> tuple[int, ...]:
    """What a series scores if it ends now."""
    winner = joker_winner(hauls)
    if winner is not None:
        return tuple(BOTH_JOKERS_SCORE[haus] if seat == winner else 0 for seat in (0, 1))
    return tuple(
        card_points(haul) + haus_points(haul, haus) + (FIRST_LEAD_BONUS if seat == first_leader else 0)
        for seat, haul in enumerate(hauls)
    )
