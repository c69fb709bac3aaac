"""What happened and why, in words."""

from collections.abc import Iterable

from games.conquest.rules.game import MOST_TIES, SEATS, Battle, Force, Move, View, deck_size, mover, stakes
from games.conquest.rules.powers import Points, calls
from games.core.cards import JACK, KING, QUEEN, PlayingCard
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import labelled

TIES_WORTH_A_WARNING = 3


def names(cards: Iterable[PlayingCard | None]) -> str:
    return " ".join(str(card) if card else "?" for card in cards)


def events(view: View) -> tuple[str, ...]:
    battles = [line for battle in _recent_battles(view) for line in _tell(battle, view.points)]
    return (*battles, *_holds(view))


def news(view: View) -> tuple[str, ...]:
    if view.seat is None:
        last_battle = view.log[-1:] if view.holds <= 1 else ()
        return (*map(_brief, last_battle), *_holds(view))
    if view.holds and view.seat != mover(view):
        return (_("✋ You held, staking a card."),)
    battles = [_own_battle(battle, view.seat) for battle in unseen_battles(view)]
    return (*battles, *_holds(view))


def unseen_battles(view: View) -> tuple[Battle, ...]:
    """The battles since the viewer's latest choice."""
    if view.seat is None or stakes(view, view.seat):
        return ()
    return _recent_battles(view)


def tell_forced(view: View, seat: Seat, move: Move) -> str:
    return _("With no deck, {player} had to attack.", player=who(seat))


def _recent_battles(view: View) -> tuple[Battle, ...]:
    """Back to the last battle before the viewer's latest choice. For a spectator, anyone's choice counts."""
    choosers = SEATS if view.seat is None else (view.seat,)
    has_chosen = any(stakes(view, seat) for seat in choosers)
    first = len(view.log) - 1
    while first > 0 and not has_chosen and not any(_chose_in(view.log[first], seat) for seat in choosers):
        first -= 1
    return view.log[first:]


def _chose_in(battle: Battle, seat: Seat) -> bool:
    return battle.forces[seat].stakes > 0 or (battle.attacker == seat and not battle.forced)


def _spoils(battle: Battle, loser: Seat) -> int:
    return battle.forces[loser].stakes + len(battle.forces[loser].chain)


def _brief(battle: Battle) -> str:
    if battle.loser is None:
        return _result(battle)
    return ngettext(
        "{player} destroyed {n} card, {high} to {low}.",
        "{player} destroyed {n} cards, {high} to {low}.",
        _spoils(battle, battle.loser),
        player=who(1 - battle.loser),
        high=battle.forces[1 - battle.loser].value,
        low=battle.forces[battle.loser].value,
    )


def _own_battle(battle: Battle, seat: Seat) -> str:
    attacked, rival = battle.attacker == seat, who(1 - seat)
    if battle.loser is None:
        return _("You attacked, and tied.") if attacked else _("{player} attacked, and tied.", player=rival)
    cards = _spoils(battle, battle.loser)
    if battle.loser == seat and attacked:
        return ngettext("You attacked and **lost {n} card**.", "You attacked and **lost {n} cards**.", cards)
    if battle.loser == seat:
        return ngettext(
            "{player} attacked. You **lost {n} card**.",
            "{player} attacked. You **lost {n} cards**.",
            cards,
            player=rival,
        )
    if attacked:
        return ngettext(
            "You attacked and **destroyed {n} card**.", "You attacked and **destroyed {n} cards**.", cards
        )
    return ngettext(
        "{player} attacked. You **destroyed {n} card**.",
        "{player} attacked. You **destroyed {n} cards**.",
        cards,
        player=rival,
    )


def _tell(battle: Battle, points: Points) -> list[str]:
    attacker, defender = battle.attacker, 1 - battle.attacker
    forces = battle.forces
    opening = _(
        "⚔️ {player} attacked: {card} against {other}.",
        player=who(attacker),
        card=forces[attacker].chain[0],
        other=forces[defender].chain[0],
    )
    chains = [
        labelled(who(seat), _reckoning(forces[seat], points))
        for seat in (attacker, defender)
        if forces[seat].chain[0].rank >= JACK
    ]
    return [opening, *chains, _result(battle)] if chains else [f"{opening} {_result(battle)}"]


def _reckoning(force: Force, points: Points) -> str:
    """Each card of the chain in the order that it acted."""
    links = []
    for card, more in zip(force.chain, calls([card.rank for card in force.chain]), strict=True):
        if card.rank != JACK:
            links.append(f"{card} +{points[card.rank]}")
        elif more:
            links.append(_("{card} turns up {cards}", card=card, cards=more))
        else:
            links.append(_("{card} finds the deck empty", card=card))
    return f"{' → '.join(links)} = **{force.value}**"


def _result(battle: Battle) -> str:
    if battle.loser is None:
        return _("Tied at {value}: both kept their cards.", value=battle.forces[0].value)
    winning, losing = battle.forces[1 - battle.loser], battle.forces[battle.loser]
    sentences = [
        _(
            "{player} won **{high} to {low}** and destroyed {cards}.",
            player=who(1 - battle.loser),
            high=winning.value,
            low=losing.value,
            cards=names(losing.chain),
        )
    ]
    if losing.stakes:
        staked = names(battle.captured_stakes)
        sentences.append(
            ngettext(
                "The stake {cards} went too.", "The stakes {cards} went too.", losing.stakes, cards=staked
            )
        )
    if winning.stakes:
        sentences.append(
            ngettext("The winner kept {n} stake.", "The winner kept {n} stakes.", winning.stakes)
        )
    return " ".join(sentences)


def _holds(view: View) -> tuple[str, ...]:
    if not view.holds:
        return ()
    last = 1 - mover(view)
    if view.holds == 1:
        return (_("✋ {player} held, staking a card.", player=who(last)),)
    if view.seat == mover(view):
        return (_("✋ You held, and so did {player}.", player=who(last)),)
    return (_("✋ {first} held, and so did {second}.", first=who(1 - last), second=who(last)),)


def powers(points: Points) -> str:
    return _("**J** turns up 2 · **Q** +{queen} · **K** +{king}", queen=points[QUEEN], king=points[KING])


def warning(view: View) -> str:
    if view.ending:
        return ""
    warnings = [
        _("{player} has no deck left, and is one defeat from losing.", player=who(seat))
        for seat in SEATS
        if not deck_size(view, seat)
    ]
    if view.ties >= TIES_WORTH_A_WARNING:
        warnings.append(
            ngettext(
                "{n} tie in a row. At {most}, the larger army wins.",
                "{n} ties in a row. At {most}, the larger army wins.",
                view.ties,
                most=MOST_TIES,
            )
        )
    return " ".join(warnings)


def tip(view: View, card: PlayingCard, chance_to_win: float) -> str:
    seat = mover(view) if view.seat is None else view.seat
    staked = stakes(view, seat)
    # Each seat opens one of the first two rounds, so both meet the goal first.
    if view.round < len(SEATS) and not staked:
        return _("Destroy all their cards to win. In an attack, the higher value destroys the lower.")
    if card.rank == JACK:
        return _("A Jack turns up your next two cards, and is worth their sum.")
    if card.rank == QUEEN:
        return _("In battle, a Queen is {bonus} plus your next card.", bonus=view.points[QUEEN])
    if card.rank == KING:
        return _("In battle, a King is {bonus} plus your next card.", bonus=view.points[KING])
    if staked:
        return _("Stakes add no value. Lose the battle, and you lose them too.")
    if seat != mover(view):
        return _("If they attack, you fight with this card. If they hold, it is your turn.")
    if chance_to_win < 1 / 2:
        return _("Hold stakes this card and draws another. Lose the battle, and you lose both.")
    return _("A winner's cards go back under their deck. The loser's leave the game.")
