from bot.art import layout
from games.core.playthrough import Playthrough
from games.registry import GAMES
from tests.games.playing import random_play, some


def test_a_grid_in_cached_slices_is_the_same_as_one_drawn_whole(monkeypatch):
    box = GAMES["sword-shield"]
    positions = some(random_play(Playthrough.deal(box, box.options(), 2, bytes(32))), 8)
    pictures = [each.scene(seat).picture for each in positions for seat in (None, 0, 1)]
    sliced = [layout.draw(picture).tobytes() for picture in pictures]
    grid_panel = layout.grid_panel
    monkeypatch.setattr(layout, "grid_panel", lambda *arguments: grid_panel(*arguments)._replace(cuts=()))
    monkeypatch.setattr(layout, "_strips", layout._strips.__wrapped__)
    assert layout._slice.cache_info().hits > 0
    assert sliced == [layout.draw(picture).tobytes() for picture in pictures]
