"""Why one move is better than another. Weights are rough numbers of domains."""

from collections.abc import Iterator
from typing import NamedTuple

from games.core.coach import Coach, Reason
from games.core.language import _
from games.core.words import numeral
from games.sword_shield.present.effects import effects, swing
from games.sword_shield.present.names import beast, short_name, skill_name
from games.sword_shield.present.narration import changed_domains
from games.sword_shield.present.pictures import compared_picture
from games.sword_shield.rules.battle import Battle
from games.sword_shield.rules.board import cell_name
from games.sword_shield.rules.cards import CARDS, Card, beats
from games.sword_shield.rules.claiming import MOST_EXCHANGES, Claiming
from games.sword_shield.rules.game import View
from games.sword_shield.rules.moves import Attack, GridAction, GridMove, Move, Trade
from games.sword_shield.strategy.survey import best_swing, gainful_strikes, safe_exchanges


class _Turn(NamedTuple):
    """The rest of a turn: perhaps an `exchange`, then a `strike` made in the position `ready`."""

    gain: int
    ready: Claiming
    strike: Trade | None = None
    exchange: Trade | None = None

    @property
    def end(self) -> Claiming:
        return self.ready.after(self.strike) if self.strike else self.ready


def words(view: View, move: Move) -> str:
    if isinstance(move, Attack):
        enemy = beast(move.target)
        if not move.spender:
            return _("destroying {enemy}", enemy=enemy)
        own, skill = beast(move.spender), skill_name(move.spender)
        return _("destroying {enemy} with {character}'s {skill}", enemy=enemy, character=own, skill=skill)
    if not isinstance(move, Trade):
        return _("passing")
    if move.action is GridAction.STRIKE:
        return _("striking {cell} with {card}", **_blanks(move))
    if move.action is GridAction.SWAP:
        return _("swapping {card} at {cell}", **_blanks(move))
    return _("exchanging {card} at {cell}", **_blanks(move))


def reasons(view: View, better: Move, other: Move) -> Iterator[Reason]:
    claiming, battle = view.state.claiming, view.state.battle
    if battle and isinstance(better, Attack) and isinstance(other, Attack):
        yield from _of_the_battle(battle, better, other)
    elif isinstance(better, Trade) and not isinstance(other, Attack):
        theirs = _turn(claiming, other, again=True)
        simple = list(_of_the_grid(claiming, better, _turn(claiming, better, again=False), theirs))
        yield from simple or _of_the_grid(claiming, better, _turn(claiming, better, again=True), theirs)


def _turn(claiming: Claiming, move: GridMove, *, again: bool) -> _Turn:
    after = claiming.after(move)
    if after.mover == claiming.mover:
        return _best_finish(after, again=again)
    return _Turn(swing(effects(claiming, move)) if isinstance(move, Trade) else 0, after)


def _best_finish(claiming: Claiming, *, again: bool) -> _Turn:
    """The strike that gains most. If `again`, one more exchange may come before it."""
    seat, ways = claiming.mover, [_Turn(0, claiming)]
    for card, cell, gain in gainful_strikes(claiming.board, seat, claiming.playable):
        ways.append(_Turn(gain, claiming, Trade(GridAction.STRIKE, card, cell)))
    if again and claiming.exchanges < MOST_EXCHANGES:
        for card, cell in safe_exchanges(claiming.board, seat, claiming.playable):
            exchange = Trade(GridAction.EXCHANGE, card, cell)
            ways.append(_best_finish(claiming.after(exchange), again=False)._replace(exchange=exchange))
    return max(ways, key=lambda way: way.gain)


def _of_the_grid(claiming: Claiming, better: Trade, ours: _Turn, theirs: _Turn) -> Iterator[Reason]:
    extra, figures = ours.gain - theirs.gain, {"gain": ours.gain, "other": numeral(theirs.gain)}
    if ours.gain > 0 and extra > 0:
        if not ours.strike:
            changes = changed_domains(effects(claiming, better), claiming.mover)
            said = _("With {changes}, it gains {gain}, not {other}.", changes=changes, **figures)
            yield Reason("gains", said, extra)
        elif not ours.exchange and ours.strike.card not in claiming.playable:
            figures |= _blanks(ours.strike)
            said = _("It fetches {card} to strike {cell} this turn and gain {gain}, not {other}.", **figures)
            yield Reason("fetches", said, extra + 2)
        else:
            said = _("That gains {gain} on your rival, not {other}.", **figures)
            yield Reason("leads on", _with_the_rest(ours, said), 0.4 * extra)
    seat, rival, ends = claiming.mover, 1 - claiming.mover, (ours.end, theirs.end)
    if any(end.over or end.mover == seat for end in ends):
        return
    reply, other = (best_swing(end.board, rival, end.hands[rival]) for end in ends)
    if other - reply > max(0, -extra):
        said = _("Your rival's best strike then gains {gain}, not {other}.", gain=reply, other=other)
        yield Reason("guards", _with_the_rest(ours, said), 0.6 * (other - reply))
    hand, other_hand = (end.hands[seat] for end in ends)
    if extra < 0 or ours.end.turns_left == 1 or sum(map(_reach, hand)) <= sum(map(_reach, other_hand)):
        return
    kept = sorted((card for card in hand if card not in other_hand), key=_reach)
    missed = sorted((card for card in other_hand if card not in hand), key=_reach)
    if kept and missed and _reach(kept[-1]) > _reach(missed[-1]):
        strong, weak = short_name(kept[-1]), short_name(missed[-1])
        said = _("You are left with {card}, which beats more cards than {other}.", card=strong, other=weak)
        yield Reason("strong card", _with_the_rest(ours, said), 0.5)


def _with_the_rest(turn: _Turn, said: str) -> str:
    """Begins with the moves that must follow for it to be true."""
    if not turn.strike:
        return said
    blanks = _blanks(turn.strike)
    if not turn.exchange:
        return f"{_('After it, strike {cell} with {card}.', **blanks)} {said}"
    blanks |= {"given": short_name(turn.exchange.card), "place": cell_name(turn.exchange.cell)}
    return f"{_('After it, exchange {given} at {place} and strike {cell} with {card}.', **blanks)} {said}"


def _blanks(trade: Trade) -> dict[str, str]:
    return {"card": short_name(trade.card), "cell": cell_name(trade.cell)}


def _reach(card: Card) -> int:
    return sum(beats(card, lying) for lying in CARDS)


def _of_the_battle(battle: Battle, better: Attack, other: Attack) -> Iterator[Reason]:
    (target, spender), (spared, saved) = better, other
    if target.attack > spared.attack:
        said = _("It destroys a higher attack: ⚔️{high}, not ⚔️{low}.", high=target.attack, low=spared.attack)
        yield Reason("disarms", said, 1)
    if saved and not spender:
        said = _("It saves {skill}, which works only once.", skill=skill_name(saved))
        yield Reason("saves skill", said, 2 if target == spared else 0.5)
    if spender and not saved and battle.champion.attack <= target.defence:
        said = _("It destroys an enemy whose 🛡️{defence} only a skill can beat.", defence=target.defence)
        yield Reason("needs skill", said, 0.5)


COACH = Coach(words, reasons, compared_picture)
