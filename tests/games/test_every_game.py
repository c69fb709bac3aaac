"""What must hold for every registered game, under every option."""

import copy
from importlib.resources import files
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.art.layout import draw
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.core.rulebook import parse_rulebook
from games.core.scene import code_of, path_of
from games.core.strategy import FixedWork
from games.registry import GAMES
from tests.games.limits import check_messages, check_picture, check_scene
from tests.games.playing import EVERY_OPTION, deals, inspector, random_play, some

every_game = pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


@pytest.mark.parametrize(
    ("box", "option", "value"),
    EVERY_OPTION,
    ids=[f"{box.id}-{name}={value}" for box, name, value in EVERY_OPTION],
)
@seeded(3)
@given(data=st.data())
def test_random_play_keeps_every_promise(box, option, value, data):
    options, start = data.draw(deals(box, **{option: value}))
    positions = random_play(start)
    check_the_end(positions[-1])
    check_turns_are_numbered(positions)
    assert Playthrough.deal(box, options, start.players, start.seed, positions[-1].moves) == positions[-1]
    for position in some(positions, 6):
        assert inspector(box).cards(position.state) == inspector(box).cards(start.state)
        check_play_does_not_mutate(position)
        check_messages(position, options)
        for seat in (None, *range(position.players)):
            check_secrets_are_kept(position, seat)
            check_imagining_fits_the_view(position, seat)
            check_paths_and_limits(position, seat)


def check_the_end(end):
    assert len(end.outcome.places) == len(end.outcome.scores) == end.players
    assert 1 in end.outcome.places
    assert end.outcome.reason
    assert not any(end.legal(seat) for seat in range(end.players))


def check_turns_are_numbered(positions):
    for before, after in pairwise(positions):
        assert before.outcome is None
        assert after.turn >= before.turn
        assert after.turn > before.turn or set(after.to_move) <= set(before.to_move)


def check_play_does_not_mutate(position):
    rules, before = position.box.rules, copy.deepcopy(position.state)
    for seat in position.to_move:
        for move in rules.moves(position.state, seat):
            rules.play(position.state, seat, move, FastChance(0))
    assert position.state == before


def check_secrets_are_kept(position, seat):
    rules, state = position.box.rules, position.state
    swapped = inspector(position.box).swap_hidden(state, seat, FastChance(len(position.moves)))
    assert rules.view(swapped, seat) == rules.view(state, seat)
    assert rules.to_move(swapped) == position.to_move
    assert rules.turn(swapped) == position.turn
    assert not any(rules.forced(swapped, mover) for mover in position.to_move)
    if seat is not None:
        assert list(rules.moves(swapped, seat)) == list(rules.moves(state, seat))


def check_imagining_fits_the_view(position, seat):
    rules, view = position.box.rules, position.view(seat)
    imagined = rules.imagine(view, FastChance(1))
    assert rules.view(imagined, seat) == view
    assert inspector(position.box).cards(imagined) == inspector(position.box).cards(position.state)


def check_paths_and_limits(position, seat):
    scene = position.scene(seat)
    check_scene(scene)
    assert len(scene.standings) == position.players
    if seat not in position.to_move:
        assert not scene.choices
        assert seat is None or not position.legal(seat)
        assert seat is not None or scene.hand is None
        return
    rules = position.box.rules
    codes = [rules.code(move) for move in rules.moves(position.state, seat)]
    assert len(set(codes)) == len(codes)
    assert {code_of(choice) for choice in scene.choices if not choice[-1].shortcut} == set(codes)
    assert len(set(map(path_of, scene.choices))) == len(scene.choices)
    shortcuts = {code_of(choice) for choice in scene.choices if choice[-1].shortcut}
    assert all(position.expand(seat, shortcut) for shortcut in shortcuts)
    assert scene.prompt
    assert scene.tip
    halfway = {
        ".".join(path_of(choice[:steps])) for choice in scene.choices for steps in range(1, len(choice))
    }
    assert not halfway & {*codes, *shortcuts}
    for picked in sorted(halfway)[:3]:
        check_scene(position.scene(seat, tuple(picked.split("."))))


@every_game
def test_the_inspector_really_swaps_what_is_hidden(box):
    positions = random_play(Playthrough.deal(box, box.options(), 2, bytes(32)))
    swap = inspector(box).swap_hidden
    changed = any(swap(position.state, 0, FastChance(1)) != position.state for position in positions)
    assert changed == inspector(box).HIDES_CARDS


@every_game
@pytest.mark.parametrize("level", Level)
@seeded(3)
@given(data=st.data())
def test_swapping_hidden_cards_does_not_change_a_computers_move(box, level, data):
    _, start = data.draw(deals(box))
    rules = box.rules

    def move_in(state, seat):
        budget = FixedWork(box.strategy.effort // 4)
        return choose(
            box, level, seat, rules.view(state, seat), rules.moves(state, seat), FastChance(5), budget
        )

    for position in some(random_play(start), 3):
        for seat in position.to_move[:1]:
            swapped = inspector(box).swap_hidden(position.state, seat, FastChance(2))
            move = move_in(position.state, seat)
            assert move in rules.moves(position.state, seat)
            assert move_in(swapped, seat) == move


@every_game
def test_pictures_are_not_too_tall_for_a_phone(box):
    for position in some(random_play(Playthrough.deal(box, box.options(), box.players[-1], bytes(32))), 15):
        for seat in (None, *position.to_move):
            assert draw(position.scene(seat).picture_with_hand).height <= 1150


@every_game
def test_the_rules_take_a_minute_to_read_and_credit_the_author(box):
    rulebook = parse_rulebook(files(box.package).joinpath("rules.md").read_text("utf-8"))
    example = box.example()
    check_picture(example.picture)
    assert len(f"{rulebook.short} {example.caption}".split()) <= 220
    assert rulebook.pages[0].title == "Full rules"
    assert all(len(page.text) <= 3200 for page in rulebook.pages)
    assert "reconstruction" in rulebook.credit
    assert len(rulebook.credit) <= 600


@every_game
def test_options_fit_in_a_menu_and_offer_their_default(box):
    for name, option in box.options.described().items():
        assert getattr(box.options(), name) in [offer.value for offer in option.offers]
        assert all(len(offer.label) <= 40 and 0 < len(offer.help) <= 100 for offer in option.offers)
