import io
import runpy
import sys
import zlib
from itertools import pairwise

from PIL import Image

from bot.art import png


def test_without_isal_zlib_writes_the_same_pixels(monkeypatch):
    monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    module = runpy.run_path(png.__file__)
    assert module["compressobj"] is zlib.compressobj
    image = Image.radial_gradient("L").convert("P")
    Image.open(io.BytesIO(module["encode"](image))).verify()
    assert Image.open(io.BytesIO(module["encode"](image))).convert("RGB") == image.convert("RGB")


def test_joined_strips_are_one_sound_stream_of_all_their_rows():
    image = Image.radial_gradient("L").convert("P")
    strips = [png.strip(image.crop((0, top, 256, bottom))) for top, bottom in pairwise([0, 1, 100, 256])]
    joined = png.join(strips, bytes(image.getpalette()))
    assert Image.open(io.BytesIO(joined)).convert("RGB") == image.convert("RGB")
    # Unlike Pillow, zlib always reads as far as the checksum.
    assert len(zlib.decompress(joined.partition(b"IDAT")[2])) == 257 * 256


def test_a_scratchpad_starts_afresh_each_time_and_grows():
    pad = png.Scratchpad(2)
    rows = pad.start_from(bytes([0, 1, 1]))
    pad.image.im.paste(7, (2, 0, 3, 1))
    assert bytes(rows) == bytes([0, 1, 7])
    rows = pad.start_from(bytes([0, 2, 2, 0, 3, 3]))
    pad.image.im.paste(7, (1, 1, 2, 2))
    assert bytes(rows) == bytes([0, 2, 2, 0, 7, 3])
