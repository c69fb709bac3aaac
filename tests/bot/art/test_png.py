import io
import runpy
import sys
import zlib

import pytest
from PIL import Image

from bot.art import png


@pytest.mark.parametrize("compressor", ["isal.isal_zlib", "zlib"])
def test_every_pixel_is_read_back_with_isal_and_without(monkeypatch, compressor):
    compress = pytest.importorskip(compressor).compress
    if compressor == "zlib":
        monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    module = runpy.run_path(png.__file__)
    assert module["compress"] is compress
    image = Image.radial_gradient("L").convert("P")
    encoded = module["encode"](image)
    Image.open(io.BytesIO(encoded)).verify()
    assert Image.open(io.BytesIO(encoded)).convert("RGB") == image.convert("RGB")
    # Unlike Pillow, zlib always reads as far as the checksum.
    assert len(zlib.decompress(encoded.partition(b"IDAT")[2])) == 257 * 256
