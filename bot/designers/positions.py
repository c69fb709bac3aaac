"""Checks one position of a game."""

import pickle
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Protocol

from bot.art.layout import render
from bot.designers.contract import Breach, Rule, expect
from bot.designers.fitting import check_messages, check_scene
from games.core.chance import Chance, FastChance
from games.core.game import Seat
from games.core.options import GameOptions
from games.core.picture import Card
from games.core.playthrough import Playthrough
from games.core.scene import code_of, path_of
from games.core.words import listed

IMAGININGS = 40


class Inspector(Protocol):
    """A game's help with what only it can know. A module with these two functions will do."""

    def cards(self, state: Any) -> object:
        """Every card wherever it lies, as a value that stays equal all through a game."""

    def swap_hidden(self, state: Any, seat: Seat | None, chance: Chance) -> Any:
        """The state with all that `seat` must not know mixed up."""


def copied(thing: Any) -> Any:
    try:
        copy = pickle.loads(pickle.dumps(thing))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Breach(Rule.COMPUTERS, f"{type(thing).__name__} cannot be pickled: {error}") from None
    expect(copy == thing, Rule.REPLAYS, "States, views and moves must compare by value, as NamedTuples do.")
    return copy


def check_position(position: Playthrough, options: GameOptions, inspector: Inspector | None) -> None:
    rules, before = position.box.rules, copied(position.state)
    for mover in position.to_move:
        for code, move in position.legal(mover).items():
            rules.play(position.state, mover, move, FastChance(0))
            expect(position.state == before, Rule.UNCHANGED, f"`play` changes it for the move {code}.")
        _check_computers(position, mover)
    for seat in (None, *range(position.players)):
        _check_imagining(position, seat)
        _check_choices(position, seat)
        if inspector:
            _check_with_help(position, seat, inspector)
    check_messages(position, options)
    render(position.scene(0).picture_with_hand)
    expect(position.state == before, Rule.UNCHANGED, "Showing it, or choosing a move in it, changes it.")


def check_hands_are_secret(start: Playthrough, other_deals: list[Playthrough]) -> None:
    """A hand that differs from deal to deal must also differ among the states that others imagine."""
    rules = start.box.rules
    # Two who share out the same cards each know the other's.
    shared_out = start.players == 2 and all(_cards_held(each) == _cards_held(start) for each in other_deals)
    for owner in range(start.players):
        hand = _hand(start, owner)
        if all(_hand(each, owner) == hand for each in other_deals):
            continue
        rivals = [] if shared_out else [seat for seat in range(start.players) if seat != owner]
        for seat in (None, *rivals):
            imagined = (rules.imagine(start.view(seat), FastChance(each)) for each in range(IMAGININGS))
            expect(
                any(_hand(replace(start, state=state), owner) != hand for state in imagined),
                Rule.SECRETS,
                f"The view of {_named(seat)} gives away the hand of seat {owner}.",
            )


def _hand(position: Playthrough, seat: Seat) -> str:
    hand = position.box.present(position.view(seat), (), ()).hand
    return hand.text if hand else ""


def _cards_held(position: Playthrough) -> Counter[Hashable]:
    hands = (position.scene(seat).hand for seat in range(position.players))
    pieces = (piece for hand in hands if hand for piece in hand.row.pieces)
    return Counter((each.rank, each.symbol, each.colour) for each in pieces if isinstance(each, Card))


def _check_computers(position: Playthrough, seat: Seat) -> None:
    strategy = position.box.strategy
    view, moves = copied(position.view(seat)), copied(tuple(position.legal(seat).values()))
    expect(all(isinstance(move, Hashable) for move in moves), Rule.COMPUTERS, "A move must be hashable.")
    # A computer is never asked to choose its only move.
    if len(moves) == 1:
        return
    for level, choose in (("easy", strategy.easy), ("normal", strategy.normal)):
        move, again = choose(view, moves, FastChance(0)), choose(view, moves, FastChance(0))
        expect(move in moves, Rule.COMPUTERS, f"`{level}` chose {move!r}, which is not legal.")
        expect(move == again, Rule.REPLAYS, f"`{level}` chooses differently each time. Use only `chance`.")
    expect(view == position.view(seat), Rule.UNCHANGED, "A computer changes its view.")


def _check_imagining(position: Playthrough, seat: Seat | None) -> None:
    imagined = replace(position, state=position.box.rules.imagine(position.view(seat), FastChance(1)))
    if difference := _difference(position, imagined, seat):
        causes = "Either `imagine` leaves something out, or the view holds a secret that it should not."
        raise Breach(Rule.IMAGINES, f"What {_named(seat)} imagines has {difference}. {causes}")


def _check_with_help(position: Playthrough, seat: Seat | None, inspector: Inspector) -> None:
    rules, state = position.box.rules, position.state
    swapped = replace(position, state=inspector.swap_hidden(state, seat, FastChance(len(position.moves))))
    if difference := _difference(position, swapped, seat):
        raise Breach(Rule.SECRETS, f"Mixing up what is hidden from {_named(seat)} gives {difference}.")
    forced = any(rules.forced(swapped.state, mover) for mover in position.to_move)
    expect(not forced, Rule.SECRETS, f"`forced` depends on what is hidden from {_named(seat)}.")
    cards = inspector.cards(rules.imagine(position.view(seat), FastChance(1)))
    expect(cards == inspector.cards(state), Rule.IMAGINES, f"What {_named(seat)} imagines has other cards.")


def _difference(real: Playthrough, other: Playthrough, seat: Seat | None) -> str:
    if (view := real.view(seat)) != (changed := other.view(seat)):
        names = getattr(type(view), "__annotations__", ())
        differing = [f"`{name}`" for name in names if getattr(view, name) != getattr(changed, name)]
        return f"a view that differs in {listed(differing)}" if differing else "another view"
    if (other.to_move, other.turn) != (real.to_move, real.turn):
        return "another turn"
    return "other moves" if seat is not None and list(other.legal(seat)) != list(real.legal(seat)) else ""


def _check_choices(position: Playthrough, seat: Seat | None) -> None:
    scene = position.scene(seat)
    check_scene(scene)
    expect(len(scene.standings) == position.players, Rule.FITS, "`standings` needs a phrase for each seat.")
    expect(seat is not None or scene.hand is None, Rule.SECRETS, "A spectator's scene has a hand.")
    if seat is None or seat not in position.to_move:
        expect(seat is None or not position.legal(seat), Rule.TURNS, f"Seat {seat} has moves off its turn.")
        expect(not scene.choices, Rule.BUTTONS, f"The scene of {_named(seat)} has choices off its turn.")
        return
    codes, choices = set(position.legal(seat)), scene.choices
    moves = position.box.rules.moves(position.state, seat)
    expect(len(codes) == len(moves), Rule.BUTTONS, f"Two moves of seat {seat} have one code.")
    unmatched = codes ^ {code_of(choice) for choice in choices if not choice[-1].shortcut}
    expect(not unmatched, Rule.BUTTONS, f"The moves and the choices differ in {sorted(unmatched)}.")
    expect(len(set(map(path_of, choices))) == len(choices), Rule.BUTTONS, "Two choices have the same steps.")
    expect(scene.prompt, Rule.BUTTONS, "A scene with choices needs a `prompt`.")
    shortcuts = {code_of(choice) for choice in choices if choice[-1].shortcut}
    expect(all(position.expand(seat, each) for each in shortcuts), Rule.BUTTONS, "A shortcut makes no move.")
    halfway = {".".join(path_of(choice[:steps])) for choice in choices for steps in range(1, len(choice))}
    expect(not halfway & (codes | shortcuts), Rule.BUTTONS, "One move's code is the start of another's.")
    for picked in sorted(halfway)[:3]:
        check_scene(position.scene(seat, tuple(picked.split("."))))


def _named(seat: Seat | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"
