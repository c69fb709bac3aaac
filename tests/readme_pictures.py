"""Retakes the README's pictures: python -m tests.readme_pictures"""

import io
from itertools import cycle
from tempfile import TemporaryDirectory

from PIL import Image as Bitmap

from bot.playground.world import PEOPLE
from bot.ui.screen import Image
from games.registry import GAMES
from tests.phone import ROOT, phone

FOLDER = ROOT / "docs" / "images"
TURNS = 14
GUTTER = 12


def shot(message):
    return Bitmap.open(io.BytesIO(message.screenshot()))


def table_of_friends():
    """The table, the hand on turn, and a hand that waits."""
    friends = PEOPLE[:4]
    with TemporaryDirectory() as folder, phone(folder, scale=1.5, height=900, deals=3) as seat:
        seat.start(friends, game="havoc")
        for _ in range(TURNS):
            be_on_turn(seat, friends)
            seat.click(seat.moves.first)
        mover = be_on_turn(seat, friends)
        # The public table follows the hands, at the channel's pace.
        seat.page.wait_for_timeout(3000)
        shots = [shot(seat.table), shot(seat.hand)]
        seat.be(friends[friends.index(mover) - 1])
        return [*shots, shot(seat.hand)]


def be_on_turn(seat, friends):
    for name in cycle(friends):
        seat.be(name)
        if seat.moves.count():
            return name
    return None


def side_by_side(shots):
    width = shots[0].width + GUTTER
    sheet = Bitmap.new("RGB", (width * len(shots) - GUTTER, max(each.height for each in shots)), "#313338")
    for place, each in enumerate(shots):
        sheet.paste(each, (place * width, 0))
    return sheet


if __name__ == "__main__":
    for box in GAMES.values():
        (FOLDER / f"{box.id}.png").write_bytes(Image.of(box.example().picture, "").draw())
    side_by_side(table_of_friends()).save(FOLDER / "playground.png", optimize=True)
