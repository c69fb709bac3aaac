"""What holds for every game's coach. Each game's own tests check each kind of reason against its rules."""

from dataclasses import replace

import pytest

from bot.art.layout import render
from bot.designers.fitting import check_picture
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from games.registry import GAMES
from tests.games.playing import EVERY_OPTION, inspector, pairs_of_moves, random_play, some

COACHED = {game: box for game, box in GAMES.items() if box.coach}
every_game = pytest.mark.parametrize("box", COACHED.values(), ids=COACHED)


def positions(box):
    for number, (name, value) in enumerate(each[1:] for each in EVERY_OPTION if each[0] is box):
        options, players = box.options().changed({name: value}), box.players[number % len(box.players)]
        yield from some(random_play(Playthrough.deal(box, options, players, bytes([number]) * 32)), 5)


@every_game
def test_a_reason_is_a_short_sentence_that_is_not_given_for_the_other_move_too(box):
    found = 0
    for view, better, other in (pair for position in positions(box) for pair in pairs_of_moves(position)):
        reversed_ = {reason.sentence for reason in box.coach.reasons(view, other, better)}
        for reason in box.coach.reasons(view, better, other):
            found += 1
            assert reason.sentence not in reversed_
            assert (
                reason.sentence[0].isupper() and reason.sentence.endswith(".") and len(reason.sentence) <= 130
            )
    assert found > 50


@every_game
def test_swapping_unseen_cards_changes_no_reason(box):
    def said(position):
        return [list(box.coach.reasons(*pair)) for pair in pairs_of_moves(position)]

    for position in (each for each in positions(box) if len(each.to_move) == 1):
        swapped = inspector(box).swap_hidden(position.state, position.to_move[0], FastChance(1))
        assert said(replace(position, state=swapped)) == said(position)


@every_game
def test_moves_have_words_of_their_own_and_a_picture_that_marks_both(box):
    for view, better, other in (pair for position in positions(box) for pair in pairs_of_moves(position, 2)):
        words = box.coach.words(view, better)
        assert words != box.coach.words(view, other)
        assert "→" not in words and "*" not in words and len(words) <= 70
        check_picture(picture := box.coach.picture(view, better, other))
        assert render(picture) != render(box.coach.picture(view, other, better))
