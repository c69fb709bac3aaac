"""Every lesson, by every right and wrong press. Each game's own tests check its claims against its rules."""

import pytest

from bot.designers.fitting import buttons_of, check_screen
from bot.languages import find_language, language_names
from bot.ui.screens.playing.browsing import Browsing
from games.computer.lessons import moves_of, played
from games.core.language import speaking
from games.core.scene import named
from games.registry import GAMES
from tests.games.lessons import screens_of

EXERCISES = [(box, number) for box in GAMES.values() for number in range(len(box.lesson))]


@pytest.mark.parametrize(("box", "number"), EXERCISES, ids=[f"{box.id}-{n + 1}" for box, n in EXERCISES])
def test_a_right_press_leads_on_and_a_wrong_one_shows_what_it_would_have_done(box, number):
    exercise, screens = box.lesson[number], screens_of(box, number)
    moves = set(moves_of(box, exercise))
    by_code = {".".join(browsing.picked): screen for browsing, screen in screens.items()}
    assert set(exercise.answers) < moves <= set(by_code)
    assert set(exercise.offered) <= moves
    assert exercise.idea in screens[Browsing()].text
    for code in moves:
        screen, news = by_code[code], played(box, exercise, code).scene(0).latest
        assert news and all(
            named(line, ("**Ann**", "**🤖 Ada**").__getitem__) in screen.text for line in news
        )
        if code in exercise.answers:
            onward = "Next" if number + 1 < len(box.lesson) else "Play the computer"
            assert (exercise.moral in screen.text, buttons_of(screen)[0].label) == (True, onward)
        else:
            assert "❌" in screen.text and exercise.moral not in screen.text
            assert buttons_of(screen) == buttons_of(screens[Browsing()])


@pytest.mark.parametrize("code", language_names())
@pytest.mark.parametrize("full", [False, True])
def test_every_screen_keeps_to_discords_limits(code, full):
    with speaking(find_language(code)):
        for box, number in EXERCISES:
            for screen in screens_of(box, number, full).values():
                check_screen(screen)


@pytest.mark.parametrize("box", [box for box in GAMES.values() if box.lesson], ids=lambda box: box.id)
def test_a_lesson_can_be_read_in_two_minutes(box):
    words = sum(len(f"{each.idea} {each.task} {each.moral}".split()) for each in box.lesson)
    assert len(box.lesson) <= 8 and words <= 360
