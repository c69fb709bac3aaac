"""The two buttons, and the chances of each."""

from typing import NamedTuple

from games.conquest.rules.game import Move, View, deck_size, stakes
from games.conquest.rules.odds import Odds, odds, prospects
from games.core.cards import PlayingCard
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import Choice, Step, Tone
from games.core.words import percent


class Dilemma(NamedTuple):
    """What a seat weighs. `holding` is for their next card, against the card that the other has now."""

    card: PlayingCard
    worth: str
    attacking: Odds
    next_card: PlayingCard | None
    holding: Odds
    stakes: int
    their_stakes: int
    deck: int


def drawn(view: View, seat: Seat) -> tuple[PlayingCard, ...]:
    """The viewer's own stakes, then the card in their hand."""
    return tuple(card for card in view.armies[seat].cards[: stakes(view, seat) + 1] if card)


def worth(view: View, seat: Seat) -> str:
    values = prospects(view, seat, stakes(view, seat))
    least, most = min(values), max(values)
    return str(least) if least == most else _("{least} to {most}", least=least, most=most)


def outlook(view: View, seat: Seat) -> Dilemma:
    place, their_place, deck = stakes(view, seat), stakes(view, 1 - seat), deck_size(view, seat)
    theirs = prospects(view, 1 - seat, their_place)
    return Dilemma(
        card=drawn(view, seat)[-1],
        worth=worth(view, seat),
        attacking=odds(prospects(view, seat, place), theirs),
        next_card=view.armies[seat].cards[place + 1] if deck else None,
        holding=odds(prospects(view, seat, place + 1), theirs) if deck else Odds(0, 0),
        stakes=place,
        their_stakes=their_place,
        deck=deck,
    )


def choice(move: Move, outlook: Dilemma) -> Choice:
    return (_attack(outlook) if move is Move.ATTACK else _hold(outlook),)


def _attack(outlook: Dilemma) -> Step:
    chances = outlook.attacking
    detail = ngettext(
        "**Attack** with {card}: {odds}. It risks your {n} card for their {theirs}, plus any turned up.",
        "**Attack** with {card}: {odds}. It risks your {n} cards for their {theirs}, plus any turned up.",
        outlook.stakes + 1,
        card=outlook.card,
        odds=_in_words(chances),
        theirs=outlook.their_stakes + 1,
    )
    tone = Tone.MAIN if chances.win >= max(1 / 2, outlook.holding.win) else Tone.PLAIN
    return Step(Move.ATTACK.value, _("Attack"), "⚔️", tone, detail)


def _hold(outlook: Dilemma) -> Step:
    if outlook.next_card:
        sentences = [_("**Hold** stakes {card} and draws {next}.", card=outlook.card, next=outlook.next_card)]
    else:
        sentences = [_("**Hold** stakes {card} and draws another.", card=outlook.card)]
    sentences.append(_("Against their present card: {odds}.", odds=_in_words(outlook.holding)))
    if outlook.deck == 1:
        sentences.append(_("That puts your whole army at risk."))
    return Step(Move.HOLD.value, _("Hold"), "✋", detail=" ".join(sentences))


def _in_words(chances: Odds) -> str:
    if chances.tie == 1:
        return _("a certain tie")
    if chances.tie:
        return _(
            "{win} to win this battle, {tie} to tie it", win=percent(chances.win), tie=percent(chances.tie)
        )
    return _("{win} to win this battle", win=percent(chances.win))
