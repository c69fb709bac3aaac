"""Presses every button of a lesson."""

from bot.designers.fitting import buttons_of
from bot.ui.ids import Action, Press
from bot.ui.screens.lessons.exercises import Sitting, exercise_screen
from bot.ui.screens.playing.browsing import Browsing


def screens_of(box, number, full=False):
    """Every screen of one exercise, by the presses that led to it."""
    found, to_see = {}, [Browsing()]
    while to_see:
        browsing = to_see.pop(0)
        found[browsing] = screen = exercise_screen(Sitting(box, number, "Ann"), browsing, full=full)
        for press in (Press.parse(button.id) for button in buttons_of(screen)):
            if press.action in (Action.MOVE, Action.LESSON_PAGE):
                onward = Browsing.read(press, paged=press.action is Action.LESSON_PAGE)
                to_see += {onward} - {*found, *to_see}
    return found
