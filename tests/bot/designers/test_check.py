"""A fault of each kind, planted in the starter game."""

import random
import re
from dataclasses import replace

import pytest

from bot.cli import main
from bot.designers.check import check
from bot.designers.contract import Breach, Rule
from bot.designers.starter.cardhall_starter import BOX, present
from bot.designers.starter.cardhall_starter.rules import Rules, State, View
from games import registry
from games.core.picture import Label, Row
from games.core.playthrough import Played, Playthrough
from games.core.scene import Step
from tests.installing import cardhall, install

SOUND = Rules()


def with_rules(**methods):
    return replace(BOX, rules=type("Faulty", (Rules,), {k: staticmethod(v) for k, v in methods.items()})())


def with_scene(**fields):
    return replace(BOX, present=lambda *given: replace(present.scene(*given), **fields))


def with_choices(change):
    def scene(*given):
        sound = present.scene(*given)
        return replace(sound, choices=change(sound.choices))

    return replace(BOX, present=scene)


def passing(state, seat, move, chance):
    return state


def deal_lists(*given):
    state = SOUND.deal(*given)
    return state._replace(hands=tuple(map(list, state.hands)))


def play_in_place(state, seat, move, chance):
    state.hands[seat].remove(move)
    return SOUND.play(state, seat, move, chance)._replace(hands=state.hands)


def play_with_private_luck(state, *given):
    board = (after := SOUND.play(state, *given)).board
    return after._replace(board=board._replace(scores=tuple(n + random.randrange(99) for n in board.scores)))


def view_of_all(state, seat):
    return View(state.board, seat, SOUND.view(state, seat).hand, state.hands)


def view_of_rivals(state, seat):
    return SOUND.view(state, None) if seat is None else view_of_all(state, seat)


def imagine_all(view, chance):
    sizes_only = isinstance(view.hand_sizes[0], int)
    return SOUND.imagine(view, chance) if sizes_only else State(view.board, view.hand_sizes)


def imagine_by_sizes(view, chance):
    return SOUND.imagine(view._replace(hand_sizes=tuple(map(len, view.hand_sizes))), chance)


def crash_at_the_fourth_move(state, *given):
    return SOUND.play(state, *given) if len(state.board.laid) < 3 else [][0]


FAULTS = {
    "goes on for ever": (Rule.ENDS, with_rules(play=passing)),
    "is forced for ever": (
        Rule.ENDS,
        with_rules(play=passing, moves=lambda state, seat: (1,), forced=lambda state, seat: True),
    ),
    "has no outcome": (Rule.ENDS, with_rules(outcome=lambda state: None)),
    "deals by its own luck": (
        Rule.REPLAYS,
        with_rules(
            deal=lambda options, players, chance: SOUND.deal(
                options, players, type(chance)(random.randbytes(32), 0)
            )
        ),
    ),
    "plays by its own luck": (Rule.REPLAYS, with_rules(play=play_with_private_luck)),
    "changes a state": (Rule.UNCHANGED, with_rules(deal=deal_lists, play=play_in_place)),
    "shows everyone all": (Rule.SECRETS, with_rules(view=view_of_all, imagine=imagine_all)),
    "shows players all": (Rule.SECRETS, with_rules(view=view_of_rivals, imagine=imagine_all)),
    "imagines another hand": (
        Rule.IMAGINES,
        with_rules(imagine=lambda view, chance: SOUND.imagine(view._replace(seat=None, hand=()), chance)),
    ),
    "never counts a turn": (Rule.TURNS, with_rules(turn=lambda state: 0)),
    "moves off turn": (Rule.TURNS, with_rules(moves=lambda state, seat: state.hands[seat])),
    "lacks a button": (Rule.BUTTONS, with_choices(lambda choices: choices[1:])),
    "has a long label": (
        Rule.FITS,
        with_choices(lambda choices: tuple((Step(each[0].key, "x" * 81),) for each in choices)),
    ),
    "says too much": (Rule.FITS, with_scene(position=("x" * 4000,))),
    "draws an emoji": (Rule.FITS, with_scene(picture=(Row("", (Label("🎺"),)),))),
    "has a long pitch": (Rule.FITS, replace(BOX, pitch="x" * 100)),
    "thinks by its own luck": (
        Rule.REPLAYS,
        replace(BOX, strategy=replace(BOX.strategy, easy=lambda view, moves, chance: random.choice(moves))),
    ),
    "cheats": (Rule.COMPUTERS, replace(BOX, strategy=replace(BOX.strategy, normal=lambda *given: 99))),
    "has no rules page": (Rule.RULEBOOK, replace(BOX, package="bot")),
    "crashes": (Rule.RUNS, with_rules(play=crash_at_the_fourth_move)),
}


@pytest.mark.parametrize(("rule", "box"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_named(rule, box, monkeypatch):
    monkeypatch.setattr("bot.designers.check.MOST_MOVES", 100)
    with pytest.raises(Breach) as raised:
        check(box)
    assert raised.value.rule is rule


def test_every_rule_has_a_planted_fault():
    assert {rule for rule, _box in FAULTS.values()} == set(Rule)


def test_a_fault_under_one_option_is_found_with_a_seed_and_moves_that_show_it(monkeypatch, capsys):
    def play(state, *given):
        return (crash_at_the_fourth_move if len(state.board.prizes) == 3 else SOUND.play)(state, *given)

    monkeypatch.setitem(registry.GAMES, BOX.id, box := with_rules(play=play))
    assert main(["check", BOX.id]) == 1
    said = capsys.readouterr().err
    assert Rule.RUNS in said and "IndexError in `crash_at_the_fourth_move`" in said
    players, seed, moves = re.search(
        r"Players: (.)\nOptions: cards=3\nSeed: (.+)\nMoves: (.+)", said
    ).groups()
    *before, last = (Played(int(each[0]), each[2:]) for each in moves.split())
    position = Playthrough.deal(box, box.options(cards=3), int(players), bytes.fromhex(seed), before)
    with pytest.raises(IndexError):
        position.play(*last)


def test_a_secret_that_imagine_ignores_is_named():
    with pytest.raises(Breach, match=r"differs in `hand_sizes`.*holds a secret"):
        check(with_rules(view=view_of_all, imagine=imagine_by_sizes))


def test_an_inspector_finds_a_secret_that_check_alone_cannot():
    class PrizesAreSecret:
        def cards(self, state):
            return sorted(state.board.prizes)

        def swap_hidden(self, state, seat, chance):
            return state._replace(board=state.board._replace(prizes=state.board.prizes[::-1]))

    with pytest.raises(Breach, match=Rule.SECRETS):
        check(BOX, PrizesAreSecret())


def test_a_deal_that_depends_on_the_order_of_a_set_is_found(tmp_path):
    source = """
from dataclasses import replace
from bot.designers.starter.cardhall_starter import BOX, rules
rules.DECK = [int(card) for card in {str(card) for card in rules.DECK}]
BOX = replace(BOX, players=range(2, 3))
"""
    install(tmp_path, "starter", source)
    assert "Another process gets another game." in cardhall(tmp_path, "check", "starter").stderr
