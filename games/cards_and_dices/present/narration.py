"""What happened and why, in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from games.cards_and_dices.rules.combat import COURT_DICE, Roll, Strike
from games.cards_and_dices.rules.moves import Move
from games.cards_and_dices.rules.state import Deed, Deeds, Merged, Placed, View
from games.cards_and_dices.rules.units import Unit
from games.core.game import Seat
from games.core.language import _, ngettext
from games.core.scene import who
from games.core.words import listed


def rank(unit: Unit) -> str:
    """A 1 is an A only once it has been placed as an Ace."""
    return "1" if unit.attack == 1 else unit.card.letter


@lru_cache(maxsize=1024)
def name(unit: Unit) -> str:
    return rank(unit) + unit.card.suit.sign


def names(units: Iterable[Unit]) -> str:
    return " ".join(map(name, units))


def points(number: int) -> str:
    return ngettext("{n} point", "{n} points", number)


def hits_on(unit: Unit) -> str:
    if unit.is_ace:
        return _("any 1, or a double 6")
    if unit.is_court:
        return _("a 6 with a {die} or a 6", die=COURT_DICE[unit.attack])
    if unit.attack == 1:
        return _("any 1")
    if unit.attack == 6:
        return _("any 6, or a sum of 6")
    if unit.attack > 6:
        return _("a sum of {number}", number=unit.attack)
    return _("a sum of {number}, any {number}, or a die on each side of {number}", number=unit.attack)


def _told_turns(view: View) -> list[tuple[Seat, Deeds]]:
    """The last two turns, counting this one as soon as there is something to tell of it."""
    turns = [*view.log, view.deeds]
    told = [((view.turn - age) % 2, deeds) for age, deeds in enumerate(reversed(turns))]
    return (told[:2] if view.deeds or view.ending else told[1:])[::-1]


def latest_deeds(view: View) -> Deeds:
    told = _told_turns(view)
    return told[-1][1] if told else ()


def latest_mover(view: View) -> Seat:
    return view.mover if view.deeds or view.ending else 1 - view.mover


def unread_turns(view: View) -> list[tuple[Seat, Deeds]]:
    """From the reader's own latest turn on, since a computer replies before they can read of that."""
    turns = _told_turns(view)
    return turns[-1:] if turns and turns[-1][0] == view.seat else turns


def strikes_in(deeds: Deeds) -> list[Strike]:
    return [deed for deed in deeds if isinstance(deed, Strike)]


def news(view: View) -> tuple[str, ...]:
    """Each change of score has a line. The rest is told only of the latest turn."""
    turns = unread_turns(view)
    lines = [line for seat, deeds in turns[:-1] for line in _scoring(seat, strikes_in(deeds))]
    for seat, deeds in turns[-1:]:
        lines += [" ".join(_scoreless(seat, deeds)), *_scoring(seat, strikes_in(deeds))]
    return tuple(line for line in lines if line)


def events(view: View) -> tuple[str, ...]:
    return tuple(" ".join(_sentences(seat, deeds)) or _passed(seat) for seat, deeds in _told_turns(view))


def tell_forced(view: View, seat: Seat, move: Move) -> str:
    """Only the end of a turn is ever forced, and after a last attack that is no surprise."""
    if view.deeds and isinstance(view.deeds[-1], Strike):
        return ""
    return _("{player} had nothing left to do, so the turn ended.", player=who(seat))


def _passed(seat: Seat) -> str:
    return _("{player} passed.", player=who(seat))


def _scoreless(seat: Seat, deeds: Deeds) -> Iterator[str]:
    if not deeds:
        yield _passed(seat)
    if placed := names(deed.unit for deed in deeds if isinstance(deed, Placed)):
        yield _("{player} placed {cards}.", player=who(seat), cards=placed)
    if merged := names(deed.unit for deed in deeds if isinstance(deed, Merged)):
        yield _("{player} merged into {cards}.", player=who(seat), cards=merged)
    strikes = strikes_in(deeds)
    if strikes and not any(strike.dealt for strike in strikes):
        yield ngettext("{player} missed.", "{player} missed {n} times.", len(strikes), player=who(seat))


def _scoring(seat: Seat, strikes: Sequence[Strike]) -> Iterator[str]:
    """Each sentence is about the player who scored."""
    if hits := [strike for strike in strikes if strike.dealt]:
        yield _damage(who(seat), hits)
    player, taken = who(1 - seat), sum(strike.taken for strike in strikes)
    if lost := names(strike.attacker for strike in strikes if strike.attacker_fell):
        yield _(
            "{player} struck back and destroyed {lost} (+{taken}).", player=player, lost=lost, taken=taken
        )
    elif taken:
        yield _("{player} struck back (+{taken}).", player=player, taken=taken)


def _damage(player: str, hits: Sequence[Strike]) -> str:
    last_hits = {strike.target.card: strike for strike in hits}.values()
    destroyed = names(strike.target for strike in last_hits if strike.target_fell)
    hurt = names(strike.target for strike in last_hits if not strike.target_fell)
    blanks = {"player": player, "dealt": sum(strike.dealt for strike in hits)}
    if destroyed and hurt:
        return _(
            "{player} destroyed {cards} and hit {hurt} (+{dealt}).", cards=destroyed, hurt=hurt, **blanks
        )
    if destroyed:
        return _("{player} destroyed {cards} (+{dealt}).", cards=destroyed, **blanks)
    return _("{player} hit {cards} (+{dealt}).", cards=hurt, **blanks)


def _sentences(seat: Seat, deeds: Deeds) -> Iterator[str]:
    player = who(seat)
    for _about, group in groupby(deeds, _subject):
        run = tuple(group)
        if placed := [name(deed.unit) for deed in run if isinstance(deed, Placed)]:
            yield _("{player} placed {cards}.", player=player, cards=listed(placed))
        yield from (_merger(player, deed) for deed in run if isinstance(deed, Merged))
        if strikes := strikes_in(run):
            yield _("{player} attacked {card}.", player=player, card=name(strikes[0].target))
            for strike in strikes:
                yield _blow(strike)
                if strike.taken or strike.answer:
                    yield _counterattack(strike)


def _subject(deed: Deed) -> object:
    """Deeds in a row are told together if they are of one kind, and attacks if they have one target."""
    return deed.target.card if isinstance(deed, Strike) else type(deed)


def _merger(player: str, deed: Merged) -> str:
    return _(
        "{player} merged {joining} into {card} (health {health}).",
        player=player,
        joining=name(deed.unit._replace(card=deed.joining)),
        card=name(deed.unit),
        health=deed.unit.health,
    )


def _blow(strike: Strike) -> str:
    card, dice = name(strike.attacker), _dice(strike.roll)
    if not strike.dealt:
        return _("{card} {dice} missed.", card=card, dice=dice)
    if strike.target_fell:
        return _("{card} {dice} **destroyed it** (+{dealt}).", card=card, dice=dice, dealt=strike.dealt)
    return _("{card} {dice} **hit for {dealt}**.", card=card, dice=dice, dealt=strike.dealt)


def _counterattack(strike: Strike) -> str:
    card = name(strike.target)
    if strike.answer:
        card = f"{card} {_dice(strike.answer)}"
    if strike.attacker_fell:
        return _(
            "{card} struck back and destroyed {lost} (+{taken}).",
            card=card,
            lost=name(strike.attacker),
            taken=strike.taken,
        )
    if strike.taken:
        return _("{card} struck back for {taken}.", card=card, taken=strike.taken)
    return _("{card} struck back and missed.", card=card)


def _dice(roll: Roll) -> str:
    return f"🎲{roll[0]}·{roll[1]}"
