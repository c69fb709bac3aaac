from collections.abc import Sequence

from games.conquest.present import choices, narration, pictures
from games.conquest.present.narration import names
from games.conquest.rules import game
from games.conquest.rules.powers import points_with
from games.core.cards import JACK, KING, PlayingCard, Suit
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Picture
from games.core.scene import Choice, Example, Hand, Path, Scene, who

SIDE_EMOJI = ("🔴", "⚫")
CARDS_RECALLED = 4


def present(view: game.View, moves: Sequence[game.Move], picked: Path) -> Scene:
    view = game.as_shown(view)
    decision: Picture = ()
    prompt, tip = "", ""
    offered: tuple[Choice, ...] = ()
    if moves:
        outlook = choices.outlook(view)
        decision = (pictures.decision(outlook),)
        prompt = _("Attack with {card}, or hold for a new card?", card=outlook.card)
        tip = narration.tip(view, outlook.card, outlook.attacking.win)
        offered = tuple(choices.choice(move, outlook) for move in moves)
    return Scene(
        headline=_("The war is over") if view.ending else _("Round {round}", round=view.round + 1),
        events=lambda: narration.events(view),
        news=narration.news(view),
        standings=lambda: tuple(f"{SIDE_EMOJI[seat]} {_army_size(view, seat)}" for seat in game.SEATS),
        position=lambda: _final_count(view) if view.ending else _position(view),
        picture=lambda: (*pictures.table(view), *decision),
        alt=lambda: _alt(view),
        warning=narration.warning(view),
        hand=None if view.seat is None or view.ending else _hand(view, view.seat, on_turn=bool(moves)),
        prompt=prompt,
        tip=tip,
        choices=offered,
    )


def example() -> Example:
    red = (PlayingCard(JACK, Suit.HEARTS), PlayingCard(KING, Suit.DIAMONDS), PlayingCard(4, Suit.HEARTS))
    black = (PlayingCard(9, Suit.SPADES),)
    battle = game.Battle(
        0, False, (game.Force(0, red, 14), game.Force(1, black, 9)), 1, (PlayingCard(2, Suit.CLUBS),)
    )
    return Example(
        pictures.battle_bands(battle, points_with(queen=5, king=10)),
        _(
            "Black holds, staking 2♣, and draws 9♠. Red attacks with J♥, which turns up K♦ and 4♥. "
            "14 beats 9, so Red destroys both."
        ),
    )


def _army_size(view: game.View, seat: Seat) -> str:
    cards = len(view.armies[seat].cards)
    return ngettext("{side}, {n} card", "{side}, {n} cards", cards, side=_(game.SIDE_NAMES[seat]))


def _final_count(view: game.View) -> tuple[str, ...]:
    return tuple(
        ngettext(
            "{player} destroyed {destroyed} and has {n} card left.",
            "{player} destroyed {destroyed} and has {n} cards left.",
            len(view.armies[seat].cards),
            player=who(seat),
            destroyed=len(view.armies[1 - seat].lost),
        )
        for seat in game.SEATS
    )


def _position(view: game.View) -> tuple[str, ...]:
    sides = [_strength(view, seat) for seat in game.SEATS]
    recalled = () if view.seat is None else _recalled(view, 1 - view.seat)
    return (*sides, narration.powers(view.points), *recalled)


def _strength(view: game.View, seat: Seat) -> str:
    strength = _(
        "{player}: **{staked} staked**, {deck} in deck",
        player=who(seat),
        staked=game.stakes(view, seat),
        deck=game.deck_size(view, seat),
    )
    lost_ranks = [card.rank for card in view.armies[seat].lost]
    courts = " ".join(
        PlayingCard(rank, Suit.HEARTS).letter
        for rank in range(KING, JACK - 1, -1)
        for _copy in range(2 - lost_ranks.count(rank))
    )
    return f"{strength} · {_('still has {cards}', cards=courts)}" if courts else strength


def _recalled(view: game.View, rival: Seat) -> tuple[str, ...]:
    if not any(view.armies[rival].cards[: game.stakes(view, rival) + 1 + CARDS_RECALLED]):
        return ()
    return (_("🧠 Theirs, from memory: {cards}", cards=_holding(view, rival)),)


def _holding(view: game.View, seat: Seat) -> str:
    """The seat's card, stakes and next cards, as far as the viewer knows them."""
    cards, place = view.armies[seat].cards, game.stakes(view, seat)
    staked, card, coming = cards[:place], cards[place], cards[place + 1 :][:CARDS_RECALLED]
    facts = [
        _("**{card}**, value {value}", card=card, value=choices.worth(view, seat))
        if card
        else _("card unknown")
    ]
    if any(staked):
        facts.append(_("staked {cards}", cards=names(staked)))
    if any(coming):
        facts.append(_("next {cards}", cards=names(coming).rstrip(" ?")))
    return " · ".join(facts)


def _hand(view: game.View, seat: Seat, on_turn: bool) -> Hand:
    *staked, card = choices.drawn(view, seat)
    army, text = view.armies[seat], _holding(view, seat)
    if card in army.shown:
        text = f"{text} · {_('they have seen {card}', card=card)}"
    row = pictures.hand_row(tuple(staked), card, choices.worth(view, seat), army.cards[len(staked) + 1 :])
    return Hand(text, row, drawn=on_turn)


def _alt(view: game.View) -> str:
    sentences = []
    if view.log:
        red, black = view.log[-1].forces
        sentences.append(
            _(
                "Last battle: {red} for {red_value}, {black} for {black_value}.",
                red=names(red.chain),
                red_value=red.value,
                black=names(black.chain),
                black_value=black.value,
            )
        )
    sentences += (
        ngettext(
            "{side} has {n} card, with {staked} staked.",
            "{side} has {n} cards, with {staked} staked.",
            len(view.armies[seat].cards),
            side=_(game.SIDE_NAMES[seat]),
            staked=game.stakes(view, seat),
        )
        for seat in game.SEATS
    )
    return " ".join(sentences)
