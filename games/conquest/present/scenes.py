from collections.abc import Sequence

from games.conquest.present import choices, narration, pictures
from games.conquest.present.narration import names
from games.conquest.rules import game
from games.core.cards import JACK, KING, PlayingCard, Suit
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.picture import Picture
from games.core.scene import Choice, Hand, Path, Scene, Step, who

SIDE_EMOJI = ("🔴", "⚫")
CARDS_RECALLED = 4


def present(view: game.View, moves: Sequence[game.Move], picked: Path) -> Scene:
    view = game.as_shown(view)
    seat = view.seat
    decision: Picture = ()
    hand, prompt, tip, turns_to_wait = None, "", "", 1
    offered: tuple[Choice, ...] = ()
    ahead: tuple[Step, ...] = ()
    if seat is not None and not view.ending:
        outlook = choices.outlook(view, seat)
        decision = (pictures.decision(outlook, seat, on_turn=bool(moves)),)
        hand, tip = _hand(view, seat), narration.tip(view, outlook.card, outlook.attacking.win)
        if moves:
            prompt = _("Attack with {card}, or hold for a new card?", card=outlook.card)
            offered = tuple(choices.choice(move, outlook) for move in moves)
        elif outlook.deck:
            ahead = tuple(step for move in game.Move for step in choices.choice(move, outlook))
        elif not outlook.stakes:
            # An army never grows, and its last card attacks without being asked.
            turns_to_wait = 0
    return Scene(
        headline=_("The war is over") if view.ending else _("Battle {battle}", battle=view.round + 1),
        events=lambda: narration.events(view),
        news=narration.news(view),
        standings=lambda: tuple(f"{SIDE_EMOJI[seat]} {_army_size(view, seat)}" for seat in game.SEATS),
        position=lambda: _final_count(view) if view.ending else _position(view),
        picture=lambda: (*pictures.table(view), *decision),
        alt=lambda: _alt(view),
        warning=narration.warning(view),
        hand=hand,
        prompt=prompt,
        tip=tip,
        choices=offered,
        ahead=ahead,
        turns_to_wait=turns_to_wait,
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


def _hand(view: game.View, seat: Seat) -> Hand:
    *staked, card = choices.drawn(view, seat)
    army, text = view.armies[seat], _holding(view, seat)
    if card in army.shown:
        text = f"{text} · {_('they have seen {card}', card=card)}"
    row = pictures.hand_row(tuple(staked), card, choices.worth(view, seat), army.cards[len(staked) + 1 :])
    return Hand(text, row, drawn=True)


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
