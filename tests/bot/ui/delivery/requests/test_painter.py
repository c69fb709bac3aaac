import threading
from dataclasses import replace

from bot.ui.painter import PICTURE, Painter

from bot.ui.screen import Image, Screen


async def test_quick_pictures_get_a_quarter_of_the_loop_and_the_rest_go_to_the_thread():
    seconds = 0
    painter = Painter(stopwatch=lambda: seconds)

    def draw():
        nonlocal seconds
        seconds += 1
        return b"loop" if threading.current_thread() is threading.main_thread() else b"thread"

    async def drawn_on(image):
        return (await painter.paint(Screen(image))).uploads[PICTURE]

    quick = Image(draw, "", quick=True)
    assert await drawn_on(replace(quick, quick=False)) == b"thread"
    assert [await drawn_on(quick) for _ in range(8)] == [b"loop", b"thread", b"thread", b"thread"] * 2
    painter.close()
