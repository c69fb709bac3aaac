"""Retakes the README's pictures: python -m tests.readme_pictures"""

import io
from tempfile import TemporaryDirectory

from PIL import Image as Bitmap

from bot.ui.screen import Image
from games.registry import GAMES
from tests.phone import ROOT, phone

FOLDER = ROOT / "docs" / "images"
TURNS = 6
GUTTER = 12


def shot(message):
    return Bitmap.open(io.BytesIO(message.screenshot()))


def lobby_table_and_hand():
    with TemporaryDirectory() as folder, phone(folder, scale=1.5, height=900, deals=3) as ann:
        ann.send("/play", game="havoc")
        ann.press("Add computer")
        ann.press("Add computer")
        lobby = shot(ann.table)
        ann.press("Start")
        for _ in range(TURNS):
            ann.wait_for_turn()
            ann.click(ann.moves.first)
        ann.wait_for_turn()
        # The public table follows the hand, at the channel's pace.
        ann.page.wait_for_timeout(3000)
        return [lobby, shot(ann.table), shot(ann.hand)]


def side_by_side(shots):
    width = shots[0].width + GUTTER
    sheet = Bitmap.new("RGB", (width * len(shots) - GUTTER, max(each.height for each in shots)), "#313338")
    for place, each in enumerate(shots):
        sheet.paste(each, (place * width, 0))
    return sheet


if __name__ == "__main__":
    for box in GAMES.values():
        (FOLDER / f"{box.id}.png").write_bytes(Image.of(box.example().picture, "").draw())
    side_by_side(lobby_table_and_hand()).save(FOLDER / "playground.png", optimize=True)
