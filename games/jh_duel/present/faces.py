"""How prizes and number cards are drawn."""

from functools import lru_cache

from games.core.game import Seat
from games.core.picture import Card, Colour, Mark, Symbol, Tone
from games.jh_duel.present.names import initial, rank_name
from games.jh_duel.rules.prizes import JOKER, Prize
from games.jh_duel.rules.raiders import ATTACK, BLACK, PLAIN, RED, WEAPON, Raider

_LOOKS = {
    RED: (Symbol.HEART, Colour.RED),
    BLACK: (Symbol.SPADE, Colour.BLACK),
    WEAPON: (Symbol.SWORD, Colour.BLUE),
    ATTACK: (Symbol.BOLT, Colour.ORANGE),
}


def prize_face(prize: Prize, mark: Mark = Mark.NONE, note: str = "", tone: Tone = Tone.PLAIN) -> Card:
    if prize.rank == JOKER:
        return Card(rank_name(JOKER), Symbol.STAR, Colour.PURPLE, mark, note, tone=tone)
    return Card(initial(prize.rank), prize.suit.symbol, prize.suit.colour, mark, note, tone=tone)


@lru_cache(maxsize=1024)
def raider_face(
    card: Raider, seat: Seat, mark: Mark = Mark.NONE, note: str = "", tone: Tone = Tone.PLAIN
) -> Card:
    symbol, colour = _LOOKS[(RED, BLACK)[seat] if card.kind == PLAIN else card.kind]
    return Card(str(card.rank), symbol, colour, mark, note, tone=tone)
