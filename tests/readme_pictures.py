"""Retakes the README's pictures: python -m tests.readme_pictures"""

import io
from tempfile import TemporaryDirectory

from PIL import Image as Bitmap

from bot.playground.world import PEOPLE
from bot.ui.screen import Image
from games.registry import GAMES
from tests.phone import ROOT, phone

FOLDER = ROOT / "docs" / "images"
TURNS = 6
GUTTER = 12


def shot(message):
    return Bitmap.open(io.BytesIO(message.screenshot()))


def table_hand_and_game_night():
    with TemporaryDirectory() as folder, phone(folder, scale=1.5, height=900, deals=3) as ann:
        ann.send("/play", game="havoc")
        ann.press("Add computer")
        ann.press("Add computer")
        ann.press("Start")
        for _ in range(TURNS):
            ann.wait_for_turn()
            ann.click(ann.moves.first)
        ann.wait_for_turn()
        # The public table follows the hand, at the channel's pace.
        ann.page.wait_for_timeout(3000)
        return [shot(ann.table), shot(ann.hand), game_night(ann)]


def game_night(ann):
    ann.send("/event create", name="Friday cards", starts="in 20 minutes")
    event = ann.page.locator("article.public", has_text="Friday cards")
    for name in PEOPLE[:6]:
        ann.be(name)
        ann.click(event.get_by_role("button", name="Join"))
    ann.page.wait_for_timeout(3000)
    return shot(event)


def side_by_side(shots):
    width = shots[0].width + GUTTER
    sheet = Bitmap.new("RGB", (width * len(shots) - GUTTER, max(each.height for each in shots)), "#313338")
    for place, each in enumerate(shots):
        sheet.paste(each, (place * width, 0))
    return sheet


if __name__ == "__main__":
    for box in GAMES.values():
        (FOLDER / f"{box.id}.png").write_bytes(Image.of(box.example().picture, "").draw())
    side_by_side(table_hand_and_game_night()).save(FOLDER / "playground.png", optimize=True)
