"""In every language, each game's screens keep to Discord's limits and a phone's."""

import hashlib

import pytest

from bot.art import markers, sketch
from bot.art.layout import render
from bot.designers.fitting import check_messages, check_picture, check_scene, check_screen, table_at
from bot.languages import find_language, language_names
from bot.ui.screens.lessons.rules import rulebook_of, rules_screen
from bot.ui.screens.lobbies.lobby import options_screen
from games.computer.levels import Level, choose
from games.core.chance import FastChance
from games.core.language import _, speaking
from games.core.playthrough import Playthrough
from games.core.scene import code_of, path_of
from games.registry import GAMES

# Of a picture's 720 pixels. A phone shows it at about 8.
SMALLEST_WORDS = 17


@pytest.fixture(params=language_names())
def language(request):
    with speaking(find_language(request.param)):
        yield


@pytest.fixture
def squeezed(monkeypatch):
    """Collects the words that a picture had to set too small to read."""
    found, size_to_fit = set(), sketch.size_to_fit

    def watched(text, size, width):
        # The smallest cards have no room for the word in any language, and a Joker has its star.
        if (fitted := size_to_fit(text, size, width)) < SMALLEST_WORDS and text != _("Joker"):
            found.add((text, fitted))
        return fitted

    monkeypatch.setattr(sketch, "size_to_fit", watched)
    monkeypatch.setattr(markers, "size_to_fit", watched)
    return found


def variants(box):
    """Between them they have every value of each option that is a word, and the shortest length."""
    described = box.options.described().items()
    for place in range(3):
        offers = {
            name: option.offers[place % len(option.offers) if option.offers[0].is_word else 0]
            for name, option in described
        }
        yield box.options(**{name: offer.value for name, offer in offers.items()})


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
@pytest.mark.long
def test_whole_games_fit(box, language, squeezed):
    for number, options in enumerate(variants(box)):
        chance, players = FastChance(number), box.players[-number % len(box.players)]
        play = Playthrough.deal(box, options, players, hashlib.sha256(bytes([number])).digest())
        while play.to_move:
            seat = play.to_move[0]
            moves = list(play.legal(seat).values())
            code = box.rules.code(choose(box, Level.EASY, seat, play.view(seat), moves, chance))
            path = next(path_of(choice) for choice in play.scene(seat).choices if code_of(choice) == code)
            for scene in (play.scene(None), *(play.scene(seat, path[:steps]) for steps in range(len(path)))):
                check_scene(scene)
                render((*scene.picture_with_hand, *scene.details_picture))
            if len(play.moves) % 20 == 9:
                check_messages(play, options)
            play = play.play(seat, code)
        check_messages(play, options)
        render(play.scene(None).picture)
    assert squeezed == set()


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
def test_rules_and_options_fit(box, language, squeezed):
    for page in range(len(rulebook_of(box).pages) + 1):
        check_screen(rules_screen(box, page, 12))
    check_picture(box.example().picture)
    render(box.example().picture)
    table = table_at(Playthrough.deal(box, box.options(), 2, bytes(32)), box.options())
    check_screen(options_screen(table.with_player(0, host=True), 1, stakes=True))
    check_screen(options_screen(table, 1, stakes=True))
    assert squeezed == set()
