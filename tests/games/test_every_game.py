"""What must hold for every registered game, under every option."""

from importlib.resources import files

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.art.layout import draw
from bot.designers import check
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.core.rulebook import parse_rulebook
from games.core.strategy import FixedWork
from games.registry import GAMES
from tests.games.playing import deals, inspector, random_play, some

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


DEALS = [
    pytest.param(box, deal, id=f"{box.id}-{number}", marks=[pytest.mark.long] if number % 4 else [])
    for box in GAMES.values()
    for number, deal in enumerate(check.deals(box))
]


@pytest.mark.parametrize(("box", "deal"), DEALS)
def test_random_play_keeps_the_contract(box, deal):
    assert check.check_game(box, deal, inspector(box)).outcome


@every_game
def test_a_newcomer_on_turn_always_has_a_tip(box):
    for position in some(random_play(Playthrough.deal(box, box.options(), 2, bytes(32))), 15):
        assert all(position.scene(seat).tip for seat in position.to_move)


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
    check.check_pages(box)
    assert len(f"{rulebook.short} {example.caption}".split()) <= 220
    assert rulebook.pages[0].title == "Full rules"
    assert 0 < len(rulebook.credit) <= 600


@every_game
def test_options_fit_in_a_menu_and_offer_their_default(box):
    for name, option in box.options.described().items():
        assert getattr(box.options(), name) in [offer.value for offer in option.offers]
        assert all(len(offer.label) <= 40 and 0 < len(offer.help) <= 100 for offer in option.offers)
