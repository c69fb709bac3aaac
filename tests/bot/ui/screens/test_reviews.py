import hashlib
from dataclasses import replace

import pytest

from bot.sessions.reviews import Reviewed
from bot.sessions.tables.placings import placings
from bot.table import Player, Status, Table, TurnClock
from bot.ui.screen import Image
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.reviews import answer_screen, retry_screen, review_screen
from games.computer.review import Mistake, Review, steps_to_judge
from games.core.playthrough import Playthrough
from games.registry import GAMES
from tests.games.playing import random_play

UNLUCKY, WELL, NOTHING = "the cards were against you", "You played well.", "I found no move"


def played(box):
    positions = random_play(Playthrough.deal(box, box.options(), 2, hashlib.sha256(b"screens").digest()))
    players = (Player(1, "Ann"), Player(2, "Bob"))
    table = Table(12, 1, 1, box, box.options(), TurnClock.NORMAL, players, playthrough=positions[-1])
    table = replace(table, status=Status.FINISHED)
    return replace(table, results=placings(table)), positions


@pytest.mark.parametrize(
    ("won", "sound", "luck", "stand_in_turns", "said"),
    [
        (False, True, True, 0, UNLUCKY),
        (True, True, True, 0, WELL),
        (False, True, False, 0, NOTHING),
        (False, False, True, 0, NOTHING),
        (False, True, True, 1, NOTHING),
    ],
)
def test_the_cards_are_blamed_only_for_a_loss_after_sound_play_of_ones_own(
    won, sound, luck, stand_in_turns, said
):
    table, _ = played(GAMES["havoc"])
    (winner,) = table.play.outcome.winners
    seat = winner if won else 1 - winner
    review = Review(dict.fromkeys(steps_to_judge(table.play.moves, seat), 0.5), (), sound, luck)
    screen = review_screen(Reviewed(table.with_player(seat, stand_in_turns=stand_in_turns), seat, review))
    assert [each for each in (UNLUCKY, WELL, NOTHING) if each in screen.text] == [said]


def test_the_chart_ends_with_the_result_that_stood_after_a_forfeit():
    table, _ = played(GAMES["havoc"])
    (ahead,) = table.play.outcome.winners
    table = table.with_player(ahead, turns=10, stand_in_turns=4)
    table = replace(table, results=placings(table))
    for seat, said in ((ahead, "50% at best and 0% at worst"), (1 - ahead, "100% at best and 50% at worst")):
        review = Review(dict.fromkeys(steps_to_judge(table.play.moves, seat), 0.5), (), False, True)
        assert said in review_screen(Reviewed(table, seat, review), full=True).text


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_any_decision_can_be_shown_with_buttons_that_make_no_move(box):
    table, positions = played(box)
    for step in steps_to_judge(table.play.moves, 0)[::3]:
        play, code = positions[step], table.play.moves[step].code
        codes = list(play.legal(0))
        mistake = Mistake(step, code, codes[-1], dict.fromkeys(codes, 0.3) | {codes[-1]: 0.6})
        reviewed = Reviewed(table, 0, Review({step: 0.3}, (mistake,), False, True))
        for full in (False, True):
            retry = retry_screen(reviewed, 0, play, Browsing(), full=full)
            ids = [button.id for row in retry.blocks if isinstance(row, list) for button in row]
            assert len(set(ids)) == len(ids)
            assert not any(each.startswith("ch:move:") for each in ids)
            answer = answer_screen(reviewed, 0, play, codes[0], full=full)
            assert "whole game: 60%, not" in answer.text
            assert "→" not in answer.text.split("💡")[1]
            assert retry.fits and answer.fits
    (chart,) = (block for block in review_screen(reviewed).blocks if isinstance(block, Image))
    assert chart.draw().startswith(b"\x89PNG")
