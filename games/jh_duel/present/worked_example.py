"""The short page of the rules, as it holds under a table's options."""

from games.core.cards import Suit
from games.core.language import _, ngettext
from games.core.scene import Example, Variant
from games.jh_duel.options import Deck, DuelOptions
from games.jh_duel.present.pictures import fight, prize_row
from games.jh_duel.rules.battle import Battle, BattlePhase, Roll
from games.jh_duel.rules.prizes import PRIZE_DECKS
from games.jh_duel.rules.raiders import ATTACK, BLACK, PLAIN, RED, WEAPON, pair_of, raider

_KINDS = {"classic": (PLAIN, PLAIN), "lethal": (BLACK, RED), "ward": (WEAPON, ATTACK)}


def example(deck: Deck = "classic", with_prizes: bool = True) -> Example:
    """Both sums are odd, so no option doubles them."""
    cards = {(prize.rank, prize.suit): prize for prize in PRIZE_DECKS[deck]}
    prizes = (cards["King", Suit.SPADES], cards["Jack", Suit.HEARTS])
    pairs = tuple(pair_of(*map(raider, ranks, _KINDS[deck])) for ranks in ((10, 5), (9, 8)))
    hits = (Roll(pairs[0].total, (6, 3)), Roll(pairs[1].total, (4, 2)))
    turned_up = Battle(1, 0, prizes, BattlePhase.LEAD, 0)
    fought = turned_up._replace(phase=BattlePhase.OVER, shown=pairs, takers=(1, 0), hits=hits)
    return Example(
        (prize_row("", turned_up), *fight(fought)) if with_prizes else fight(fought),
        _("The higher sum picks a prize. The weaker pair rolls the higher HIT, and gets the other."),
    )


def variant(options: DuelOptions) -> Variant:
    instead, more = {}, []
    if options.series > 1:
        instead["**Score"] = ngettext(
            "**Score the most points** over {n} series of nine battles. Each battle has two prizes.",
            "**Score the most points** over {n} series of nine battles. Each battle has two prizes.",
            options.series,
        )
    if options.deck == "lethal":
        more.append(_("Black cards add 0.8 and red 0.4. Black prizes add 2 and red 1."))
    if options.deck == "ward":
        instead["Each plays"] = _("Each plays a Weapon and an Attack-Move. The higher **sum** picks a prize.")
    if not options.counter:
        instead["With the lower HIT"] = ""
    if options.haus == "alternate":
        instead["Prizes score"] = _("Prizes score 10 to 50. Three of a rank are a 🏠 **Haus**, for 20 more.")
        instead["🃏"] = _("🃏 **Both Jokers** win a series, 60–0.")
    if options.doubles:
        more.append(_("Equal ranks double a HIT."))
    if options.eid != "off":
        more.append(_("Two ranks that add up to the target double your HIT."))
    # Further points take the room of the example's prizes.
    return Variant(instead, tuple(more), example(options.deck, with_prizes=not more))
