"""The press that attacks with everything and ends the turn."""

from dataclasses import replace

import pytest

from bot.designers.fitting import buttons_of, table_at
from bot.sessions.playing.play import moves_named
from bot.ui.ids import Press
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from games.cards_and_dices import BOX
from games.core.playthrough import Playthrough
from tests.games.cards_and_dices.positions import RULES, cards, position, scene
from tests.games.dice import Dice


def rushed(state, code, *pips):
    """The moves that the shortcut makes, which must roll exactly these dice."""
    dice, codes = Dice(*pips), []
    while RULES.to_move(state) == (0,):
        move = BOX.shortcut(code, RULES.view(state, 0), RULES.moves(state, 0))
        codes.append(RULES.code(move))
        state = RULES.play(state, 0, move, dice)
    assert not dice.left
    return codes


def detail(state, code):
    return next(step.detail for step, *_ in scene(state).choices if step.key == code)


def test_a_usual_turn_takes_three_presses_and_is_stored_as_ordinary_moves():
    start = Playthrough(BOX, 2, bytes(32), position("2h 4h", "Ac 9c", "3s 8s Kd", "7d"))
    table, picked = table_at(start, BOX.options()), ()
    for label in ("Place…", "3♠", "A♣"):
        screen = hand_screen(table, 0, float, Browsing(picked))
        (button,) = [button for button in buttons_of(screen) if button.label == label]
        path = tuple(Press.parse(button.id).text(1).split("."))
        codes = moves_named(table.play, 0, path)
        picked = () if codes else path
        for code in codes:
            table = replace(table, playthrough=table.play.play(0, code))
    assert [move.code for move in table.play.moves] == ["place-3s", "all-1", "end"]
    assert table.play.to_move == (1,)


def test_when_the_target_falls_early_the_rest_go_on_to_the_weakest_safe_card():
    state = position("5h 4h 3h", "2c Kc:1 9c 8c", "7s")
    assert rushed(state, "rush-2c", 5, 5, 6, 6, 6, 6) == ["all-1", "all-3", "end"]
    assert detail(state, "rush-2c").endswith("If it falls, the rest go on to 8♣.")


def test_the_rest_hold_back_from_cards_that_strike_back():
    state = position("5h 4h", "2c Kc", "7s")
    assert rushed(state, "rush-2c", 5, 5) == ["all-1", "end"]
    assert detail(state, "rush-2c").endswith("If it falls, the rest hold back.")


def test_nothing_is_said_of_an_early_fall_that_cannot_happen():
    state = position("5h 4h", "9c 8c")
    assert "falls" not in detail(state, "rush-9c")


def test_one_ready_card_attacks_alone():
    state = position("5h 4h", "9c 8c", "7s", spent=cards("5h"), attacks_left=3)
    assert rushed(state, "rush-8c", 6, 6) == ["with-2.at-2", "end"]
    assert scene(state).prompt == "Attack which card? ⚔️ ends your turn.\n⚔️ attacks with 4♥."


def test_it_stops_when_the_game_is_won():
    assert rushed(position("5h 4h", "2c"), "rush-2c", 5, 5) == ["all-1"]


@pytest.mark.parametrize(("hand", "length"), [("7s", "short"), ("", "full")])
def test_it_says_when_it_ends_the_game(hand, length):
    state = position("5h 4h", "9c", hand, deck="", length=length)
    assert scene(state).prompt == "Attack which card? ⚔️ ends the game.\n⚔️ attacks with 5♥ 4♥."


def test_on_the_last_quiet_turn_only_a_miss_ends_the_game():
    shown = scene(position("5h 4h", "9c", "7s", deck="", turn=50, stirred=44))
    assert shown.prompt == "Attack which card? ⚔️ ends your turn.\n⚔️ attacks with 5♥ 4♥."
    assert shown.warning == "Place or hit a card, or the game ends with this turn."
