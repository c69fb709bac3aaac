"""The buttons. Where a kind of move can be made in several ways, one button opens them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.cards_and_dices.present import consequences, rush
from games.cards_and_dices.present.advice import could_empty_own_board
from games.cards_and_dices.present.narration import name, strikes_in
from games.cards_and_dices.present.stage import ATTACK, MERGE, PLACE, attacker_key
from games.cards_and_dices.rules.combat import ODDS
from games.cards_and_dices.rules.moves import (
    END_TURN,
    AllAttack,
    Attack,
    Merge,
    Move,
    PlaceCard,
    keys,
    placings,
)
from games.cards_and_dices.rules.state import View
from games.cards_and_dices.rules.units import TWINS, Unit, fielded, merged, slot_of
from games.core.language import _, ngettext
from games.core.scene import Choice, Path, Step, Tone, tone_of
from games.core.words import percent


class _Outlook(NamedTuple):
    """Of every ready card attacking one target."""

    words: str
    tone: Tone


def choices(
    view: View, moves: Sequence[Move], attacker: Unit | None = None, picked: Path = ()
) -> tuple[Choice, ...]:
    """Only the picked `attacker` has its targets described, since no others are on screen."""
    if not moves:
        return ()
    building = (*_placings(view, moves), *_merges(view, [move for move in moves if isinstance(move, Merge)]))
    # The opening has no other moves, and a lesson may offer only a few.
    if END_TURN not in moves:
        return (*building, *((_whole_attack(view, move),) for move in moves if isinstance(move, Attack)))
    outlooks = {target: _outlook(view, target) for target in view.targets} if view.ready else {}
    return (
        *building,
        *_single_attacks(view, attacker, picked),
        *(_all_attacks(view, outlooks) if AllAttack(0) in moves else ()),
        (_end_turn(view),),
        *((_rush(view, target, outlook),) for target, outlook in outlooks.items()),
    )


def ahead(turn: View) -> tuple[Step, ...]:
    """The buttons of a turn that has yet to come. They are only looked at, so nothing is worked out."""
    placing = {step.key: step for step, *_rest in _placings(turn, placings(turn.hand, turn.attackers))}
    if turn.opening:
        return tuple(placing.values())
    end_turn = Step(keys(END_TURN)[0], _("End turn"))
    if not turn.ready:
        return *placing.values(), end_turn
    rushes = (
        Step(rush.code(target), name(target), "⚔️", new_row=slot == 0)
        for slot, target in enumerate(turn.targets)
    )
    if strikes_in(turn.deeds):
        # The opponent's dice have taken the room of a row.
        return tuple(rushes)
    return *placing.values(), _attack_opener(), end_turn, *rushes


def _placings(view: View, legal: Sequence[Move]) -> Iterator[Choice]:
    moves = [move for move in legal if isinstance(move, PlaceCard)]
    opener = Step(PLACE, _("Place…"), tone=Tone.GOOD)
    for move in sorted(moves, key=lambda move: fielded(move.card, move.as_ace).attack):
        unit, (code,) = fielded(move.card, move.as_ace), keys(move)
        card, odds = name(unit), percent(ODDS[unit.attack])
        if unit.is_ace:
            card = _("{card} as Ace", card=name(fielded(move.card)))
        if len(moves) == 1:
            label, tone = _("Place {card}", card=card), Tone.GOOD
        else:
            label, tone = card, Tone.PLAIN
        detail = _("Health and attack {power}, {odds} to hit.", power=unit.attack, odds=odds)
        step = Step(code, label, "", tone, _detail(label, detail), code=code)
        yield (step,) if view.opening or len(moves) == 1 else (opener, step)


def _merges(view: View, moves: list[Merge]) -> Iterator[Choice]:
    for move in moves:
        board, (code,) = merged(view.attackers, move.card), keys(move)
        unit, joining = board[slot_of(board, TWINS[move.card])], name(fielded(move.card))
        label = _("Merge {card}", card=joining)
        detail = _("It joins {card}, which then has health {health}.", card=name(unit), health=unit.health)
        step = Step(code, label, detail=_detail(label, detail), code=code)
        yield (step,) if len(moves) == 1 else (Step(MERGE, _("Merge…"), navigates=True), step)


def _attack_opener(key: str = ATTACK) -> Step:
    label = _("Other attacks…")
    return Step(key, label, detail=_detail(label, _("Attack without ending your turn.")))


def _single_attacks(view: View, aiming: Unit | None, picked: Path) -> Iterator[Choice]:
    ready, opener = view.ready, _attack_opener()
    aims = [(f"at-{slot}", name(target), target) for slot, target in enumerate(view.targets, 1)]
    for attacker in ready:
        key, card = attacker_key(view.attackers.index(attacker)), name(attacker)
        odds = percent(ODDS[attacker.attack])
        # A button on an older message may name the attacker with no step before it.
        if len(ready) == 1 or picked == (key,):
            way: Choice = (_attack_opener(key),)
        else:
            way = (opener, Step(key, card, "🎲", detail=_detail(card, _("{odds} to hit.", odds=odds))))
        for at, aim, target in aims:
            detail, tone = "", Tone.PLAIN
            if attacker == aiming:
                words, tone = consequences.of_one_attack(view, attacker, target)
                detail = _detail(aim, words)
            yield (*way, Step(at, aim, "🎯", tone, detail, code=f"{key}.{at}"))


def _whole_attack(view: View, move: Attack) -> Step:
    label, code = f"{name(view.attackers[move.slot])}→{name(view.targets[move.target])}", ".".join(keys(move))
    return Step(code, label, "🎲")


def _all_attacks(view: View, outlooks: dict[Unit, _Outlook]) -> Iterator[Choice]:
    opener = _attack_opener()
    for slot, (target, outlook) in enumerate(outlooks.items()):
        label, (code,) = _("All→{card}", card=name(target)), keys(AllAttack(slot))
        detail = _detail(label, outlook.words)
        yield opener, Step(code, label, "", outlook.tone, detail, code=code, new_row=slot == 0)


def _rush(view: View, target: Unit, outlook: _Outlook) -> Step:
    words = f"{outlook.words} {consequences.of_an_early_fall(view, target)}".strip()
    return Step(
        rush.code(target),
        name(target),
        "⚔️",
        outlook.tone,
        _detail(f"⚔️ {name(target)}", words),
        shortcut=True,
        new_row=target == view.targets[0],
    )


def _outlook(view: View, target: Unit) -> _Outlook:
    words = consequences.of_all_attacking(view, target)
    if not target.is_court:
        return _Outlook(words, Tone.MAIN)
    return _Outlook(words, Tone.BAD if could_empty_own_board(view, target) else Tone.PLAIN)


def _end_turn(view: View) -> Step:
    (key,) = keys(END_TURN)
    if view.last_turn:
        label = _last_press(view.lead)
        return Step(key, label, "🏁", tone_of(view.lead), _detail(label, consequences.on_points(view.lead)))
    label, tone, detail = _("End turn"), Tone.MAIN, ""
    if unused := len(rush.attackers(view)):
        tone = Tone.PLAIN
        detail = _detail(label, ngettext("This skips {n} attack.", "This skips {n} attacks.", unused))
    if len(view.attackers) == 1 and view.hand:
        tone = Tone.BAD
    return Step(key, label, tone=tone, detail=detail)


def _last_press(lead: int) -> str:
    if lead > 0:
        return _("End game: win by {lead}", lead=lead)
    if lead < 0:
        return _("End game: lose by {lead}", lead=-lead)
    return _("End game: draw")


def _detail(label: str, sentences: str) -> str:
    return f"**{label}** · {sentences}"
